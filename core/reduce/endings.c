/* Makes loops end at once, which frees all that fed them. */
#include "core/analysis/control_flow.h"
#include "core/dialect/loops.h"
#include "core/dialect/zero_or_one.h"
#include "core/reduce/liveness.h"
#include "core/reduce/stand_ins.h"

static bool is_constant(struct edit *edit, const struct value *value)
{
    return value_defining_op(value) && op_is_constant(edit->document, value_defining_op(value));
}

/* A loop whose bounds are all its constant step has nothing left to count. */
static bool may_collapse(struct edit *edit, const struct op *loop, const use_vector *controls)
{
    const struct value *step = VECTOR_LAST(controls)->value;
    bool differs = false;
    for (size_t i = 0; i < controls->count; i++) {
        const struct use *use = controls->items[i];
        if (use_owner(use) != loop || !have_one_type(edit, use->value, step))
            return false;
        differs |= use->value != step;
    }
    return differs && is_constant(edit, step);
}

/* The induction variable of the loop around one with two bounds and a step, unless that is its
 * upper bound already; or null. A compiler cannot tell that a loop up to it is idle. */
static struct value *outer_counter(struct edit *edit, const struct op *loop,
                                   const use_vector *controls)
{
    const struct block *body = loop->parent;
    struct value *counter = body->argument_count ? &body->arguments->value : NULL;
    return counter && controls->count == 3 && op_is_loop(edit->document, op_parent(loop)) &&
                   !op_regions(op_parent(loop))->next &&
                   have_one_type(edit, counter, controls->items[1]->value) &&
                   value_defining_op(controls->items[1]->value) &&
                   controls->items[1]->value != controls->items[2]->value
               ? counter
               : NULL;
}

/* The number of the successor by which a two-way branch leaves its loop; 2 if neither surely does.
 */
static size_t way_out(struct edit *edit, struct map *loop_ends, const struct op *branch)
{
    const char *end = op_successor_count(branch) == 2 && branch->use_count
                          ? block_loop_end(edit->context, loop_ends, branch->parent)
                          : NULL;
    for (size_t i = 0; end && i < 2; i++) {
        const struct block *next = op_extra(branch)->successors[i].block;
        if (next && next->label >= end)
            return i;
    }
    return 2;
}

/* A target is a loop with bounds, or else the op whose first operand is a condition, with the value
 * of that which ends the loop as its number. At level 1, loops count up to an outer counter. */
void list_running_loops(struct edit *edit)
{
    struct map loop_ends = {0};
    use_vector controls = {0};
    edit->has_more_levels = !edit->level;
    FOR_EACH_EDITED_OP (op, edit) {
        controls.count = 0;
        find_loop_controls(edit->document, op, &controls);
        size_t way = way_out(edit, &loop_ends, op);
        const struct use *condition = way < 2 ? op_uses(op) : NULL;
        if (controls.count == 1 && use_owner(controls.items[0]) != op &&
            name_has_word(op_name(edit->document, op)->text, "while"))
            condition = controls.items[0];
        if (condition && !edit->level && !condition->index && condition->value &&
            !is_constant(edit, condition->value))
            add_target(edit, use_owner(condition), NULL, way == 0);
        else if (controls.count && may_collapse(edit, op, &controls) &&
                 (!edit->level || outer_counter(edit, op, &controls)))
            add_target(edit, op, NULL, 0);
    }
}

static struct value *make_condition(struct edit *edit, const struct target *target)
{
    struct op *function = op_parent(target->op);
    while (function && !op_is_function(edit->document, function))
        function = op_parent(function);
    struct text type = value_type(edit->document, op_uses(target->op)->value);
    struct fragment fragment = {.result_count = 1};
    if (text_is(type, "i1") || text_is(type, "tensor<i1>"))
        fragment.text =
            build_zero_or_one(builder_like(edit->document, function), type, target->number);
    if (!fragment.text.start)
        refuse(edit);
    return op_result(rewriter_create(edit->rewriter, &fragment, point_before(target->op)), 0);
}

void end_loops(struct edit *edit, struct target_list batch)
{
    struct liveness liveness = {.edit = edit};
    use_change_vector changes = {0};
    FOR_EACH_TARGET (target, batch) {
        use_vector uses = {0};
        find_loop_controls(edit->document, target->op, &uses);
        struct value *value = uses.count ? VECTOR_LAST(&uses)->value : make_condition(edit, target);
        struct value *upper = edit->level ? outer_counter(edit, target->op, &uses) : value;
        if (!uses.count)
            VECTOR_PUSH(edit->context, &uses, op_uses(target->op));
        for (size_t i = 0; i < uses.count; i++) {
            VECTOR_PUSH(edit->context, &liveness.inputs, uses.items[i]->value);
            VECTOR_PUSH(edit->context, &changes,
                        (struct use_change){uses.items[i], .value = i == 1 ? upper : value});
        }
    }
    rewriter_set_uses(edit->rewriter, &changes, TYPES_AGREE);
    erase_orphans(&liveness);
}
