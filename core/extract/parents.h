/* Widens a selection to the ops that its ops are valid only inside of. */
#ifndef CORE_EXTRACT_PARENTS_H
#define CORE_EXTRACT_PARENTS_H

#include "core/ir/selection.h"

/* An op that needs its parent is left out if another selected op uses it, so that its results
 * become arguments. Any other gives way to that parent. The caller releases the result. */
match_vector with_needed_parents(struct document *document, const match_vector *selection);

#endif
