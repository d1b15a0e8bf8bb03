/* What the attributes of functions and calls say about their results and how they are called. */
#ifndef CORE_DIALECT_INTERFACES_H
#define CORE_DIALECT_INTERFACES_H

#include "core/dialect/record.h"

/* Whether an argument's attribute holds the number of a result. `key` is decoded. */
bool attribute_names_result(struct text key);

/* Whether a call of the function must name a calling convention, which no builder does. */
bool has_own_calling_convention(struct document *document, const struct op *function);

#endif
