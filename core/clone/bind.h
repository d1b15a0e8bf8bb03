/* Fixes arguments of a function to constants. */
#ifndef CORE_CLONE_BIND_H
#define CORE_CLONE_BIND_H

#include "core/clone/seeds.h"
#include "core/dialect/constants.h"

/* Each binding is from an argument's name to an attribute. The calls that the function has now lose
 * those operands. All clones must be linked, and the uses of symbols tracked. */
void bind_arguments(struct rewriter *rewriter, const struct constant_models *models,
                    struct op *function, mapping_vector bindings);

#endif
