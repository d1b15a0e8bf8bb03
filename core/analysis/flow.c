#include "core/analysis/flow.h"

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

/* Adds what `root` leads to and `seen` lacks, to that and in postorder. */
static void explore(struct context *context, struct block *root, struct map *seen,
                    block_vector *order)
{
    VECTOR(struct visit) path = {0};
    if (map_add(context, seen, root))
        VECTOR_PUSH(context, &path, begin_visit(root));
    while (path.count) {
        struct block *next = next_successor(&VECTOR_LAST(&path));
        if (!next)
            VECTOR_PUSH(context, order, VECTOR_POP(&path).block);
        else if (map_add(context, seen, next))
            VECTOR_PUSH(context, &path, begin_visit(next));
    }
    VECTOR_RELEASE(context, &path);
}

block_vector reachable_blocks(struct edit *edit, const struct region *region)
{
    block_vector postorder = {0};
    block_vector order = {0};
    struct map seen = {0};
    explore(edit->context, region->first, &seen, &postorder);
    while (postorder.count)
        VECTOR_PUSH(edit->context, &order, VECTOR_POP(&postorder));
    map_release(edit->context, &seen);
    return order;
}

static block_vector blocks_beyond(struct edit *edit, const struct region *region,
                                  block_vector roots)
{
    block_vector blocks = {0};
    struct map seen = {0};
    explore(edit->context, region->first, &seen, &blocks);
    for (size_t i = 0; i < roots.count; i++)
        explore(edit->context, roots.items[i], &seen, &blocks);
    blocks.count = 0;
    FOR_EACH_BLOCK (block, region)
        if (!block->is_erased && !map_get(&seen, block))
            VECTOR_PUSH(edit->context, &blocks, block);
    map_release(edit->context, &seen);
    return blocks;
}

block_vector unreachable_blocks(struct edit *edit, const struct region *region)
{
    return blocks_beyond(edit, region, (block_vector){0});
}

void drop_unreachable_blocks(struct edit *edit, struct region *region, block_vector roots)
{
    block_vector blocks = blocks_beyond(edit, region, roots);
    for (size_t i = 0; i < blocks.count; i++)
        rewriter_erase_block(edit->rewriter, blocks.items[i]);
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
