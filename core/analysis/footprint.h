/* The memory that a set of ops may touch, which tells whether two sets can change places. */
#ifndef CORE_ANALYSIS_FOOTPRINT_H
#define CORE_ANALYSIS_FOOTPRINT_H

#include "core/analysis/memory.h"

/* Zeroed, it is empty. */
struct footprint {
    bool is_guarded;   /* an op touches memory or the stack, or may trap */
    bool is_unbounded; /* an op may do anything: it may stop the program, or wait for other threads
                        */
    enum effect unknown, visible;            /* on unknown memory, and on all that is not private */
    struct map effects;                      /* on each other storage, by its key */
    VECTOR(const struct storage *) storages; /* one for each of those keys */
};

/* Adds the op with all in it, and all that it calls. */
void footprint_add_op(struct memory_analysis *analysis, struct footprint *footprint,
                      const struct op *op);

/* These two take time in proportion to `small`. */
void footprint_add(struct context *context, struct footprint *footprint,
                   const struct footprint *small);
bool footprints_commute(const struct footprint *footprint, const struct footprint *small);

void footprint_clear(struct footprint *footprint);
void footprint_release(struct context *context, struct footprint *footprint);

#endif
