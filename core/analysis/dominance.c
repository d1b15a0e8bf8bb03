#include "core/analysis/dominance.h"

#include "core/ir/operation.h"

/* A block that the entry can reach. Its subtree of the dominator tree is a run of `size` ranks. */
struct node {
    size_t preorder;
    struct node *parent, *semidominator, *dominator;
    struct node *ancestor, *best; /* in the forest of nodes that are done */
    struct node *first_waiting, *next_waiting;
    struct edge *predecessors;
    size_t rank, size, next_rank;
};

struct edge {
    struct node *from;
    struct edge *next;
};

typedef VECTOR(struct node *) node_vector;

struct visit {
    struct node *node;
    const struct op *op;
    size_t successor;
};

static const struct block *next_successor(struct visit *visit)
{
    for (; visit->op; visit->op = visit->op->next, visit->successor = 0) {
        while (!(visit->op->flags & OP_ERASED) &&
               visit->successor < op_successor_count(visit->op)) {
            const struct block *block = op_extra(visit->op)->successors[visit->successor++].block;
            if (block)
                return block;
        }
    }
    return NULL;
}

static struct visit begin_visit(struct dominance *dominance, const struct block *block,
                                struct node *parent, node_vector *nodes)
{
    struct node *node = ARENA_NEW(dominance->context, struct node);
    *node = (struct node){nodes->count, parent, node, .best = node};
    VECTOR_PUSH(dominance->context, nodes, node);
    map_put(dominance->context, &dominance->nodes, block, node);
    return (struct visit){node, block->first, 0};
}

static void list_in_preorder(struct dominance *dominance, const struct block *entry,
                             node_vector *nodes)
{
    struct context *context = dominance->context;
    VECTOR(struct visit) path = {0};
    VECTOR_PUSH(context, &path, begin_visit(dominance, entry, NULL, nodes));
    while (path.count) {
        struct node *from = VECTOR_LAST(&path).node;
        const struct block *block = next_successor(&VECTOR_LAST(&path));
        if (!block) {
            path.count--;
            continue;
        }
        if (!map_get(&dominance->nodes, block))
            VECTOR_PUSH(context, &path, begin_visit(dominance, block, from, nodes));
        struct node *to = map_get(&dominance->nodes, block);
        struct edge edge = {from, to->predecessors};
        to->predecessors = arena_copy(context, &edge, 1, sizeof edge);
    }
    VECTOR_RELEASE(context, &path);
}

static bool has_earlier_semidominator(const struct node *a, const struct node *b)
{
    return a->semidominator->preorder < b->semidominator->preorder;
}

/* Of `node` and its ancestors below their root, the one with the earliest semidominator. */
static struct node *evaluate(struct context *context, struct node *node, node_vector *path)
{
    for (struct node *at = node; at->ancestor && at->ancestor->ancestor; at = at->ancestor)
        VECTOR_PUSH(context, path, at);
    while (path->count) {
        struct node *at = VECTOR_POP(path);
        if (has_earlier_semidominator(at->ancestor->best, at->best))
            at->best = at->ancestor->best;
        at->ancestor = at->ancestor->ancestor;
    }
    return node->best;
}

/* The algorithm of Lengauer and Tarjan, with path compression. */
static void find_dominators(struct context *context, const node_vector *nodes)
{
    node_vector path = {0};
    for (size_t i = nodes->count; --i;) {
        struct node *node = nodes->items[i];
        for (const struct edge *edge = node->predecessors; edge; edge = edge->next) {
            const struct node *best = evaluate(context, edge->from, &path);
            if (has_earlier_semidominator(best, node))
                node->semidominator = best->semidominator;
        }
        node->next_waiting = node->semidominator->first_waiting;
        node->semidominator->first_waiting = node;
        node->ancestor = node->parent;
        for (struct node *other = node->parent->first_waiting; other; other = other->next_waiting) {
            struct node *best = evaluate(context, other, &path);
            other->dominator = has_earlier_semidominator(best, other) ? best : node->parent;
        }
        node->parent->first_waiting = NULL;
    }
    for (size_t i = 1; i < nodes->count; i++)
        if (nodes->items[i]->dominator != nodes->items[i]->semidominator)
            nodes->items[i]->dominator = nodes->items[i]->dominator->dominator;
    VECTOR_RELEASE(context, &path);
}

static void rank_subtrees(const node_vector *nodes)
{
    for (size_t i = nodes->count; --i;)
        nodes->items[i]->dominator->size += ++nodes->items[i]->size;
    nodes->items[0]->size++;
    nodes->items[0]->next_rank = 1;
    for (size_t i = 1; i < nodes->count; i++) {
        struct node *node = nodes->items[i];
        node->rank = node->dominator->next_rank;
        node->next_rank = node->rank + 1;
        node->dominator->next_rank += node->size;
    }
}

bool block_dominates(struct dominance *dominance, const struct block *a, const struct block *b)
{
    if (map_add(dominance->context, &dominance->regions, a->parent)) {
        node_vector nodes = {0};
        list_in_preorder(dominance, a->parent->first, &nodes);
        find_dominators(dominance->context, &nodes);
        rank_subtrees(&nodes);
        VECTOR_RELEASE(dominance->context, &nodes);
    }
    const struct node *above = map_get(&dominance->nodes, a);
    const struct node *below = map_get(&dominance->nodes, b);
    return !below || (above && below->rank - above->rank < above->size);
}

bool op_precedes(struct dominance *dominance, const struct op *a, const struct op *b)
{
    if (!((a->flags | b->flags) & OP_INSERTED))
        return a->start < b->start;
    if (!map_get_size(&dominance->op_order, a)) {
        size_t order = 0;
        FOR_EACH_OP (op, a->parent)
            map_put_size(dominance->context, &dominance->op_order, op, ++order);
    }
    return map_get_size(&dominance->op_order, a) < map_get_size(&dominance->op_order, b);
}

void dominance_release(struct dominance *dominance)
{
    map_release(dominance->context, &dominance->op_order);
    map_release(dominance->context, &dominance->nodes);
    map_release(dominance->context, &dominance->regions);
}
