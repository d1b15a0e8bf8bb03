/* Moves ops into new functions, and calls those in their place. */
#ifndef CORE_EXTRACT_OUTLINE_H
#define CORE_EXTRACT_OUTLINE_H

#include "core/ir/selection.h"
#include "core/rewrite/rewriter.h"

struct outlining {
    struct text name; /* a pattern, or absent */
    bool copies_constants;
    bool shares_functions; /* among the groups whose functions would be equal */
};

/* One function for each group. It fails on what it cannot do, and leaves the commit to its caller.
 */
void outline_ops(struct rewriter *rewriter, const match_vector *groups, size_t group_count,
                 struct outlining outlining);

#endif
