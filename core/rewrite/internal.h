/* What the files of core/rewrite/ share. */
#ifndef CORE_REWRITE_INTERNAL_H
#define CORE_REWRITE_INTERNAL_H

#include "core/ir/edits.h"
#include "core/rewrite/rewriter.h"

static inline bool edits_document(const struct rewriter *rewriter)
{
    return rewriter->root == rewriter->document->root;
}

/* To be called before the graph changes. */
static inline void note_edit(struct rewriter *rewriter)
{
    rewriter->document->is_edited |= edits_document(rewriter);
}

static inline bool prints_generic(const struct document *document, const struct op *op)
{
    return op->flags & OP_GENERIC || op_edits(document, op)->prints_generic;
}

/* cloner.c */
struct op *copy_op(struct rewriter *rewriter, const struct op *op, size_t result_count);
struct op *copy_root(struct rewriter *rewriter);
void link_copies(struct rewriter *rewriter, struct mapping *mapping);

/* placement.c */
void place_op(struct rewriter *rewriter, struct op *op, struct insertion_point point);
void place_clone(struct rewriter *rewriter, struct op *clone, const struct op *original,
                 struct insertion_point point);
void log_displaced(struct rewriter *rewriter, struct op *op);

static inline bool is_displaced(const struct op *op)
{
    return op && (op->flags & (OP_INSERTED | OP_DISPLACED)) == (OP_INSERTED | OP_DISPLACED);
}

/* For `root` and all in it. */
void mark_values_new(struct op *root);
void drop_references(struct document *document, struct op *root);

/* Before ops come from one parent to another, where their references may mean something else. */
void prepare_for_other_parent(struct rewriter *rewriter, struct op *from, struct op *to);

/* replacements.c. Either type may be hidden. */
void log_replacement(struct rewriter *rewriter, struct value *to, struct text old_type,
                     struct text type, enum typing typing);
void copy_replacement(struct rewriter *rewriter, const struct value *value, struct value *clone);

/* uses.c */
void log_new_uses(struct rewriter *rewriter, const struct value *from, struct value *to,
                  enum typing typing);

/* changes.c. The record's arrays are shared with `spelled` until they are replaced. */
struct record *change_record(struct rewriter *rewriter, struct op *op, const char *purpose);

/* A change that gives the same record wherever it starts from the same one. */
struct record_change {
    void (*apply)(struct context *context, struct record *record,
                  const struct record_change *change);
    const char *purpose;
    struct text key, value;
};

/* Ops that shared a record share the changed one, and are spelled alike at the commit. */
void change_shared_record(struct rewriter *rewriter, struct op *op, struct record_change change);
void copy_change(struct rewriter *rewriter, const struct op *op, struct op *clone);
void set_operand_type(struct rewriter *rewriter, struct op *op, size_t number, struct text type);

/* options.c */
void change_by_options(struct rewriter *rewriter, const struct op *op, struct op *target,
                       struct clone_options options);

/* attributes.c. A null entry removes the key. */
void record_set_entry(struct context *context, struct record *record, struct text key,
                      const struct named_attribute *entry);

/* An array with one for each argument or result, unless all are empty */
void set_dictionaries(struct rewriter *rewriter, struct op *op, struct text key,
                      struct text_list dictionaries);

/* arguments.c */
void log_reshaped(struct rewriter *rewriter, struct block *block);
struct argument *make_arguments(struct rewriter *rewriter, struct block *block, size_t first,
                                struct text_list types);

/* What a block's label or its op's signature must lose and gain. `list` is the text in parentheses.
 */
void patch_argument_list(struct rewriter *rewriter, const struct block *block, struct text list);
void append_added_arguments(struct document *document, struct buffer *out,
                            const struct block *block);

/* signatures.c */
struct signature *change_signature(struct rewriter *rewriter, struct op *function);

/* forms.c */
void use_generic_form(struct rewriter *rewriter, struct op *op, const char *purpose);

/* The op whose default dialect holds in the regions of `parent`. */
const struct op *default_dialect_owner(struct rewriter *rewriter, struct op *parent);

/* naming.c */
void name_new_symbol(struct rewriter *rewriter, struct op *op, struct name_pattern pattern);
void enter_nested_symbol(struct rewriter *rewriter, struct op *op);
void name_unnamed_results(struct rewriter *rewriter, struct op *op);
void hand_over_name(struct rewriter *rewriter, const struct value *from, struct value *to);
value_name value_name_for(struct rewriter *rewriter, const struct op *op,
                          struct name_pattern pattern);

/* substitution.c. Each leaves what it is given as it is, unless the op has a substitution. */
struct text substituted_text(struct rewriter *rewriter, const struct op *op, struct text text);
void substitute_record(struct rewriter *rewriter, const struct op *op, struct record *record);

/* record_texts.c: passes each text of a record through `change`, into new arrays */
void record_change_texts(struct context *context, struct record *record,
                         struct text (*change)(void *state, struct text text), void *state);

/* record_patches.c: applies the repeated patches to the changed record, and lists its texts. Fails
 * if the place of one is in doubt there. */
void patch_record(struct document *document, const struct op *op, struct op_edits *edits);

/* The steps of the commit, in order. */
void join_added_arguments(struct rewriter *rewriter);
void remove_erased_values(struct rewriter *rewriter);
void check_moved_symbols(struct rewriter *rewriter);
void turn_roots_generic(struct rewriter *rewriter);
void check_reach(struct rewriter *rewriter);
void follow_types(struct rewriter *rewriter);
void check_symbols_in_types(struct rewriter *rewriter);
void rewrite_symbol_paths(struct rewriter *rewriter);
void resolve_name_clashes(struct rewriter *rewriter);
void spell_labels(struct rewriter *rewriter);
void spell_signatures(struct rewriter *rewriter);
void spell_change(struct rewriter *rewriter, struct change change);
void spell_changes(struct rewriter *rewriter);
void respell_neighbours(struct rewriter *rewriter);
void name_shadowing_arguments(struct rewriter *rewriter);
void check_custom_forms(struct rewriter *rewriter);
void finish_generic_form(struct rewriter *rewriter, struct op *op);
void sweep_definitions(struct rewriter *rewriter);
void write_new_blobs(struct rewriter *rewriter);

#endif
