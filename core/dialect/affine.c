#include "core/dialect/affine.h"

#include "core/dialect/conventions.h"
#include "core/dialect/effects.h"
#include "core/dialect/values.h"
#include "core/ir/value.h"

enum {
    MAX_STEPS = 256 /* between an index and its definitions */
};

static bool is_index(struct document *document, const struct value *value)
{
    return value &&
           text_is(aliases_resolve(&document->aliases, value_type(document, value)), "index");
}

/* As in `iter_args(%sum = %zero)`. The induction variable's bound is written in the same way. */
static bool starts_carried_value(const struct op *op, const struct use *use)
{
    const struct block *body = op_has_regions(op) ? op_regions(op)->first : NULL;
    for (size_t i = 1; op->result_count && body && i < body->argument_count; i++)
        if (argument_initializer(&body->arguments[i].value) == use)
            return true;
    return false;
}

bool use_is_affine_index(struct document *document, const struct use *use)
{
    const struct op *op = use_owner(use);
    struct text name = op_name(document, op)->text;
    if (!text_starts_with(name, TEXT("affine.")) || op_is_terminator(document, op) ||
        text_ends_with(name, TEXT("linearize_index")) ||
        (text_ends_with(name, TEXT("store")) && use == op_uses(op)))
        return false;
    return is_index(document, use->value) && !starts_carried_value(op, use);
}

/* Generic form has the symbols last, and only its map says how many they are. */
static bool use_is_dimension(struct document *document, const struct use *use)
{
    const struct op *op = use_owner(use);
    struct text name = op_name(document, op)->text;
    if (op->flags & OP_GENERIC) {
        const struct named_attribute *map =
            record_attribute(document->context, op_spelled_record(document, op), TEXT("map"));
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

/* Whatever is defined directly in such an op is a valid symbol. */
static bool stands_in_scope(struct document *document, const struct value *value)
{
    const struct op *parent = value_block(value)->parent->parent;
    return op_is_function(document, parent) || op_has_trait(document, parent, TRAIT_ISOLATED) ||
           text_is(op_name(document, parent)->text, "gpu.launch");
}

static bool is_constant(struct document *document, const struct value *value)
{
    return value && value_defining_op(value) && op_is_constant(document, value_defining_op(value));
}

/* A division is safe to run anywhere if it is by a constant. */
static bool passes_on_validity(struct document *document, const struct op *op)
{
    unsigned traits = op_effect_traits(document, op, EFFECT_PURE | EFFECT_MAY_TRAP);
    return !op_has_regions(op) && traits & EFFECT_PURE &&
           (!(traits & EFFECT_MAY_TRAP) ||
            (op->use_count && is_constant(document, op_uses(op)[op->use_count - 1].value)));
}

static bool is_valid(struct document *document, const struct value *value, bool as_dimension,
                     size_t *steps_left)
{
    const struct op *op = value_defining_op(value);
    if (stands_in_scope(document, value))
        return true;
    if (!op) {
        struct text name = op_name(document, value_owner(value))->text;
        return as_dimension && (text_is(name, "affine.parallel") ||
                                (text_is(name, "affine.for") && !value_number(document, value)));
    }
    if (!*steps_left || !passes_on_validity(document, op))
        return false;
    --*steps_left;
    struct text name = op_name(document, op)->text;
    bool takes_shape = text_is(name, "memref.dim") || text_is(name, "tensor.dim");
    as_dimension = as_dimension && text_is(name, "affine.apply");
    for (const struct use *use = op_uses(op); use < op_uses(op) + op->use_count; use++)
        if (use->value && (is_index(document, use->value)
                               ? !is_valid(document, use->value, as_dimension, steps_left)
                               : !takes_shape || !stands_in_scope(document, use->value)))
            return false;
    return true;
}

bool affine_index_is_valid(struct document *document, const struct use *use)
{
    return is_valid(document, use->value, use_is_dimension(document, use), &(size_t){MAX_STEPS});
}

static bool has_affine_ops(const struct document *document)
{
    for (size_t i = 0; i < document->op_names.count; i++)
        if (text_starts_with(document->op_names.items[i].text, TEXT("affine.")))
            return true;
    return false;
}

const struct use *affine_use_that_needs_source(struct document *document, const struct value *value,
                                               bool (*counts)(const struct op *, const void *),
                                               const void *data)
{
    if (stands_in_scope(document, value) || !has_affine_ops(document))
        return NULL;
    const struct use *found = NULL;
    struct map seen = {0};
    VECTOR(const struct value *) pending = {0};
    VECTOR_PUSH(document->context, &pending, value);
    while (!found && pending.count) {
        const struct value *index = VECTOR_POP(&pending);
        FOR_EACH_USE (use, index) {
            const struct op *user = use_owner(use);
            if (!counts(user, data))
                continue;
            if (use_is_affine_index(document, use) || map_count(&seen) == MAX_STEPS)
                found = use;
            else if (user->result_count && is_index(document, op_result(user, 0)) &&
                     passes_on_validity(document, user) && map_add(document->context, &seen, user))
                VECTOR_PUSH(document->context, &pending, op_result(user, 0));
        }
    }
    VECTOR_RELEASE(document->context, &pending);
    map_release(document->context, &seen);
    return found;
}
