/* Finds where one call can run in place of the ops of a slice. */
#ifndef CORE_EXTRACT_CALL_SITE_H
#define CORE_EXTRACT_CALL_SITE_H

#include "core/analysis/memory.h"
#include "core/clone/slice.h"

struct call_site {
    struct op *op; /* of the slice */
    op_vector
        delayed; /* stay in the block, but must move behind the call; the caller releases it */
};

/* For an ordered slice of one block. `taken` holds the ops of all slices that are on their way out.
 * Fails if an op that stays would have to run in the middle. */
struct call_site call_site_find(const struct slice *slice, const struct op_set *taken,
                                struct memory_analysis *memory);

#endif
