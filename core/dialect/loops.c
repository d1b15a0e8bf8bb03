#include "core/dialect/loops.h"

#include "core/dialect/conventions.h"
#include "core/dialect/effects.h"
#include "core/dialect/values.h"

bool op_is_loop(struct document *document, const struct op *op)
{
    static const char *const words[] = {"do",   "for",      "forall", "foreach", "iterate",
                                        "loop", "parallel", "repeat", "until",   "while"};
    if (!op_has_regions(op) || !op_regions(op)->first || op_is_symbol(op))
        return false;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (name_has_word(op_name(document, op)->text, words[i]))
            return !op_effect_traits(document, op, EFFECT_ONCE);
    return false;
}

/* A hidden type may be a number's. */
static bool may_count(struct document *document, const struct value *value)
{
    struct text type = value_type(document, value);
    return !type.start || !text_find(aliases_resolve(&document->aliases, type), TEXT("memref"));
}

/* The last operands are the first values of what the loop carries. */
static void find_bounds(struct document *document, const struct op *op, use_vector *uses)
{
    size_t argument_count = op_regions(op)->first->argument_count;
    size_t carried = op->result_count;
    if (carried >= argument_count && argument_count)
        carried = argument_count - 1;
    for (size_t i = 0; i + carried < op->use_count; i++)
        if (op_uses(op)[i].value && may_count(document, op_uses(op)[i].value))
            VECTOR_PUSH(document->context, uses, &op_uses(op)[i]);
}

void find_loop_controls(struct document *document, const struct op *op, use_vector *uses)
{
    if (!op_is_loop(document, op))
        return;
    struct text name = op_name(document, op)->text;
    bool is_conditional = name_has_word(name, "while") || name_has_word(name, "until");
    bool has_condition_region = is_conditional && op_regions(op)->next;
    if (!has_condition_region)
        find_bounds(document, op, uses);
    const struct op *last = op_regions(op)->first->last;
    if (!last || !op_is_terminator(document, last))
        return;
    bool starts_with_condition =
        has_condition_region || name_has_word(op_name(document, last)->text, "condition");
    for (struct use *use = op_uses(last); use < op_uses(last) + last->use_count; use++)
        if (use->value && (starts_with_condition
                               ? !use->index
                               : is_conditional && text_is(value_type(document, use->value), "i1")))
            VECTOR_PUSH(document->context, uses, use);
}

bool is_size_of_argument(struct document *document, const struct value *value)
{
    const struct op *op = value_defining_op(value);
    const struct value *shaped = op && op->use_count ? op_uses(op)->value : NULL;
    return shaped && text_ends_with(op_name(document, op)->text, TEXT(".dim")) &&
           value_as_argument(shaped) && op_is_symbol(value_owner(shaped));
}
