/* The simplest constants of a type. */
#ifndef CORE_DIALECT_ZERO_OR_ONE_H
#define CORE_DIALECT_ZERO_OR_ONE_H

#include "core/dialect/builders.h"

/* Like the other builders: a constant of the type, in a dialect that the document uses. No text if
 * no constant is known to have the type. */
struct text build_zero_or_one(struct builder builder, struct text type, bool is_one);

#endif
