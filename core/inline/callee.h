/* Judges whether a call can be inlined. */
#ifndef CORE_INLINE_CALLEE_H
#define CORE_INLINE_CALLEE_H

#include "core/ir/operation.h"

/* Fails unless it is a call that agrees with its callee, and neither forbids inlining. Ask before
 * the document is edited. */
struct op *callee_to_inline(struct document *document, const struct op *call);

/* Fails if an op of the callee, as that is now, is tied to it. */
void check_body_may_leave(struct document *document, const struct op *call, struct op *callee);

/* Fails if `clone`, a copy of `original` for `call`, has lost a valid affine index. */
void check_affine_indexes(struct document *document, const struct op *call, struct op *original,
                          struct op *clone);

#endif
