/* Brings values out of the functions that a cut calls. Each function on the way gets a copy that
 * returns them, which is a cut of its own. */
#ifndef CORE_EXTRACT_CALLEES_H
#define CORE_EXTRACT_CALLEES_H

#include "core/extract/cut.h"

/* Set the first three and zero the rest. */
struct callee_search {
    struct closure *closure;
    cut_vector *cuts; /* gets the copies, planned */
    match_vector wanted;

    struct extraction extraction; /* of the copies */
    struct map states, copies;    /* by function */
    size_t depth;
};

/* The first call in `op`, or `op` itself, that leads to a wanted op; null if there is none. Fails
 * if the way there is recursive. */
struct op *find_leading_call(struct callee_search *search, struct op *op);

/* Before cut_plan: gives each such call of the cut a copy to call. Fails if there can be none. */
void plan_callees(struct callee_search *search, struct cut *cut);

void callee_search_release(struct callee_search *search);

#endif
