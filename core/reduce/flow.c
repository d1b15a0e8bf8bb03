#include "core/reduce/flow.h"

static struct block *successor_of(const struct op *op, size_t index)
{
    return op_extra(op)->successors[index].block;
}

void find_edges(struct edit *edit, const struct region *region, struct map *edges)
{
    FOR_EACH_BLOCK (block, region) {
        FOR_EACH_OP (op, block) {
            for (size_t i = 0; !(op->flags & OP_ERASED) && i < op_successor_count(op); i++) {
                if (!successor_of(op, i))
                    continue;
                struct edge edge = {op, i, map_get(edges, successor_of(op, i))};
                map_put(edit->context, edges, successor_of(op, i),
                        arena_copy(edit->context, &edge, 1, sizeof edge));
            }
        }
    }
}

struct visit {
    struct block *block;
    const struct op *op;
    size_t left; /* of the op's successors */
};

/* Last first, so that the order comes out as near to the text's as it can. */
static struct block *next_successor(struct visit *visit)
{
    while (visit->op) {
        if (!visit->left) {
            visit->op = op_last_live(visit->op->previous);
            visit->left = visit->op ? op_successor_count(visit->op) : 0;
        } else if (successor_of(visit->op, --visit->left)) {
            return successor_of(visit->op, visit->left);
        }
    }
    return NULL;
}

static struct visit begin_visit(struct block *block)
{
    const struct op *last = block_last_live(block);
    return (struct visit){block, last, last ? op_successor_count(last) : 0};
}

/* In reverse postorder. */
block_vector reachable_blocks(struct edit *edit, const struct region *region)
{
    struct context *context = edit->context;
    block_vector order = {0};
    struct map seen = {0};
    VECTOR(struct visit) path = {0};
    map_add(context, &seen, region->first);
    VECTOR_PUSH(context, &path, begin_visit(region->first));
    while (path.count) {
        struct block *next = next_successor(&VECTOR_LAST(&path));
        if (!next)
            VECTOR_PUSH(context, &order, VECTOR_POP(&path).block);
        else if (map_add(context, &seen, next))
            VECTOR_PUSH(context, &path, begin_visit(next));
    }
    for (size_t i = 0; i < order.count / 2; i++) {
        struct block *block = order.items[i];
        order.items[i] = order.items[order.count - 1 - i];
        order.items[order.count - 1 - i] = block;
    }
    map_release(context, &seen);
    VECTOR_RELEASE(context, &path);
    return order;
}

void drop_unreachable_blocks(struct edit *edit, struct region *region)
{
    block_vector reachable = reachable_blocks(edit, region);
    struct map stays = {0};
    for (size_t i = 0; i < reachable.count; i++)
        map_add(edit->context, &stays, reachable.items[i]);
    FOR_EACH_BLOCK (block, region)
        if (!block->is_erased && !map_get(&stays, block))
            rewriter_erase_block(edit->rewriter, block);
    map_release(edit->context, &stays);
}

struct use *passed_values(struct edit *edit, const struct edge *edge)
{
    struct use *first = successor_operands(edge->branch, edge->index);
    if (!first)
        refuse(edit);
    return first;
}

bool is_plain_block(struct edit *edit, const struct block *block)
{
    FOR_EACH_OP (op, block)
        if (op->next && op_successor_count(op))
            return false;
    return block->last && op_is_terminator(edit->document, block->last);
}

void forward_arguments(struct edit *edit, const struct edge *edge)
{
    const struct block *block = successor_of(edge->branch, edge->index);
    const struct use *passed = passed_values(edit, edge);
    for (size_t i = 0; i < block->argument_count; i++)
        rewriter_replace_uses(edit->rewriter, &block->arguments[i].value, passed[i].value,
                              TYPES_AGREE, NULL);
}

void move_ops(struct edit *edit, struct block *block, struct op *anchor, bool moves_last)
{
    const struct op *stop = moves_last ? NULL : block_last_live(block);
    for (struct op *op = op_first_live(block->first), *next; op != stop; op = next) {
        next = op_first_live(op->next);
        rewriter_move(edit->rewriter, op, point_before(anchor));
        if (op_has_symbol(op))
            rewriter_name_symbol(edit->rewriter, op, op_symbol(edit->document, op));
    }
}

void merge_along(struct edit *edit, const struct edge *edge)
{
    struct block *block = successor_of(edge->branch, edge->index);
    forward_arguments(edit, edge);
    move_ops(edit, block, edge->branch, true);
    rewriter_erase(edit->rewriter, edge->branch);
    rewriter_erase_block(edit->rewriter, block);
}
