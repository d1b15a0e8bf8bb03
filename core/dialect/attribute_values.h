/* Makes a value that a person gives into one that suits an op's attribute. */
#ifndef CORE_DIALECT_ATTRIBUTE_VALUES_H
#define CORE_DIALECT_ATTRIBUTE_VALUES_H

#include "core/data/given.h"
#include "core/dialect/record.h"

/* `record` is the op's present one, and `key` is decoded. A number or a list takes the type that
 * the old value had, and a word its enumeration. Fails if the op is known not to take the value. */
struct text value_for_attribute(struct document *document, const struct op *op,
                                const struct record *record, struct text key, struct given given);

/* Whether the op is known to be invalid without it. */
bool attribute_is_required(struct document *document, const struct op *op, struct text key);

#endif
