/* Some ops of the document, none inside another, and the values that cross their boundary. */
#ifndef CORE_CLONE_SLICE_H
#define CORE_CLONE_SLICE_H

#include "core/ir/op_set.h"
#include "core/ir/operation.h"
#include "core/ir/value.h"

/* Set the first two and zero the rest. */
struct slice {
    struct document *document;

    /* Whether an op is copied in, in place of taking its result as an input. Null for none. */
    bool (*copies)(struct document *document, const struct op *op);

    /* Set by slice_order. */
    op_vector ops;       /* each after those that it uses, and otherwise in text order */
    value_vector inputs; /* in order of first use */
    const struct op *cycle[2];

    struct op_set given, copied, replaced_copies;
    op_vector by_place; /* empty if `ops` is in text order */
    struct map input_set;
};

void slice_add(struct slice *slice, struct op *op);

/* False if the ops form a cycle, of which `cycle` then has two. */
bool slice_order(struct slice *slice);

/* Like slice_order, but fails on a cycle. */
void slice_order_for_function(struct slice *slice);

/* Whether the op was added, and not copied in. */
static inline bool slice_was_given(const struct slice *slice, const struct op *op)
{
    return op_set_has(&slice->given, op);
}

/* Whether the op was copied in. */
static inline bool slice_has_copy_of(const struct slice *slice, const struct op *op)
{
    return op_set_has(&slice->copied, op);
}

/* Whether the op, which may be null, was added, or is a copied op with operands that serves nothing
 * but the slice. */
static inline bool slice_replaces(const struct slice *slice, const struct op *op)
{
    return slice_was_given(slice, op) || op_set_has(&slice->replaced_copies, op);
}

/* The op of an ordered slice that is `op` or holds it; null if there is none. */
struct op *slice_holder(const struct slice *slice, const struct op *op);

/* Whether an op that the slice does not replace uses the value. */
bool slice_is_used_outside(const struct slice *slice, const struct value *value);

/* Empties it, and keeps its memory for other ops. */
void slice_clear(struct slice *slice);
void slice_release(struct slice *slice);

#endif
