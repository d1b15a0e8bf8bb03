/* Finds a small text that a test still calls interesting. The test is a set of callbacks, and the
 * result depends only on its verdicts: not on how many run at once, nor on which ends first. */
#ifndef CORE_REDUCE_REDUCE_H
#define CORE_REDUCE_REDUCE_H

#include "core/compiler/compiler.h"
#include "core/dialect/registry.h"
#include "core/ir/selection.h"

enum verdict {
    VERDICT_UNKNOWN,
    VERDICT_BORING,
    VERDICT_INTERESTING,
};

/* Any callback may fail through the host. Tests that are still running are then the tester's. */
struct tester {
    size_t slot_count; /* tests at once; at least 1 */

    /* In a free slot. `candidate` stays valid until that is free again. */
    void (*start)(struct tester *tester, size_t slot, struct text candidate);

    /* Each frees the slot. `wait` gives no verdict only if the search is to stop, and `cancel`
     * gives one only if the test had ended. */
    enum verdict (*wait)(struct tester *tester, size_t slot);
    enum verdict (*cancel)(struct tester *tester, size_t slot);

    bool (*wants_stop)(struct tester *tester);

    /* Told of each gain. `best` stays valid until the next. */
    void (*improve)(struct tester *tester, struct text best, size_t op_count);

    /* What the user's compiler makes of `text` with a pass pipeline, owned by `context` and
     * followed by SOURCE_PADDING. It fails through that if the compiler does. May be null. */
    struct text (*run_passes)(struct tester *tester, struct context *context, struct text text,
                              struct text pipeline);
};

struct reduction {
    struct document *input;    /* interesting, and not edited */
    match_vector kept;         /* ops of the input that must stay */
    struct compiler *compiler; /* may be null; wherever it fails, the search goes on without */
    struct tester *tester;
    bool may_be_empty;    /* a blank text is worth a test */
    bool keeps_signature; /* of the input's entries: see entries.h */
};

/* The best text, which `context` owns. Fails only for want of memory, or if the tester does. */
struct text reduce(struct context *context, const struct reduction *reduction);

#endif
