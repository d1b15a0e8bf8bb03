/* What the definitions say that an op may do, and what a type may refer to. Whatever they do not
 * describe is taken at its worst. */
#ifndef CORE_DIALECT_EFFECTS_H
#define CORE_DIALECT_EFFECTS_H

#include "core/dialect/record.h"
#include "core/dialect/registry.h"

/* Those of the `wanted` set of `enum effect_trait` that hold. Exactly one of EFFECT_STATED does. It
 * is about the op itself, and not about the ops in its regions or its callee. */
unsigned op_effect_traits(struct document *document, const struct op *op, unsigned wanted);

/* Whether a heading states the op's effects, so that they are not merely taken at their worst. */
bool op_has_stated_effects(struct document *document, const struct op *op);

/* Whether an entry of the op's record only says what holds without it. */
bool attribute_is_default(struct document *document, const struct op *op,
                          struct named_attribute entry);

enum passing {
    AS_ARGUMENT,
    AS_RESULT,
};

/* Whether a call can take or give a value of this type, which may be hidden. */
bool type_may_pass(struct document *document, struct text type, enum passing passing);

/* A hidden type is a reference. */
enum type_class type_class(struct document *document, struct text type);

/* Whether the value, which may be null, may refer to memory. */
bool value_is_reference(struct document *document, const struct value *value);

/* How likely an op that nothing describes is to give stack memory. A pointer here is a memref, or a
 * type that is named like one. Any other type of a dialect may or may not lead to memory. */
enum stack_risk {
    STACK_NONE,
    STACK_POSSIBLE, /* it may make a pointer out of none */
    STACK_LIKELY,   /* it surely does, or is called like an alloca */
};

enum stack_risk result_stack_risk(struct document *document, const struct value *result);

/* Whether the memory that a reference of this type leads to may hold another reference. */
bool type_may_hold_references(struct document *document, struct text type);

#endif
