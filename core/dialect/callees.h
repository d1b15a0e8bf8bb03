/* Finds the function whose body shows all that a call does. */
#ifndef CORE_DIALECT_CALLEES_H
#define CORE_DIALECT_CALLEES_H

#include "core/ir/operation.h"

/* Null unless the op passes its operands to a function with a body, which it names or takes from a
 * constant. A function that must not be inlined may do other than its body shows: it may run later,
 * or give way to another at link time. */
const struct op *op_transparent_callee(struct document *document, const struct op *op);

#endif
