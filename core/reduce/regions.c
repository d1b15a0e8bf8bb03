/* Puts a region's body in its op's place, and empties regions. */
#include "core/reduce/flow.h"
#include "core/reduce/liveness.h"
#include "core/reduce/loops.h"
#include "core/reduce/stand_ins.h"

static struct op *terminator_of(struct edit *edit, const struct block *block)
{
    struct op *last = block_last_live(block);
    return last && op_is_terminator(edit->document, last) ? last : NULL;
}

static bool has_body(struct edit *edit, const struct block *block)
{
    return block && block->first != terminator_of(edit, block);
}

/* A function's body cannot stand outside it, but a module's can. */
void list_wrappers(struct edit *edit)
{
    FOR_EACH_EDITED_OP (op, edit) {
        bool has_ops = false;
        bool has_branches = false;
        FOR_EACH_REGION (region, op) {
            has_ops |= has_body(edit, region->first);
            has_branches |= region->first && region->first->next;
        }
        if (has_ops && !has_branches && !map_get(&edit->kept, op->start) &&
            !op_is_terminator(edit->document, op) && !op_is_function(edit->document, op))
            add_target(edit, op, NULL, 0);
    }
}

static void mark_lost_values(struct stand_ins *stand_ins, const struct op *op)
{
    stand_ins_mark_results(stand_ins, op, true);
    FOR_EACH_REGION (region, op)
        for (size_t i = 0; region->first && i < region->first->argument_count; i++)
            stand_ins_mark(stand_ins, &region->first->arguments[i].value, true);
}

/* What some region with a body yields for that result, if the type fits. */
static struct value *yielded_value(struct edit *edit, const struct value *result)
{
    const struct op *op = value_defining_op(result);
    FOR_EACH_REGION (region, op) {
        const struct op *last =
            has_body(edit, region->first) ? terminator_of(edit, region->first) : NULL;
        if (!last || last->use_count < op->result_count)
            continue;
        struct value *value =
            op_uses(last)[last->use_count - op->result_count + result->number].value;
        if (value && have_one_type(edit, value, result))
            return value;
    }
    return NULL;
}

static void replace_results(struct stand_ins *stand_ins, const struct op *op)
{
    struct edit *edit = stand_ins->edit;
    for (size_t i = 0; i < op->result_count; i++) {
        struct value *yielded = yielded_value(edit, op_result(op, i));
        if (yielded)
            rewriter_replace_uses(edit->rewriter, op_result(op, i), yielded, TYPES_AGREE, NULL);
        else
            replace_lost_value(stand_ins, op_result(op, i));
    }
}

/* `%a = %b` gives a stand-in where there is no other, or where another might not end a loop. */
static void replace_arguments(struct stand_ins *stand_ins, const struct block *block)
{
    for (size_t i = 0; i < block->argument_count; i++) {
        struct value *argument = &block->arguments[i].value;
        const struct use *initializer = argument_initializer(argument);
        if (initializer && initializer->value &&
            (value_feeds_loop(stand_ins->edit, argument) || !has_stand_in(stand_ins, argument)))
            rewriter_replace_uses(stand_ins->edit->rewriter, argument, initializer->value,
                                  TYPES_AGREE, NULL);
        else
            replace_lost_value(stand_ins, argument);
    }
}

/* The bodies of an op's regions come to stand one after another. Outer ops go first. */
void unwrap_regions(struct edit *edit, struct target_list batch)
{
    struct stand_ins stand_ins = stand_ins_begin(edit);
    FOR_EACH_TARGET (target, batch)
        mark_lost_values(&stand_ins, target->op);
    FOR_EACH_TARGET (target, batch) {
        replace_results(&stand_ins, target->op);
        FOR_EACH_REGION (region, target->op)
            if (region->first)
                replace_arguments(&stand_ins, region->first);
    }
    FOR_EACH_TARGET (target, batch) {
        FOR_EACH_REGION (region, target->op)
            if (region->first)
                move_ops(edit, region->first, target->op, !terminator_of(edit, region->first));
    }
    struct liveness liveness = {.edit = edit};
    FOR_EACH_TARGET (target, batch)
        erase_user(&liveness, target->op);
    if (edit->order != NO_NEW_ARGUMENT)
        mend_returns(&liveness, &stand_ins.lost);
    stand_ins_finish(&stand_ins);
}

/* A module of hardware has a signature too, but its body may have no terminator. */
static bool ends_function(struct edit *edit, const struct op *op)
{
    return op_has_trait(edit->document, op_parent(op), TRAIT_FUNCTION) ||
           (op_is_function(edit->document, op_parent(op)) &&
            (op_is_return(edit->document, op) || op_ends_block(edit->document, op) == SURELY));
}

/* Deletion leaves a block its terminator. That may go too if it is only presumed to be one, or if
 * the op's format implies it. An `else` that is empty then is a target with the number 1. */
void list_lone_terminators(struct edit *edit)
{
    FOR_EACH_EDITED_OP (op, edit) {
        if (op_empty_else(edit->document, op).start)
            add_target(edit, op, NULL, 1);
        enum certainty certainty = op->next ? SURELY_NOT : op_ends_block(edit->document, op);
        const struct op *parent = op_parent(op);
        if (certainty == SURELY_NOT || op->parent->parent->first->next || !parent->parent ||
            map_get(&edit->holders, op) || op_feeds_loop(edit, op) || ends_function(edit, op))
            continue;
        const struct record *record = op_written_record(edit->document, parent);
        if (certainty == PRESUMABLY ||
            (!op->use_count && record->region_count && record->regions[0].terminator.start))
            add_target(edit, op, NULL, 0);
    }
}

void empty_regions(struct edit *edit, struct target_list batch)
{
    FOR_EACH_TARGET (target, batch) {
        if (target->number)
            rewriter_replace_text(edit->rewriter, target->op,
                                  op_empty_else(edit->document, target->op), TEXT(""));
        else
            rewriter_erase(edit->rewriter, target->op);
    }
}
