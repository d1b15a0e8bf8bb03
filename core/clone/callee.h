/* Judges whether a call can be inlined. */
#ifndef CORE_CLONE_CALLEE_H
#define CORE_CLONE_CALLEE_H

#include "core/ir/operation.h"

/* Fails if it cannot be, and warns of what may not mean the same in the caller. `judged` remembers
 * the callees that have been looked into; zeroed, it is empty. */
struct op *callee_to_inline(struct document *document, struct map *judged, const struct op *call);

#endif
