/* Decides how an edited op is written: as its own text with patches where that can express the
 * edits, and otherwise in generic form. Fails where either takes a definition that the op lacks. */
#ifndef CORE_CLONE_RESPELL_H
#define CORE_CLONE_RESPELL_H

#include "core/ir/ir.h"

/* Follows the op's edits of operands, regions, types and visibility. Call it once for an op. */
void respell(struct document *document, struct op *op);

/* Turns this op alone generic, if it has a definition that fits. */
void respell_one_as_generic(struct document *document, struct op *op);

/* For all ops inside `root`. */
void respell_all_as_generic(struct document *document, struct op *root);

/* For an op that is printed by itself, outside its parent. */
void respell_detached(struct document *document, struct op *op, bool as_generic);

/* Spells out the dialect of a name that relied on a parent's default. In generic form the default
 * passes through, so there it is the ops inside that change. */
void qualify_names(struct document *document, struct op *op);

/* The op whose default dialect holds in the regions of `parent`. */
const struct op *default_dialect_owner(const struct op *parent);

void rename_symbol(struct document *document, struct op *op, struct text name);

#endif
