/* Tells loops and what decides when they end. No definition says so: names and shapes do. */
#ifndef CORE_DIALECT_LOOPS_H
#define CORE_DIALECT_LOOPS_H

#include "core/ir/operation.h"

typedef VECTOR(struct use *) use_vector;

/* One with regions, as opposed to a cycle of branches. */
bool op_is_loop(struct document *document, const struct op *op);

/* If the op is a loop, appends the uses that are its bounds, steps and conditions. */
void find_loop_controls(struct document *document, const struct op *op, use_vector *uses);

/* Whether the value is a size of a function's argument, which the caller chooses as freely as it
 * does an argument. */
bool is_size_of_argument(struct document *document, const struct value *value);

#endif
