#include "core/analysis/effects.h"

#include "core/analysis/memory.h"
#include "core/dialect/conventions.h"
#include "core/dialect/values.h"
#include "core/ir/symbol_table.h"

enum {
    MAX_CALL_DEPTH = 64 /* beyond it, a call may do anything */
};

/* An op without results is there for an effect, and a symbol or a hidden type may be memory. */
static enum effect own_effect(struct document *document, const struct op *op)
{
    if (op_has_trait(document, op, TRAIT_PURE) || op_is_constant(document, op) ||
        op_is_terminator(document, op))
        return EFFECT_NONE;
    bool may_touch = !op_has_regions(op) && (!op_result_count(document, op) ||
                                             text_has(text_between(op->start, op->end), '@'));
    for (size_t i = 0; !may_touch && i < op->use_count; i++)
        may_touch = op_uses(op)[i].value && !value_type(document, op_uses(op)[i].value).start;
    if (!may_touch && !op_may_read_buffer(document, op))
        return EFFECT_NONE;
    return op_has_trait(document, op, TRAIT_READS) ? EFFECT_READ : EFFECT_WRITE;
}

static enum effect effect_within(struct document *document, struct map *callees,
                                 const struct op *root, const struct op *first, size_t depth);

/* While a callee is being looked into, a call of it may do anything. */
static enum effect call_effect(struct document *document, struct map *callees,
                               const struct op *callee, size_t depth)
{
    if (!callee || !op_has_regions(callee) || !op_regions(callee)->first || depth > MAX_CALL_DEPTH)
        return EFFECT_WRITE;
    if (!map_get_size(callees, callee)) {
        map_put_size(document->context, callees, callee, 1 + EFFECT_WRITE);
        enum effect effect =
            effect_within(document, callees, callee, walk_next(callee, callee), depth);
        map_put_size(document->context, callees, callee, 1 + (size_t)effect);
    }
    return (enum effect)(map_get_size(callees, callee) - 1);
}

static enum effect effect_within(struct document *document, struct map *callees,
                                 const struct op *root, const struct op *first, size_t depth)
{
    enum effect most = EFFECT_NONE;
    for (const struct op *op = first; op && most != EFFECT_WRITE; op = walk_next(op, root)) {
        struct text path = op_callee(document, op);
        enum effect effect =
            path.start
                ? call_effect(document, callees, symbol_lookup_path(document, op, path), depth + 1)
                : own_effect(document, op);
        most = effect > most ? effect : most;
    }
    return most;
}

enum effect op_effect(struct document *document, struct map *callees, const struct op *op)
{
    return effect_within(document, callees, op, op, 0);
}

bool op_allocates_in_frame(const struct document *document, const struct op *op)
{
    return text_ends_with(op_name(document, op)->text, TEXT(".alloca"));
}

bool function_copies_arguments(struct document *document, const struct op *function)
{
    const struct named_attribute *attributes =
        record_attribute(document->context, op_record(document, function), TEXT("arg_attrs"));
    return attributes && text_find(attributes->value, TEXT("llvm.byval"));
}

bool function_is_variadic(struct document *document, const struct op *function)
{
    const struct named_attribute *type =
        record_attribute(document->context, op_record(document, function), TEXT("function_type"));
    return type && text_find(aliases_resolve(&document->aliases, type->value), TEXT("...)"));
}

bool use_is_affine_index(struct document *document, const struct use *use)
{
    const struct op *op = use_owner(use);
    struct text name = op_name(document, op)->text;
    if (!text_starts_with(name, TEXT("affine.")) || op_is_terminator(document, op) ||
        text_ends_with(name, TEXT("linearize_index")) ||
        (text_ends_with(name, TEXT("store")) && use == op_uses(op)))
        return false;
    return use->value && text_is(value_type(document, use->value), "index");
}
