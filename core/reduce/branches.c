/* Takes branches away: all of a region's at once, or by returning, or by forcing a choice. */
#include "core/dialect/builders.h"
#include "core/reduce/flow.h"
#include "core/reduce/returns.h"

/* Whether a branch in this op's body can give way to a return without operands. */
static bool returns_nothing(struct edit *edit, const struct op *op)
{
    if (!op->parent || !op_is_function(edit->document, op))
        return false;
    op_vector returns = find_returns(edit, op);
    return !returns.count || !returns.items[0]->use_count;
}

/* A function that never returned may still have had results. */
static void replace_by_return(struct edit *edit, struct op *branch)
{
    create_return(edit, branch, &(value_vector){0});
    rewriter_erase(edit->rewriter, branch);
    rewriter_change_signature(edit->rewriter, op_parent(branch),
                              (struct signature_change){.has_results = true});
}

void list_control_flow(struct edit *edit)
{
    FOR_EACH_EDITED_OP (op, edit) {
        FOR_EACH_REGION (region, op) {
            bool is_plain = region->first && region->first->next;
            FOR_EACH_BLOCK (block, region)
                is_plain = is_plain && is_plain_block(edit, block);
            if (is_plain)
                add_target(edit, op, region->first, 0);
        }
    }
}

/* Each block runs once, in one line, with the values of the first edge that leads to it. */
static void straighten(struct edit *edit, struct region *region)
{
    drop_unreachable_blocks(edit, region, (block_vector){0});
    block_vector order = reachable_blocks(edit, region);
    struct map entered = {0};
    struct op *anchor = region->first->last;
    struct op *exit = NULL;
    for (size_t i = 0; i < order.count; i++) {
        struct op *last = order.items[i]->last;
        exit = op_successor_count(last) ? exit : last;
        map_add(edit->context, &entered, order.items[i]);
        for (size_t index = 0; index < op_successor_count(last); index++) {
            struct block *successor = op_extra(last)->successors[index].block;
            if (successor && map_add(edit->context, &entered, successor))
                forward_arguments(edit, &(struct edge){last, index, NULL});
        }
    }
    if (exit == anchor)
        return;
    if (!exit && !returns_nothing(edit, region->parent))
        refuse(edit);
    for (size_t i = 1; i < order.count; i++)
        move_ops(edit, order.items[i], anchor, false);
    if (exit) {
        rewriter_move(edit->rewriter, exit, point_before(anchor));
        rewriter_erase(edit->rewriter, anchor);
    } else {
        replace_by_return(edit, anchor);
    }
    for (size_t i = 1; i < order.count; i++)
        rewriter_erase_block(edit->rewriter, order.items[i]);
}

void straighten_regions(struct edit *edit, struct target_list batch)
{
    FOR_EACH_TARGET (target, batch)
        if (!is_erased(target->op))
            straighten(edit, target->block->parent);
}

/* Blocks that are cut off go. Those that were dead before stay, since they may be what matters. */
static void replace_branches(struct edit *edit, struct target_list batch,
                             void (*replace)(struct edit *edit, struct op *branch))
{
    struct map dead_blocks = {0};
    VECTOR(struct region *) regions = {0};
    FOR_EACH_TARGET (target, batch) {
        struct region *region = target->block->parent;
        if (!map_get(&dead_blocks, region)) {
            block_vector dead = unreachable_blocks(edit, region);
            map_put(edit->context, &dead_blocks, region,
                    arena_copy(edit->context, &dead, 1, sizeof dead));
            VECTOR_PUSH(edit->context, &regions, region);
        }
        replace(edit, target->op);
    }
    for (size_t i = 0; i < regions.count; i++)
        drop_unreachable_blocks(edit, regions.items[i],
                                *(block_vector *)map_get(&dead_blocks, regions.items[i]));
}

void list_branches(struct edit *edit)
{
    FOR_EACH_EDITED_OP (function, edit) {
        const struct region *body = op_regions(function);
        if (!body || !body->first || !body->first->next || !returns_nothing(edit, function))
            continue;
        FOR_EACH_BLOCK (block, body)
            if (block->last && op_successor_count(block->last) &&
                !map_get(&edit->holders, block->last))
                add_target(edit, block->last, block, 0);
    }
}

void return_early(struct edit *edit, struct target_list batch)
{
    replace_branches(edit, batch, replace_by_return);
}

/* A level is the number of the successor that is forced. */
void list_choices(struct edit *edit)
{
    FOR_EACH_EDITED_OP (op, edit) {
        size_t count = op_successor_count(op);
        edit->has_more_levels |= count > edit->level + 1;
        if (count > 1 && count > edit->level && !map_get(&edit->holders, op) &&
            op_extra(op)->successors[edit->level].block)
            add_target(edit, op, op->parent, 0);
    }
}

static void force(struct edit *edit, struct op *op)
{
    size_t index = edit->level;
    struct block *block = op_extra(op)->successors[index].block;
    const struct use *passed = passed_values(edit, &(struct edge){op, index, NULL});
    value_vector values = {0};
    for (size_t i = 0; i < block->argument_count; i++)
        VECTOR_PUSH(edit->context, &values, passed[i].value);
    const struct op *function = op_parent(op);
    while (function && !op_is_function(edit->document, function))
        function = op_parent(function);
    struct builder builder = builder_like(edit->document, function);
    builder.is_generic = op->flags & OP_GENERIC;
    struct fragment fragment = {build_branch(builder, types_of(edit, &values)), values.items,
                                values.count, .is_generic = builder.is_generic};
    rewriter_set_successor(rewriter_create(edit->rewriter, &fragment, point_before(op)), 0, block);
    rewriter_erase(edit->rewriter, op);
}

void force_branches(struct edit *edit, struct target_list batch)
{
    replace_branches(edit, batch, force);
}
