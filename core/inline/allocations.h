/* Keeps the stack from growing where a callee's allocas would come into a loop. */
#ifndef CORE_INLINE_ALLOCATIONS_H
#define CORE_INLINE_ALLOCATIONS_H

#include "core/rewrite/rewriter.h"

/* Where the allocas of one call belong. */
struct allocation_site {
    const struct op *call;
    struct op *first; /* of the entry block that they go to; null if they may stay at the call */
    bool is_in_loop;
};

/* That entry block is the function's, or that of the innermost region that may run in parallel. The
 * function has no edits yet. `loops` is for block_loop_end. */
struct allocation_site allocation_site_of(struct document *document, struct map *loops,
                                          const struct op *call);

/* Moves the allocas of fixed size that are or lie in `clone`, with their constants, if that runs
 * once for each call. Fails if any other would stay in a loop. */
void hoist_allocations(struct rewriter *rewriter, struct allocation_site site, struct op *clone,
                       bool runs_once);

#endif
