#include "core/reduce/flow.h"

static struct block *successor_of(const struct op *op, size_t index)
{
    return op_extra(op)->successors[index].block;
}

void find_edges(struct context *context, const struct region *region, struct map *edges)
{
    FOR_EACH_BLOCK (block, region) {
        FOR_EACH_OP (op, block) {
            for (size_t i = 0; !(op->flags & OP_ERASED) && i < op_successor_count(op); i++) {
                if (!successor_of(op, i))
                    continue;
                struct edge edge = {op, i, map_get(edges, successor_of(op, i))};
                map_put(context, edges, successor_of(op, i),
                        arena_copy(context, &edge, 1, sizeof edge));
            }
        }
    }
}

struct postorder {
    struct block_visitor visitor;
    struct context *context;
    block_vector blocks;
};

static void add_block(struct block_visitor *visitor, struct block *block)
{
    struct postorder *postorder = (struct postorder *)visitor;
    VECTOR_PUSH(postorder->context, &postorder->blocks, block);
}

block_vector reachable_blocks(struct edit *edit, const struct region *region)
{
    struct postorder postorder = {.visitor.leave = add_block, .context = edit->context};
    block_vector order = {0};
    struct map seen = {0};
    walk_blocks(edit->context, region->first, &seen, &postorder.visitor);
    while (postorder.blocks.count)
        VECTOR_PUSH(edit->context, &order, VECTOR_POP(&postorder.blocks));
    map_release(edit->context, &seen);
    return order;
}

static block_vector blocks_beyond(struct edit *edit, const struct region *region,
                                  block_vector roots)
{
    block_vector blocks = {0};
    struct map seen = {0};
    walk_blocks(edit->context, region->first, &seen, &(struct block_visitor){0});
    for (size_t i = 0; i < roots.count; i++)
        walk_blocks(edit->context, roots.items[i], &seen, &(struct block_visitor){0});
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

size_t count_endless_blocks(struct context *context, const struct region *region)
{
    struct map edges = {0};
    struct map ending = {0};
    block_vector open = {0};
    size_t count = 0;
    find_edges(context, region, &edges);
    FOR_EACH_BLOCK (block, region) {
        count++;
        if (!block->last || !op_successor_count(block->last))
            VECTOR_PUSH(context, &open, block);
    }
    while (open.count) {
        const struct block *block = VECTOR_POP(&open);
        const struct edge *edge = map_add(context, &ending, block) ? map_get(&edges, block) : NULL;
        for (; edge; edge = edge->next)
            VECTOR_PUSH(context, &open, edge->branch->parent);
    }
    count -= map_count(&ending);
    map_release(context, &edges);
    map_release(context, &ending);
    VECTOR_RELEASE(context, &open);
    return count;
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
