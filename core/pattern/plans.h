/* The rewrites that a pass has decided on, and their making. Internal to core/pattern/. */
#ifndef CORE_PATTERN_PLANS_H
#define CORE_PATTERN_PLANS_H

#include "core/pattern/checks.h"
#include "core/rewrite/rewriter.h"

/* Zeroed, it is empty. It lives in the arena. */
struct plans {
    struct plan *first, *last;
    size_t count;
};

/* For an instance that has passed its checks. `probe` is null for a rule of values, whose root's
 * results the instance's fitter forwards from now on. */
void plans_add(struct plans *plans, struct instance *instance, struct probe *probe);

/* Is told of each op that a plan creates, and of the one that it copies, which may be null. */
struct plan_observer {
    void (*see)(struct plan_observer *observer, const struct op *op, const struct op *origin);
};

/* Rewrites. `observer` may be null. */
void plans_apply(const struct plans *plans, struct rewriter *rewriter, struct fitter *fitter,
                 struct plan_observer *observer);

#endif
