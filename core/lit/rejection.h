/* Changes a plan by what FileCheck says about the test that was made from it. */
#ifndef CORE_LIT_REJECTION_H
#define CORE_LIT_REJECTION_H

#include "core/lit/draft.h"
#include "core/lit/plan.h"

struct rejection {
    const struct plan *plan;
    struct family *family;
    const struct draft *draft; /* finished */
    bool is_adding;            /* only cases that had no checks can be at fault */
    size_t stuck_line;         /* set to an old line that fails for good */
};

/* `path` is the test's, in `report`. False if the plan cannot be changed any further. Each change
 * goes one way, so that rounds of them come to an end. */
bool mend_plan(struct rejection *rejection, struct text path, struct text report);

/* The part of that which trusts only errors in cases that are named, and use no variables of
 * others.
 */
void rewrite_failed_cases(const struct rejection *rejection, struct text path, struct text report);

#endif
