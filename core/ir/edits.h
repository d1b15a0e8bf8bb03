/* How an op has come to differ from its text. The clone layer writes this; the printer reads it. */
#ifndef CORE_IR_EDITS_H
#define CORE_IR_EDITS_H

#include "core/ir/ir.h"

/* Replaces a part of the op's own text. Of two patches at one place the newer counts. */
struct patch {
    struct text original, replacement;
    bool is_reference; /* of a symbol path or alias, and so for wherever the op repeats it */
    const struct patch *older;
};

/* A clone starts with a copy of its original's edits. */
struct op_edits {
    const struct patch *patches;
    struct text *operand_types;      /* one for each operand, or null if they are as written */
    const struct text *result_types; /* one for each result, or null if they are as written */
    struct text visibility;          /* public, private, nested, or no text if as written */
    struct text built_text; /* for an op made from nothing: what follows its result names */
    struct text built_label,
        built_end; /* if it has a region: the label, if any, and what follows */
    bool drops_operands;
    bool drops_regions;
    bool becomes_external; /* a declaration that also loses what only a definition may have */
    bool has_new_results;  /* the result list must be written anew */
    bool prints_generic;   /* its custom form cannot express it */
};

/* Never null: an op without edits gives empty ones. */
static inline const struct op_edits *op_edits(const struct document *document, const struct op *op)
{
    static const struct op_edits none;
    return op->flags & OP_HAS_EDITS ? map_get(&document->edits, op) : &none;
}

/* The op's edits, to be changed. Marks it dirty. */
struct op_edits *op_edit(struct document *document, struct op *op);

void op_mark_dirty(struct op *op);
struct patch *op_patch(struct document *document, struct op *op, struct text original,
                       struct text replacement);

/* Renames a value with its whole result group, in its definition and its uses. */
void value_rename(struct value *value, value_name name);

/* To be called for a use whose value changes. */
void use_mark_rewritten(struct use *use);

#endif
