/* How an op has come to differ from its text. The rewriter writes this; the printer reads it. */
#ifndef CORE_IR_EDITS_H
#define CORE_IR_EDITS_H

#include "core/ir/ir.h"

/* Replaces a part of the op's own text. Of two patches at one place the newer counts. */
struct patch {
    struct text original, replacement;
    bool is_repeated; /* a symbol path, alias or elements: it holds in the op's record too */
    const struct patch *older;
    const struct deferred *deferred; /* follows the replacement; null for most */
};

struct op_edits {
    const struct record *decoded; /* what the op would hold if it had no edits */
    struct record *record;        /* as changed; null if it is as written */
    const struct record *spelled; /* as the text gives it, if there is a changed one */
    const struct patch *patches;
    const struct text *dropped_regions;    /* their text, which no longer counts; null for most */
    const struct text_list *generic_texts; /* of a changed record that is printed; likewise */
    uint32_t change_number;                /* in the rewriter's log, from 1 */
    bool shares_record;                    /* with other ops, so it is copied before it changes */
    bool has_new_results;                  /* the result list must be written anew */
    bool prints_generic;                   /* from the record */
};

/* Never null: an op without edits gives empty ones. */
static inline const struct op_edits *op_edits(const struct document *document, const struct op *op)
{
    static const struct op_edits none;
    (void)document;
    return op->flags & OP_HAS_EDITS ? op->annex.edits : &none;
}

/* Where the op keeps the record that its text gives. */
static inline const struct record **op_decoded(const struct op *op)
{
    return op->flags & OP_HAS_EDITS ? &op->annex.edits->decoded : &((struct op *)op)->annex.record;
}

/* The op's edits, to be changed. Marks it dirty. */
struct op_edits *op_edit(struct document *document, struct op *op);
void op_mark_dirty(struct op *op);
struct patch *op_patch(struct document *document, struct op *op, struct text original,
                       struct text replacement);

/* The patches of one op, for the others of its prototype. Set the first two and zero the rest. */
struct patch_model {
    const struct op *op;
    const struct patch *patches;
    const struct spot *spots; /* where each starts and ends, once an op has asked */
    bool is_particular;       /* one of them has no place in the others */
};

/* Gives an op without patches those of the model, at its own places. False if one has no place
 * there, and then the op is as it was. */
bool op_repeat_patches(struct document *document, struct op *op, struct patch_model *model);

/* The op's `loc(...)` as it is to be printed; no text if it has none. */
struct text op_present_location(const struct document *document, const struct op *op);

/* Renames a value with its whole result group, in its definition and its uses. */
void value_rename(struct value *value, value_name name);

/* To be called for a use whose value changes. */
void use_mark_rewritten(struct use *use);

#endif
