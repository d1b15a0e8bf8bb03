/* How a clone differs from its original. The same can be done to an op in place. */
#ifndef CORE_CLONE_SPECIALISATION_H
#define CORE_CLONE_SPECIALISATION_H

#include "core/clone/attribute_change.h"
#include "core/clone/converted_symbols.h"
#include "core/clone/seeds.h"
#include "core/dialect/constants.h"

/* Any text may be absent. */
struct specialisation {
    struct clone_options options;
    struct text name, visibility, op_name;
    mapping_vector mappings; /* of values and symbols */
    struct conversion_settings conversion;
    change_vector attribute_changes;
    change_vector bindings; /* each key is an argument's name, with its '%' */
};

/* One specialisation at work in one rewriter. */
struct specialiser {
    struct rewriter *rewriter;
    const struct specialisation *specialisation;
    struct seeds seeds;
    struct converted_symbols converted; /* its conversion is null if there is none */
    struct attribute_changer changer;
    struct constant_models constant_models;
    op_vector made; /* the clones or changed ops, if they are wanted or not finished yet */
    bool lists_made;
    bool names_inner_symbols; /* the name is for an inner symbol, even of an op with results */
};

/* Before the first edit. Fails if the specialisation names what the input lacks. */
struct specialiser specialiser_begin(struct rewriter *rewriter,
                                     const struct specialisation *specialisation,
                                     const match_vector *selection);

/* `mapping` may be null, and `number` is for {n}. */
struct op *specialiser_clone(struct specialiser *specialiser, struct op *original,
                             struct insertion_point point, struct mapping *mapping, size_t number);

/* The same change in place. It returns the op, which may be another one. */
struct op *specialiser_replace(struct specialiser *specialiser, struct op *op);

/* After the commands, with all uses where they will be. */
void specialiser_finish(struct specialiser *specialiser);

/* Of a clone's results, against its original's. */
static inline enum typing specialisation_typing(const struct specialisation *specialisation)
{
    return specialisation->options.has_result_types || specialisation->conversion.pairs.count
               ? TYPES_MAY_DIFFER
               : TYPES_AGREE;
}

#endif
