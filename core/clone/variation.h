/* How a clone differs from its original. The same can be done to an op in place. */
#ifndef CORE_CLONE_VARIATION_H
#define CORE_CLONE_VARIATION_H

#include "core/clone/attribute_change.h"
#include "core/clone/remapping.h"
#include "core/dialect/constants.h"

/* Any text may be absent. */
struct variation {
    struct clone_options options;
    struct text name, visibility, op_name;
    mapping_vector mappings; /* of values and symbols */
    mapping_vector type_mappings, bindings;
    VECTOR(struct attribute_change) attribute_changes;
};

/* One variation at work in one rewriter. */
struct varier {
    struct rewriter *rewriter;
    const struct variation *variation;
    struct remapping mapping;
    size_t next_distinct;              /* 0 until one is needed */
    struct substitution *type_mapping; /* null if there is none */
    struct constant_models constant_models;
    op_vector made; /* the clones or changed ops, if they are wanted or not finished yet */
    bool lists_made;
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

/* After the commands, with all uses where they will be. */
void varier_finish(struct varier *varier);

/* Of a clone's results, against its original's. */
static inline enum typing variation_typing(const struct variation *variation)
{
    return variation->options.has_result_types || variation->type_mappings.count ? TYPES_MAY_DIFFER
                                                                                 : TYPES_AGREE;
}

#endif
