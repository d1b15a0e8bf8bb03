/* Takes bodies, arguments and results from functions, with those of their callers. */
#include "core/clone/commands.h"
#include "core/dialect/definition.h"
#include "core/dialect/function_type.h"
#include "core/extract/results.h"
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
    FOR_EACH_EDITED_OP (op, edit)
        if (body_of(edit, op) && op_can_be_declared(edit->document, op) &&
            !is_free_function(edit, op) && !map_get(&edit->holders, op))
            add_target(edit, op, NULL, 0);
}

void declare_functions(struct edit *edit, struct target_list batch)
{
    FOR_EACH_TARGET (target, batch) {
        const struct definition *definition = op_name(edit->document, target->op)->definition;
        if (target->op->flags & OP_ERASED)
            continue;
        rewriter_sweep(edit->rewriter, 0, op_text(target->op));
        rewriter_apply_options(edit->rewriter, target->op,
                               (struct clone_options){.clones_operands = true});
        if (definition && definition->definition_only.start)
            rewriter_remove_attribute(edit->rewriter, target->op, definition->definition_only);
    }
}

/* False for any op but a function without a body, whose type is known. */
static bool is_declaration(struct edit *edit, const struct op *op, struct function_type *type)
{
    return op_is_symbol(op) && op_is_function(edit->document, op) && !body_of(edit, op) &&
           function_type_of(edit->document, op_written_record(edit->document, op), type);
}

/* Whether each reference is a call that passes just that many arguments. */
static bool has_calls_with(struct edit *edit, const struct op *function, size_t count)
{
    FOR_EACH_SYMBOL_USE (use, edit->document, function)
        if (op_callee(edit->document, use->user).start != use->path.start ||
            use->user->use_count != count)
            return false;
    return true;
}

/* Whether it is a function with a body, and all that refers to it can follow its signature. */
static bool has_plain_callers(struct edit *edit, const struct op *op)
{
    return body_of(edit, op) && has_calls_with(edit, op, body_of(edit, op)->argument_count);
}

static bool is_plain_declaration(struct edit *edit, const struct op *op, struct function_type *type)
{
    return is_declaration(edit, op, type) && !map_get(&edit->kept, op->start) &&
           has_calls_with(edit, op, type->inputs.count);
}

/* Arguments */

/* For each argument, the first of its type. */
static struct value **find_duplicates(struct edit *edit, const struct block *entry)
{
    struct value **duplicates =
        arena_array(edit->context, entry->argument_count, sizeof *duplicates);
    struct interner types = {0};
    for (size_t i = 0; i < entry->argument_count; i++) {
        struct value *argument = duplicates[i] = &entry->arguments[i].value;
        struct text type = value_type(edit->document, argument);
        struct interned *first =
            type.start && is_used(argument) ? intern_entry(edit->context, &types, type) : NULL;
        if (first && !first->data)
            first->data = argument;
        else if (first)
            duplicates[i] = first->data;
    }
    interner_release(edit->context, &types);
    return duplicates;
}

static void list_arguments(struct edit *edit, bool wants_duplicates)
{
    FOR_EACH_EDITED_OP (op, edit) {
        struct block *entry = body_of(edit, op);
        struct function_type type;
        if (!wants_duplicates && is_plain_declaration(edit, op, &type))
            for (size_t i = 0; i < type.inputs.count; i++)
                add_target(edit, op, NULL, i);
        if (!has_plain_callers(edit, op) || is_entry(edit->entries, edit->document, op))
            continue;
        struct value **duplicates = wants_duplicates ? find_duplicates(edit, entry) : NULL;
        for (size_t i = 0; i < entry->argument_count; i++)
            if (duplicates ? duplicates[i]->number != i : !is_used(&entry->arguments[i].value))
                add_target(edit, op, entry, i);
    }
}

void list_unused_arguments(struct edit *edit)
{
    list_arguments(edit, false);
}

void list_duplicate_arguments(struct edit *edit)
{
    list_arguments(edit, true);
}

static void drop_from_body(struct edit *edit, struct target_list arguments)
{
    struct value **duplicates = find_duplicates(edit, arguments.items->block);
    FOR_EACH_TARGET (target, arguments) {
        struct value *argument = &target->block->arguments[target->number].value;
        rewriter_replace_uses(edit->rewriter, argument, duplicates[target->number], TYPES_AGREE,
                              NULL);
        rewriter_erase_value(edit->rewriter, argument);
    }
}

static bool *mark_numbers(struct edit *edit, struct target_list targets, size_t count)
{
    bool *is_marked = arena_array(edit->context, count, sizeof *is_marked);
    FOR_EACH_TARGET (target, targets)
        is_marked[target->number] = true;
    return is_marked;
}

void drop_arguments(struct edit *edit, struct target_list batch)
{
    struct target_list rest = batch;
    for (struct target_list own; (own = take_targets_of_one_op(&rest)).count;) {
        size_t count = own.items[own.count - 1].number + 1;
        if (own.items->block)
            drop_from_body(edit, own);
        else
            rewriter_change_signature(
                edit->rewriter, own.items->op,
                (struct signature_change){.erased_inputs = mark_numbers(edit, own, count),
                                          .input_count = count});
    }
    FOR_EACH_TARGET (target, batch)
        FOR_EACH_SYMBOL_USE (use, edit->document, target->op)
            rewriter_erase_operand(edit->rewriter, &op_uses(use->user)[target->number]);
}

/* Results */

/* As its returns or its declaration have them; none if they are hidden or disagree. */
static text_vector result_types(struct edit *edit, const struct op *op)
{
    struct function_type type;
    if (is_plain_declaration(edit, op, &type))
        return type.results;
    text_vector types = {0};
    op_vector returns = has_plain_callers(edit, op) ? find_returns(edit, op) : (op_vector){0};
    for (size_t i = 0; i < returns.count; i++)
        if (returns.items[i]->use_count != returns.items[0]->use_count)
            return types;
    for (size_t i = 0; returns.count && i < returns.items[0]->use_count; i++) {
        const struct value *value = op_uses(returns.items[0])[i].value;
        if (!value || !value_type(edit->document, value).start)
            return (text_vector){0};
        VECTOR_PUSH(edit->context, &types, value_type(edit->document, value));
    }
    return types;
}

void list_function_results(struct edit *edit)
{
    FOR_EACH_EDITED_OP (op, edit) {
        if (!op_is_symbol(op))
            continue;
        size_t count = result_types(edit, op).count;
        FOR_EACH_SYMBOL_USE (use, edit->document, op)
            count = op_result_count(edit->document, use->user) == count ? count : 0;
        for (size_t i = 0; i < count; i++)
            add_target(edit, op, NULL, i);
        if (is_free_function(edit, op) && body_of(edit, op)->next && !find_returns(edit, op).count)
            add_target(edit, op, NULL, 0); /* it never returns, and this stands for all */
    }
}

/* The targets of one function. Gives its dropped results, by number. */
static const bool *shorten_returns(struct edit *edit, struct target_list results)
{
    struct op *function = results.items->op;
    text_vector types = result_types(edit, function);
    const bool *is_dropped = mark_numbers(edit, results, types.count + 1);
    uint32_t *origins = arena_array(edit->context, types.count, sizeof *origins);
    size_t count = 0;
    for (uint32_t i = 0; i < types.count; i++) {
        origins[count] = i;
        types.items[count] = types.items[i];
        count += !is_dropped[i];
    }
    change_results(edit->rewriter, function, (struct text_list){types.items, count}, origins, true);
    op_vector returns = body_of(edit, function) ? find_returns(edit, function) : (op_vector){0};
    for (size_t i = 0; i < returns.count; i++)
        drop_passed_values(edit, returns.items[i], 0, is_dropped);
    return is_dropped;
}

void drop_function_results(struct edit *edit, struct target_list batch)
{
    struct stand_ins stand_ins = stand_ins_begin(edit);
    value_vector lost = {0};
    for (struct target_list results; (results = take_targets_of_one_op(&batch)).count;) {
        const bool *is_dropped = shorten_returns(edit, results);
        FOR_EACH_SYMBOL_USE (use, edit->document, results.items->op) {
            for (size_t i = 0; i < use->user->result_count; i++)
                if (is_dropped[i])
                    VECTOR_PUSH(edit->context, &lost, op_result(use->user, i));
        }
    }
    replace_lost_values(&stand_ins, &lost);
    stand_ins_finish(&stand_ins);
    for (size_t i = 0; i < lost.count; i++)
        rewriter_erase_value(edit->rewriter, lost.items[i]);
}

/* Calls */

/* Those whose callee can then go, so that the text shrinks. */
void list_only_calls(struct edit *edit)
{
    FOR_EACH_EDITED_OP (op, edit) {
        if (!has_plain_callers(edit, op) || map_get(&edit->kept, op->start))
            continue;
        struct symbol_use *use = symbol_use_first_live(symbol_first_use(edit->document, op));
        if (use && !symbol_use_first_live(use->next_of_symbol) && !op_contains(op, use->user) &&
            !map_get(&edit->kept, use->user->start))
            add_target(edit, op, NULL, 0);
    }
}

void inline_only_calls(struct edit *edit, struct target_list batch)
{
    match_vector calls = {0};
    struct map callees = {0};
    FOR_EACH_TARGET (target, batch)
        map_add(edit->context, &callees, target->op);
    op_vector inlined = {0};
    FOR_EACH_TARGET (target, batch) {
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
