#include "core/dialect/affine.h"

#include "core/dialect/conventions.h"
#include "core/dialect/effects.h"
#include "core/dialect/values.h"

enum {
    MAX_STEPS = 256 /* from an index back to its definitions */
};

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

/* Generic form has the symbols last, and only its map says how many they are. */
static bool use_is_dimension(struct document *document, const struct use *use)
{
    const struct op *op = use_owner(use);
    struct text name = op_name(document, op)->text;
    if (op->flags & OP_GENERIC) {
        const struct named_attribute *map =
            record_attribute(document->context, op_written_record(document, op), TEXT("map"));
        return map && map->value.start &&
               !text_has(aliases_resolve(&document->aliases, map->value), '[');
    }
    struct text before = text_between(op->start, use_place(use));
    if (text_ends_with(before, TEXT("symbol(")))
        return false;
    if (!text_is(name, "affine.apply") && !text_is(name, "affine.min") &&
        !text_is(name, "affine.max") && !text_is(name, "affine.if") && !text_is(name, "affine.for"))
        return true;
    const char *at = text_end(before);
    while (at > before.start && !text_has(TEXT("()[]"), at[-1]))
        at--;
    return at > before.start && at[-1] == '(';
}

static bool is_valid(struct document *document, const struct value *value, bool as_dimension,
                     size_t *steps_left)
{
    const struct op *parent = value_block(value)->parent->parent;
    const struct op *op = value_defining_op(value);
    if (op_is_function(document, parent) || op_has_trait(document, parent, TRAIT_ISOLATED))
        return true;
    if (!op) {
        struct text name = op_name(document, parent)->text;
        return as_dimension && (text_is(name, "affine.parallel") ||
                                (text_is(name, "affine.for") && !value_number(document, value)));
    }
    if (!*steps_left || op_has_regions(op) || !(op_effect_traits(document, op) & EFFECT_PURE))
        return false;
    --*steps_left;
    as_dimension = as_dimension && text_is(op_name(document, op)->text, "affine.apply");
    for (const struct use *use = op_uses(op); use < op_uses(op) + op->use_count; use++)
        if (use->value && !is_valid(document, use->value, as_dimension, steps_left))
            return false;
    return true;
}

bool affine_index_is_valid(struct document *document, const struct use *use)
{
    return is_valid(document, use->value, use_is_dimension(document, use), &(size_t){MAX_STEPS});
}
