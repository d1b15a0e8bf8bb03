/* Operation::clone: copies ops through a mapping. */
#ifndef CORE_CLONE_CLONE_H
#define CORE_CLONE_CLONE_H

#include "core/dialect/conventions.h"
#include "core/dialect/values.h"
#include "core/ir/operation.h"

/* MLIR's CloneOptions. */
struct clone_options {
    bool clones_regions, clones_operands;
    bool has_result_types;
    struct text_list result_types;
};

#define CLONE_ALL ((struct clone_options){.clones_regions = true, .clones_operands = true})

/* Cloning takes two passes, so that forward references and cycles need no special case: the first
 * makes ops and fills the mapping, and the second sets references through it.
 * Set `document` and zero the rest. */
struct cloner {
    struct document *document;
    struct map mapping; /* values, blocks and symbols, from old to new */
    op_vector unlinked;
    VECTOR(struct symbol_user) symbol_users;
    op_vector symbols; /* the symbols inside the clones, which the caller may enter and clear */
};

/* A detached clone, with its original's names. Its results are not yet in the mapping. */
struct op *cloner_copy(struct cloner *cloner, const struct op *op, struct clone_options options);

/* A full clone whose regions stay text: it prints rightly, but has no ops, values or uses inside.
 * For a run in which nothing can come to look there. `op` must be untouched. */
struct op *cloner_copy_sealed(struct cloner *cloner, const struct op *op);

/* A clone with the op's regions, blocks and block arguments, but none of the ops in them. */
struct op *cloner_copy_shell(struct cloner *cloner, const struct op *op);

/* Maps an op's results, and the op as a symbol, to its clone's. */
void cloner_map_op(struct cloner *cloner, const struct op *op, struct op *clone);

/* Sets the references of all that was copied since the last call. Unmapped ones stay as they are.
 */
void cloner_link(struct cloner *cloner);

void cloner_release(struct cloner *cloner);

/* Gives an op itself what a clone under `options` would have. The number of results must stay.
 * Fails if that takes a definition that the op lacks. */
void op_apply_options(struct document *document, struct op *op, struct clone_options options);

/* Drops the uses of values and symbols in `op` and in all inside it. */
void op_drop_references(struct document *document, struct op *op);

#endif
