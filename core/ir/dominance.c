#include "core/ir/dominance.h"

#include "core/ir/operation.h"

/* A block that the entry can reach. Its subtree of the dominator tree is a run of `size` ranks. */
struct node {
    const struct block *block;
    size_t postorder;
    struct node *dominator;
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

static struct visit begin_visit(struct dominance *dominance, const struct block *block)
{
    struct node *node = ARENA_NEW(dominance->document->context, struct node);
    node->block = block;
    map_put(dominance->document->context, &dominance->nodes, block, node);
    return (struct visit){node, block->first, 0};
}

static void list_in_postorder(struct dominance *dominance, const struct block *entry,
                              node_vector *nodes)
{
    struct context *context = dominance->document->context;
    VECTOR(struct visit) path = {0};
    VECTOR_PUSH(context, &path, begin_visit(dominance, entry));
    while (path.count) {
        struct node *from = VECTOR_LAST(&path).node;
        const struct block *block = next_successor(&VECTOR_LAST(&path));
        if (!block) {
            from->postorder = nodes->count;
            VECTOR_PUSH(context, nodes, from);
            path.count--;
            continue;
        }
        if (!map_get(&dominance->nodes, block))
            VECTOR_PUSH(context, &path, begin_visit(dominance, block));
        struct node *to = map_get(&dominance->nodes, block);
        struct edge edge = {from, to->predecessors};
        to->predecessors = arena_copy(context, &edge, 1, sizeof edge);
    }
    VECTOR_RELEASE(context, &path);
}

static struct node *common_dominator(struct node *a, struct node *b)
{
    while (a != b) {
        if (a->postorder < b->postorder)
            a = a->dominator;
        else
            b = b->dominator;
    }
    return a;
}

/* The iteration of Cooper, Harvey and Kennedy. The entry is last in postorder. */
static void find_dominators(const node_vector *nodes)
{
    VECTOR_LAST(nodes)->dominator = VECTOR_LAST(nodes);
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (size_t i = nodes->count - 1; i--;) {
            struct node *found = NULL;
            for (const struct edge *edge = nodes->items[i]->predecessors; edge; edge = edge->next)
                if (edge->from->dominator)
                    found = found ? common_dominator(found, edge->from) : edge->from;
            has_changed |= found != nodes->items[i]->dominator;
            nodes->items[i]->dominator = found;
        }
    }
}

static void rank_subtrees(const node_vector *nodes)
{
    for (size_t i = 0; i + 1 < nodes->count; i++)
        nodes->items[i]->dominator->size += ++nodes->items[i]->size;
    VECTOR_LAST(nodes)->size++;
    VECTOR_LAST(nodes)->next_rank = 1;
    for (size_t i = nodes->count - 1; i--;) {
        struct node *node = nodes->items[i];
        node->rank = node->dominator->next_rank;
        node->next_rank = node->rank + 1;
        node->dominator->next_rank += node->size;
    }
}

static bool block_dominates(struct dominance *dominance, const struct block *a,
                            const struct block *b)
{
    struct context *context = dominance->document->context;
    if (map_add(context, &dominance->regions, a->parent)) {
        node_vector nodes = {0};
        list_in_postorder(dominance, a->parent->first, &nodes);
        find_dominators(&nodes);
        rank_subtrees(&nodes);
        VECTOR_RELEASE(context, &nodes);
    }
    const struct node *above = map_get(&dominance->nodes, a);
    const struct node *below = map_get(&dominance->nodes, b);
    /* MLIR checks nothing in a block that cannot be reached. */
    return !below || (above && below->rank - above->rank < above->size);
}

static bool comes_before(struct dominance *dominance, const struct op *a, const struct op *b)
{
    if (!((a->flags | b->flags) & OP_INSERTED))
        return a->start < b->start;
    if (!map_get_size(&dominance->op_order, a)) {
        size_t order = 0;
        FOR_EACH_OP (op, a->parent)
            map_put_size(dominance->document->context, &dominance->op_order, op, ++order);
    }
    return map_get_size(&dominance->op_order, a) < map_get_size(&dominance->op_order, b);
}

static enum reach reach_against_order(const struct document *document, const struct region *region)
{
    const struct op *parent = region->parent;
    if (op_has_trait(document, parent, TRAIT_GRAPH))
        return REACHES;
    if (op_name(document, parent)->definition || region->first->next)
        return NOT_DOMINATED;
    return parent->flags & OP_GENERIC ? REACHES : REACHES_IF_GRAPH;
}

enum reach value_reaches(struct dominance *dominance, const struct value *value,
                         const struct op *user)
{
    const struct document *document = dominance->document;
    const struct block *block = value_block(value);
    const struct op *owner = block->parent->parent;
    bool may_share = value->flags & VALUE_IN_HEADER && op_shares_arguments(document, owner);
    bool is_isolated = false;
    for (; user->parent && user->parent->parent != block->parent; user = op_parent(user)) {
        const struct region *region = user->parent->parent;
        if (may_share && region->parent == owner && region->start > block->parent->start &&
            !region->first->argument_count)
            return REACHES;
        is_isolated |= op_has_trait(document, region->parent, TRAIT_ISOLATED);
    }
    if (!user->parent)
        return OUT_OF_SCOPE;
    if (is_isolated)
        return ISOLATED;
    if (user->parent != block)
        return block_dominates(dominance, block, user->parent) ? REACHES : NOT_DOMINATED;
    const struct op *definition = value_defining_op(value);
    if (!definition || comes_before(dominance, definition, user))
        return REACHES;
    return reach_against_order(document, block->parent);
}
