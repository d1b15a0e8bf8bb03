/* Drops and merges blocks, and drops their arguments. */
#include "core/reduce/flow.h"
#include "core/reduce/stand_ins.h"

enum {
    LEVEL_UNREACHABLE, /* a target is a region's entry block */
    LEVEL_MERGEABLE,
    LEVEL_PASSING_ON,
};

static bool is_plain_branch(const struct op *op)
{
    return op && op_successor_count(op) == 1 && op_extra(op)->successors->block &&
           !op_regions(op) && op->use_count == op_extra(op)->successors->block->argument_count;
}

static bool is_mergeable(const struct block *block, const struct edge *edges)
{
    return edges && !edges->next && is_plain_branch(edges->branch) &&
           edges->branch == block_last_live(edges->branch->parent) &&
           edges->branch->parent != block;
}

/* The block that an empty one leads to, with no values; otherwise null. */
static struct block *passes_on_to(const struct block *block)
{
    const struct op *op = block->first;
    if (block->argument_count || !is_plain_branch(op) || op->use_count || op->next)
        return NULL;
    struct block *next = op_extra(op)->successors->block;
    return next != block ? next : NULL;
}

static void list_blocks_of(struct edit *edit, struct region *region)
{
    struct map edges = {0};
    find_edges(edit->context, region, &edges);
    FOR_EACH_BLOCK (block, region) {
        if (block != region->first && edit->level != LEVEL_UNREACHABLE &&
            (edit->level == LEVEL_MERGEABLE ? is_mergeable(block, map_get(&edges, block))
                                            : passes_on_to(block) != NULL))
            add_target(edit, region->parent, block, 0);
    }
    if (edit->level == LEVEL_UNREACHABLE && unreachable_blocks(edit, region).count)
        add_target(edit, region->parent, region->first, 0);
    map_release(edit->context, &edges);
}

void list_needless_blocks(struct edit *edit)
{
    edit->has_more_levels = edit->level < LEVEL_PASSING_ON;
    FOR_EACH_EDITED_OP (op, edit)
        FOR_EACH_REGION (region, op)
            if (region->first && region->first->next)
                list_blocks_of(edit, region);
}

static struct map edges_around(struct edit *edit, struct target_list batch)
{
    struct map edges = {0};
    struct map regions = {0};
    FOR_EACH_TARGET (target, batch)
        if (map_add(edit->context, &regions, target->block->parent))
            find_edges(edit->context, target->block->parent, &edges);
    return edges;
}

/* The edges go on to the next block, which may be bypassed in its turn. */
static void bypass(struct edit *edit, struct block *block, struct map *edges)
{
    struct block *next = passes_on_to(block);
    if (!next)
        return;
    for (struct edge *edge = map_get(edges, block), *rest; edge; edge = rest) {
        rest = edge->next;
        rewriter_set_successor(edge->branch, edge->index, next);
        edge->next = map_get(edges, next);
        map_put(edit->context, edges, next, edge);
    }
    rewriter_erase_block(edit->rewriter, block);
}

void drop_blocks(struct edit *edit, struct target_list batch)
{
    struct map edges = edges_around(edit, batch);
    FOR_EACH_TARGET (target, batch) {
        if (edit->level == LEVEL_UNREACHABLE)
            drop_unreachable_blocks(edit, target->block->parent, (block_vector){0});
        else if (edit->level == LEVEL_PASSING_ON)
            bypass(edit, target->block, &edges);
        else if (is_mergeable(target->block, map_get(&edges, target->block)))
            merge_along(edit, map_get(&edges, target->block));
    }
}

void list_block_arguments(struct edit *edit)
{
    FOR_EACH_EDITED_OP (op, edit)
        FOR_EACH_REGION (region, op)
            FOR_EACH_BLOCK (block, region)
                for (size_t i = 0; block != region->first && i < block->argument_count; i++)
                    add_target(edit, op, block, i);
}

void drop_block_arguments(struct edit *edit, struct target_list batch)
{
    struct stand_ins stand_ins = stand_ins_begin(edit);
    struct map edges = edges_around(edit, batch);
    VECTOR(struct use *) passed = {0};
    value_vector lost = {0};
    FOR_EACH_TARGET (target, batch) {
        VECTOR_PUSH(edit->context, &lost, &target->block->arguments[target->number].value);
        for (const struct edge *edge = map_get(&edges, target->block); edge; edge = edge->next)
            VECTOR_PUSH(edit->context, &passed, passed_values(edit, edge) + target->number);
    }
    for (size_t i = 0; i < passed.count; i++)
        rewriter_erase_operand(edit->rewriter, passed.items[i]);
    replace_lost_values(&stand_ins, &lost);
    stand_ins_finish(&stand_ins);
    for (size_t i = 0; i < lost.count; i++)
        rewriter_erase_value(edit->rewriter, lost.items[i]);
}
