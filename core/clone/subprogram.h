/* Gives a cloned function debug information of its own. */
#ifndef CORE_CLONE_SUBPROGRAM_H
#define CORE_CLONE_SUBPROGRAM_H

#include "core/rewrite/rewriter.h"

/* The substitution for one clone of `function`, in the arena; it includes `other`, and is
 * `other`, which may be null, if the function needs none.
 * `next_distinct` is the first number that no distinct attribute has, or 0 if not yet known. */
struct substitution *subprogram_renewal(struct document *document, const struct op *function,
                                        size_t *next_distinct, struct substitution *other);

#endif
