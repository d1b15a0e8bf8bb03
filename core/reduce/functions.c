/* Takes bodies, arguments and results from functions, with those of their callers. */
#include "core/clone/commands.h"
#include "core/dialect/definition.h"
#include "core/reduce/returns.h"
#include "core/reduce/stand_ins.h"

static struct block *body_of(struct edit *edit, const struct op *op)
{
    return op_is_symbol(op) && op_regions(op) && op_is_function(edit->document, op)
               ? op_regions(op)->first
               : NULL;
}

/* One that nothing refers to is better dropped. */
void list_bodies(struct edit *edit)
{
    rewriter_track_symbol_uses(edit->rewriter);
    FOR_EACH_EDITED_OP (op, edit)
        if (body_of(edit, op) && op_can_be_declared(edit->document, op) &&
            !is_free_function(edit, op) && !map_get(&edit->holders, op))
            add_target(edit, op, NULL, 0);
}

void declare_functions(struct edit *edit, struct target_list chunk)
{
    FOR_EACH_TARGET (target, chunk) {
        const struct definition *definition = op_name(edit->document, target->op)->definition;
        if (target->op->flags & OP_ERASED)
            continue;
        rewriter_sweep_after(edit->rewriter, target->op);
        rewriter_apply_options(edit->rewriter, target->op,
                               (struct clone_options){.clones_operands = true});
        if (definition && definition->definition_only.start)
            rewriter_remove_attribute(edit->rewriter, target->op, definition->definition_only);
    }
}

/* Whether each reference is a call that passes just the function's arguments. */
static bool has_plain_callers(struct edit *edit, const struct op *function)
{
    FOR_EACH_SYMBOL_USE (use, edit->document, function)
        if (op_callee(edit->document, use->user).start != use->path.start ||
            use->user->use_count != op_regions(function)->first->argument_count)
            return false;
    return true;
}

/* Arguments */

/* For each argument, the first of its type. */
static struct value **find_twins(struct edit *edit, const struct block *entry)
{
    struct value **twins = arena_array(edit->context, entry->argument_count, sizeof *twins);
    struct interner types = {0};
    for (size_t i = 0; i < entry->argument_count; i++) {
        struct value *argument = twins[i] = &entry->arguments[i].value;
        struct text type = value_type(edit->document, argument);
        struct interned *first =
            type.start && is_used(argument) ? intern_entry(edit->context, &types, type) : NULL;
        if (first && !first->data)
            first->data = argument;
        else if (first)
            twins[i] = first->data;
    }
    interner_release(edit->context, &types);
    return twins;
}

static void list_arguments(struct edit *edit, bool wants_twins)
{
    rewriter_track_symbol_uses(edit->rewriter);
    FOR_EACH_EDITED_OP (op, edit) {
        struct block *entry = body_of(edit, op);
        if (!entry || !has_plain_callers(edit, op))
            continue;
        struct value **twins = wants_twins ? find_twins(edit, entry) : NULL;
        for (size_t i = 0; i < entry->argument_count; i++)
            if (twins ? twins[i]->number != i : !is_used(&entry->arguments[i].value))
                add_target(edit, op, entry, i);
    }
}

void list_unused_arguments(struct edit *edit)
{
    list_arguments(edit, false);
}

void list_twin_arguments(struct edit *edit)
{
    list_arguments(edit, true);
}

void drop_arguments(struct edit *edit, struct target_list chunk)
{
    struct value **twins = NULL;
    FOR_EACH_TARGET (target, chunk) {
        struct value *argument = &target->block->arguments[target->number].value;
        if (target == chunk.items || target->op != target[-1].op)
            twins = find_twins(edit, target->block);
        rewriter_replace_uses(edit->rewriter, argument, twins[target->number], TYPES_AGREE, NULL);
        rewriter_erase_argument(edit->rewriter, argument);
    }
    FOR_EACH_TARGET (target, chunk)
        FOR_EACH_SYMBOL_USE (use, edit->document, target->op)
            rewriter_erase_operand(edit->rewriter, &op_uses(use->user)[target->number]);
}

/* Results */

void list_function_results(struct edit *edit)
{
    rewriter_track_symbol_uses(edit->rewriter);
    FOR_EACH_EDITED_OP (op, edit) {
        if (!body_of(edit, op) || !has_plain_callers(edit, op))
            continue;
        op_vector returns = find_returns(edit, op);
        size_t count = returns.count ? returns.items[0]->use_count : 0;
        for (size_t i = 0; i < returns.count; i++)
            count = returns.items[i]->use_count == count ? count : 0;
        FOR_EACH_SYMBOL_USE (use, edit->document, op)
            count = op_result_count(edit->document, use->user) == count ? count : 0;
        for (size_t i = 0; i < count; i++)
            add_target(edit, op, NULL, i);
        if (!returns.count && is_free_function(edit, op) && body_of(edit, op)->next)
            add_target(edit, op, NULL, 0); /* it loops for ever, and this stands for all */
    }
}

/* The targets of one function. Gives its dropped results, by number. */
static const bool *shorten_returns(struct edit *edit, struct target_list results)
{
    struct op *function = results.items->op;
    op_vector returns = find_returns(edit, function);
    if (!returns.count) {
        rewriter_set_function_results(edit->rewriter, function, (struct text_list){0}, NULL);
        return NULL;
    }
    const struct op *model = returns.items[0];
    bool *is_dropped = arena_array(edit->context, model->use_count, sizeof *is_dropped);
    FOR_EACH_TARGET (target, results)
        is_dropped[target->number] = true;
    text_vector types = {0};
    uint32_t *origins = arena_array(edit->context, model->use_count, sizeof *origins);
    for (uint32_t i = 0; i < model->use_count; i++) {
        const struct value *value = op_uses(model)[i].value;
        if (is_dropped[i])
            continue;
        if (!value || !value_type(edit->document, value).start)
            refuse(edit);
        origins[types.count] = i;
        VECTOR_PUSH(edit->context, &types, value_type(edit->document, value));
    }
    rewriter_set_function_results(edit->rewriter, function, TEXT_LIST(types), origins);
    for (size_t i = 0; i < returns.count; i++)
        drop_passed_values(edit, returns.items[i], 0, is_dropped);
    return is_dropped;
}

struct shortened_call {
    struct op *op;
    const bool *is_dropped;
};

void drop_function_results(struct edit *edit, struct target_list chunk)
{
    struct stand_ins stand_ins =
        stand_ins_begin(edit);
    VECTOR(struct shortened_call) calls = {0};
    value_vector lost = {0};
    for (struct target_list results; (results = take_targets_of_one_op(&chunk)).count;) {
        const bool *is_dropped = shorten_returns(edit, results);
        FOR_EACH_SYMBOL_USE (use, edit->document, results.items->op) {
            VECTOR_PUSH(edit->context, &calls, (struct shortened_call){use->user, is_dropped});
            for (size_t i = 0; i < use->user->result_count; i++)
                if (is_dropped[i])
                    VECTOR_PUSH(edit->context, &lost, op_result(use->user, i));
        }
    }
    replace_lost_values(&stand_ins, &lost);
    stand_ins_finish(&stand_ins);
    for (size_t i = 0; i < calls.count; i++)
        rewriter_erase_results(edit->rewriter, calls.items[i].op, calls.items[i].is_dropped);
}

/* Calls */

/* Those whose callee can then go, so that the text shrinks. */
void list_only_calls(struct edit *edit)
{
    rewriter_track_symbol_uses(edit->rewriter);
    FOR_EACH_EDITED_OP (op, edit) {
        if (!body_of(edit, op) || map_get(&edit->kept, op->start) || !has_plain_callers(edit, op))
            continue;
        struct symbol_use *use = symbol_use_first_live(symbol_first_use(edit->document, op));
        if (use && !symbol_use_first_live(use->next_of_symbol) && !op_contains(op, use->user) &&
            !map_get(&edit->kept, use->user->start))
            add_target(edit, op, NULL, 0);
    }
}

void inline_only_calls(struct edit *edit, struct target_list chunk)
{
    match_vector calls = {0};
    struct map callees = {0};
    FOR_EACH_TARGET (target, chunk)
        map_add(edit->context, &callees, target->op);
    op_vector inlined = {0};
    FOR_EACH_TARGET (target, chunk) {
        struct op *call = symbol_use_first_live(symbol_first_use(edit->document, target->op))->user;
        const struct op *caller = call;
        while (caller && !map_get(&callees, caller))
            caller = op_parent(caller);
        if (caller) /* its turn comes once its caller has moved */
            continue;
        VECTOR_PUSH(edit->context, &calls, (struct match){call, NULL});
        VECTOR_PUSH(edit->context, &inlined, target->op);
    }
    VECTOR_SORT(&calls, compare_op_starts);
    inline_calls(edit->rewriter, &calls);
    for (size_t i = 0; i < inlined.count; i++)
        rewriter_erase(edit->rewriter, inlined.items[i]);
}
