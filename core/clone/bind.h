/* Fixes arguments of a function to constants. */
#ifndef CORE_CLONE_BIND_H
#define CORE_CLONE_BIND_H

#include "core/clone/attribute_change.h"
#include "core/dialect/constants.h"

/* The key of each binding is an argument's name. The calls that the function has now lose those
 * operands, and it fails if one is known to pass another value. All clones must be linked, and the
 * uses of symbols tracked. */
void bind_arguments(struct rewriter *rewriter, const struct constant_models *models,
                    struct op *function, change_vector bindings);

#endif
