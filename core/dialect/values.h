/* What records tell about values: their numbers, uses, types and locations. */
#ifndef CORE_DIALECT_VALUES_H
#define CORE_DIALECT_VALUES_H

#include "core/dialect/record.h"

/* NO_INDEX if the use only repeats an operand, as in `affine.load %m[%i, %i]`. */
uint32_t use_operand_number(struct document *document, const struct use *use);

/* With the use by an implicit terminator. */
size_t value_use_count(struct document *document, const struct value *value);

/* The uses of results that have no names, and so no values: an implicit terminator's. */
size_t op_unnamed_use_count(struct document *document, const struct op *op);

/* A block argument's number in generic form, or a result's. */
size_t value_number(struct document *document, const struct value *value);

/* Counts results that a custom op leaves unnamed too. */
size_t op_result_count(struct document *document, const struct op *op);

/* `loc(...)`, or no text. */
struct text argument_location(struct document *document, const struct value *value);

struct known_type {
    struct text text;             /* no text if every op hides it */
    const struct op *presumed_at; /* the op whose ending suggests it; null if it is stated */
};

/* The type that the value's own definition states, or no text. */
struct text value_declared_type(struct document *document, const struct value *value);

/* From the definition, or else from the uses and the conventions. */
struct known_type value_known_type(struct document *document, const struct value *value);

/* The same for a result that may have no name. */
struct known_type result_known_type(struct document *document, const struct op *op, size_t number);

static inline struct text value_type(struct document *document, const struct value *value)
{
    return value_known_type(document, value).text;
}

/* For a type that is to be printed. Fails at `owner` if it is hidden, and warns if it is presumed,
 * once for each name of an op. */
struct text type_for_output(struct document *document, struct known_type type,
                            const struct op *owner, const char *purpose);

#endif
