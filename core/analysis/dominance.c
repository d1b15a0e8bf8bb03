#include "core/analysis/dominance.h"

#include "core/analysis/control_flow.h"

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

struct numbering {
    struct block_visitor visitor;
    struct dominance *dominance;
    node_vector nodes; /* in preorder */
};

static void add_node(struct block_visitor *visitor, struct block *block, struct block *from)
{
    struct numbering *numbering = (struct numbering *)visitor;
    struct dominance *dominance = numbering->dominance;
    struct node *node = ARENA_NEW(dominance->context, struct node);
    struct node *parent = from ? map_get(&dominance->nodes, from) : NULL;
    *node = (struct node){numbering->nodes.count, parent, node, .best = node};
    VECTOR_PUSH(dominance->context, &numbering->nodes, node);
    map_put(dominance->context, &dominance->nodes, block, node);
}

static void add_edge(struct block_visitor *visitor, struct op *branch, size_t index)
{
    struct dominance *dominance = ((struct numbering *)visitor)->dominance;
    struct node *to = map_get(&dominance->nodes, op_extra(branch)->successors[index].block);
    struct edge edge = {map_get(&dominance->nodes, branch->parent), to->predecessors};
    to->predecessors = arena_copy(dominance->context, &edge, 1, sizeof edge);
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
        struct numbering numbering = {{add_node, add_edge, NULL}, .dominance = dominance};
        struct map seen = {0};
        walk_blocks(dominance->context, a->parent->first, &seen, &numbering.visitor);
        map_release(dominance->context, &seen);
        find_dominators(dominance->context, &numbering.nodes);
        rank_subtrees(&numbering.nodes);
        VECTOR_RELEASE(dominance->context, &numbering.nodes);
    }
    const struct node *above = map_get(&dominance->nodes, a);
    const struct node *below = map_get(&dominance->nodes, b);
    return !below || (above && below->rank - above->rank < above->size);
}

void dominance_release(struct dominance *dominance)
{
    map_release(dominance->context, &dominance->nodes);
    map_release(dominance->context, &dominance->regions);
}
