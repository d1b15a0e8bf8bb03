/* Drops results of ops with regions, and the values that loops carry.
 *
 * No definition tells how values flow through an op. But an op's results, its operands, a region's
 * arguments and a terminator's operands are taken to end in the same values if their types do. */
#include "core/reduce/returns.h"
#include "core/reduce/stand_ins.h"

/* The values that flow: at level 0 the op's results, and at level 1 the arguments of a loop that
 * does not end with them. */
static value_vector flow_of(struct edit *edit, const struct op *op)
{
    value_vector flow = {0};
    const struct block *entry = op_regions(op) ? op_regions(op)->first : NULL;
    for (size_t i = 0; entry && !edit->level && i < op->result_count; i++)
        VECTOR_PUSH(edit->context, &flow, op_result(op, i));
    if (!entry || !edit->level || entry->argument_count != op->use_count || !op_regions(op)->next)
        return flow;
    for (size_t i = 0; i < entry->argument_count; i++)
        VECTOR_PUSH(edit->context, &flow, &entry->arguments[i].value);
    return flow;
}

static bool operands_end_in(struct edit *edit, const struct op *op, const value_vector *flow)
{
    bool fits = op->use_count >= flow->count;
    for (size_t i = 0; fits && i < flow->count; i++) {
        const struct value *value = op_uses(op)[op->use_count - flow->count + i].value;
        fits = value && have_one_type(edit, value, flow->items[i]);
    }
    return fits;
}

static struct value *trailing_argument(const struct block *block, const value_vector *flow,
                                       size_t number)
{
    return &block->arguments[block->argument_count - flow->count + number].value;
}

static bool arguments_end_in(struct edit *edit, const struct block *block, const value_vector *flow)
{
    bool fits = block && block->argument_count >= flow->count;
    for (size_t i = 0; fits && i < flow->count; i++)
        fits = have_one_type(edit, trailing_argument(block, flow, i), flow->items[i]);
    return fits;
}

static op_vector find_yields(struct edit *edit, const struct op *op, const value_vector *flow)
{
    op_vector yields = {0};
    FOR_EACH_REGION (region, op) {
        FOR_EACH_BLOCK (block, region) {
            struct op *last = block->last;
            if (last && !op_successor_count(last) && !op_regions(last) &&
                op_is_terminator(edit->document, last) && operands_end_in(edit, last, flow))
                VECTOR_PUSH(edit->context, &yields, last);
        }
    }
    return yields;
}

void list_carried_values(struct edit *edit)
{
    edit->has_more_levels = !edit->level;
    FOR_EACH_EDITED_OP (op, edit) {
        value_vector flow = flow_of(edit, op);
        if (!flow.count || !find_yields(edit, op, &flow).count)
            continue;
        bool is_listed = edit->level && op->result_count == flow.count;
        for (size_t i = 0; is_listed && i < flow.count; i++)
            is_listed = have_one_type(edit, op_result(op, i), flow.items[i]);
        for (size_t i = 0; !is_listed && i < flow.count; i++)
            add_target(edit, op, NULL, i);
    }
}

/* What one op is to lose. */
struct loss {
    struct op *op;
    size_t count; /* of the values that flow */
    bool *is_dropped;
    op_vector yields;
    value_vector arguments;
    bool has_initial_values;
};

static struct loss find_loss(struct edit *edit, struct target_list targets, value_vector *lost)
{
    struct op *op = targets.items->op;
    value_vector flow = flow_of(edit, op);
    struct loss loss = {op, flow.count, arena_array(edit->context, flow.count, sizeof(bool)),
                        .yields = find_yields(edit, op, &flow)};
    FOR_EACH_TARGET (target, targets) {
        loss.is_dropped[target->number] = true;
        if (!edit->level)
            VECTOR_PUSH(edit->context, lost, op_result(op, target->number));
    }
    FOR_EACH_REGION (region, op) {
        if (!arguments_end_in(edit, region->first, &flow))
            continue;
        loss.has_initial_values |= region == op_regions(op) && operands_end_in(edit, op, &flow);
        FOR_EACH_TARGET (target, targets) {
            struct value *argument = trailing_argument(region->first, &flow, target->number);
            VECTOR_PUSH(edit->context, &loss.arguments, argument);
            VECTOR_PUSH(edit->context, lost, argument);
        }
    }
    return loss;
}

/* A loop's values become what they were at its start. */
static void use_initial_values(struct edit *edit, const struct loss *loss)
{
    const struct use *initial = op_uses(loss->op) + loss->op->use_count - loss->count;
    for (size_t i = 0; i < loss->arguments.count; i++) {
        struct value *argument = loss->arguments.items[i];
        size_t number = argument->number + loss->count - value_block(argument)->argument_count;
        rewriter_replace_uses(edit->rewriter, argument, initial[number].value, TYPES_AGREE, NULL);
    }
    for (size_t i = 0; !edit->level && i < loss->count; i++)
        if (loss->is_dropped[i])
            rewriter_replace_uses(edit->rewriter, op_result(loss->op, i), initial[i].value,
                                  TYPES_AGREE, NULL);
}

static void erase_values(struct edit *edit, const struct loss *loss)
{
    bool is_in_header = false;
    for (size_t i = 0; i < loss->arguments.count; i++) {
        is_in_header |= (loss->arguments.items[i]->flags & VALUE_IN_HEADER) != 0;
        rewriter_erase_value(edit->rewriter, loss->arguments.items[i]);
    }
    for (size_t i = 0; !edit->level && i < loss->count; i++)
        if (loss->is_dropped[i])
            rewriter_erase_value(edit->rewriter, op_result(loss->op, i));
    if (!is_in_header && loss->has_initial_values)
        drop_passed_values(edit, loss->op, loss->op->use_count - loss->count, loss->is_dropped);
}

void drop_carried_values(struct edit *edit, struct target_list batch)
{
    struct stand_ins stand_ins = stand_ins_begin(edit);
    VECTOR(struct loss) losses = {0};
    value_vector lost = {0};
    for (struct target_list targets; (targets = take_targets_of_one_op(&batch)).count;)
        VECTOR_PUSH(edit->context, &losses, find_loss(edit, targets, &lost));
    for (const struct loss *loss = losses.items; loss < losses.items + losses.count; loss++) {
        for (size_t i = 0; i < loss->yields.count; i++)
            drop_passed_values(edit, loss->yields.items[i],
                               loss->yields.items[i]->use_count - loss->count, loss->is_dropped);
        if (loss->has_initial_values)
            use_initial_values(edit, loss);
    }
    replace_lost_values(&stand_ins, &lost);
    stand_ins_finish(&stand_ins);
    for (size_t i = 0; i < losses.count; i++)
        erase_values(edit, &losses.items[i]);
}
