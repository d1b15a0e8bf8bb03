/* Makes an inlined copy its own: it gets locations at the call's, and alias scopes that no other
 * copy has. */
#ifndef CORE_INLINE_PROVENANCE_H
#define CORE_INLINE_PROVENANCE_H

#include "core/rewrite/rewriter.h"

struct provenance {
    struct rewriter *rewriter;
    bool has_locations, has_scopes;
    size_t next_distinct;
};

struct provenance provenance_begin(struct rewriter *rewriter);

/* For the clones of the ops of `callee` that take the place of `call`. */
void mark_provenance(struct provenance *provenance, const struct op *call, const struct op *callee,
                     const op_vector *clones);

#endif
