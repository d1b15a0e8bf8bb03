/* How a clone differs from its original. The same can be done to an op in place. */
#ifndef CORE_CLONE_VARIATION_H
#define CORE_CLONE_VARIATION_H

#include "core/clone/remapping.h"

/* Any text may be absent. */
struct variation {
    struct clone_options options;
    struct text name, visibility;
    mapping_vector mappings; /* of values and symbols */
};

/* One variation at work in one rewriter. */
struct varier {
    struct rewriter *rewriter;
    const struct variation *variation;
    struct remapping mapping;
    size_t next_distinct; /* 0 until one is needed */
    op_vector *made;      /* gets each clone or changed op; may be null */
};

/* Before the first edit. Fails if the variation names what the input lacks. */
struct varier varier_begin(struct rewriter *rewriter, const struct variation *variation,
                           const match_vector *selection);

/* An inserted and named clone, which the caller must link. `number` is for {n}. */
struct op *varier_clone(struct varier *varier, struct op *original, struct insertion_point point,
                        size_t number);

/* The parts of a change in place. An op that moves does so between them. */
struct op *varier_reshape(struct varier *varier, struct op *op);
void varier_rename(struct varier *varier, struct op *op, bool has_moved);

/* Of a clone's results, against its original's. */
static inline enum typing variation_typing(const struct variation *variation)
{
    return variation->options.has_result_types ? TYPES_MAY_DIFFER : TYPES_AGREE;
}

#endif
