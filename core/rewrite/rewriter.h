/* The one way to change IR: a few primitives, which log what they touch, and one commit, which
 * checks that log and settles the text. A primitive or the commit may fail, and the document is
 * then of no further use. Everything lives in the document's context.
 *
 * Text addresses serve as the identity, order and containment of what was parsed, so a document is
 * edited once: for more edits, print it and parse again. */
#ifndef CORE_REWRITE_REWRITER_H
#define CORE_REWRITE_REWRITER_H

#include "core/rewrite/log.h"

struct rewriter {
    struct context *context;
    struct document *document;
    struct op *root; /* what is to be printed */
    struct log log;
};

struct rewriter rewriter_begin(struct document *document);

/* For a new file, whose root is empty at first. The document's own ops must not be changed, and
 * any number of files can be made from it. */
struct rewriter rewriter_begin_file(struct document *document);

/* Before the first primitive, for edits that rename, move or erase symbols, or move their users. */
void rewriter_track_symbol_uses(struct rewriter *rewriter);

/* Refuses whatever could make the text fail to parse. After it the root can be printed. */
void rewriter_commit(struct rewriter *rewriter);

/* Placing: placement.c */

struct insertion_point {
    struct block *block;
    struct op *op; /* null for the end of the block */
    bool is_before;
};

static inline struct insertion_point point_before(struct op *op)
{
    return (struct insertion_point){op->parent, op, true};
}

static inline struct insertion_point point_after(struct op *op)
{
    return (struct insertion_point){op->parent, op, false};
}

static inline struct insertion_point point_at_end(struct block *block)
{
    return (struct insertion_point){block, block->last, false};
}

/* For a detached clone. If it is a symbol, it must then be named. */
void rewriter_insert(struct rewriter *rewriter, struct op *clone, const struct op *original,
                     struct insertion_point point);

/* The op takes its trailing comment along. If it is a symbol, it must then be named. */
void rewriter_move(struct rewriter *rewriter, struct op *op, struct insertion_point point);

/* Its results and symbols must be unused by the time of the commit. */
void rewriter_erase(struct rewriter *rewriter, struct op *op);

struct new_op {
    struct text text; /* from the name on; `%$0`, `%$1`, ... are the operands */
    struct value *const *operands;
    size_t operand_count, result_count;
    const value_name *result_names; /* equal neighbours form a group; null for a fresh one */
    bool is_generic;                /* whatever the text's form */
};

/* Its regions are left without ops. If it is a symbol, it must then be named. */
struct op *rewriter_create(struct rewriter *rewriter, struct new_op new_op,
                           struct insertion_point point);

/* `comments` is OP_WITH_COMMENT, OP_WITH_COMMENTS_ABOVE or both. They go along with a clone or a
 * moved op. With an erased op those above go too, and the one after it stays on its line. What is
 * inserted before an op goes above its own. */
void rewriter_attach_comments(struct op *op, unsigned comments);

/* Blocks: branches.c and arguments.c. A label, with its `^`, gets a suffix if it is taken. The
 * arguments of a new block must be named. */

/* `op` and all after it go to a new block, which takes time for each of them. */
struct block *rewriter_split_block(struct rewriter *rewriter, struct op *op, struct text label,
                                   struct text_list types);

/* Between the two parts of a split block. It must get an op. */
struct block *rewriter_create_block(struct rewriter *rewriter, struct block *previous,
                                    struct text label, struct text_list types);

/* `index` counts in the text. */
void rewriter_set_successor(struct op *op, size_t index, struct block *block);

/* Of a labelled block, or of a function, whose signature follows. It keeps its number until the
 * commit, and must be unused by then. Branches and calls are the caller's business. */
void rewriter_erase_argument(struct rewriter *rewriter, struct value *argument);

/* Removals: removals.c. What goes must be unused, and a failure means that the text hides it. */

/* With its ops. It is no entry block, and no branch may lead to it by the time of the commit. */
void rewriter_erase_block(struct rewriter *rewriter, struct block *block);

/* For an op that has one; see op_empty_else. */
void rewriter_erase_empty_else(struct rewriter *rewriter, struct op *op);

/* `is_erased` has an entry for each result. The others take lower numbers, and move in memory. */
void rewriter_erase_results(struct rewriter *rewriter, struct op *op, const bool *is_erased);

/* Each is written `%a = %b` for the op's first region, and takes that operand along. */
void rewriter_erase_header_arguments(struct rewriter *rewriter, struct op *op,
                                     const value_vector *arguments);

/* Those of all its arguments and results. The signature must not change otherwise. */
void rewriter_erase_signature_attributes(struct rewriter *rewriter, struct op *function);

/* Signatures: signatures.c */

/* Returns the first of the new last arguments, which must be named. The others move in memory, so
 * all clones must be linked. */
struct argument *rewriter_add_arguments(struct rewriter *rewriter, struct op *function,
                                        struct text_list types);

/* For a function without a body. Calls are the caller's business. */
void rewriter_erase_inputs(struct rewriter *rewriter, struct op *declaration, const bool *is_erased,
                           size_t count);

/* `origins` gives for each result the old one whose attributes it keeps, or NO_INDEX; it may be
 * null. */
void rewriter_set_function_results(struct rewriter *rewriter, struct op *function,
                                   struct text_list types, const uint32_t *origins);

/* Cloning: cloner.c. It takes two passes, so that forward references and cycles need no special
 * case: clones are made and entered in the mapping, and then linked through it. */

/* MLIR's CloneOptions. */
struct clone_options {
    bool clones_regions, clones_operands;
    bool has_result_types;
    struct text_list result_types;
};

#define CLONE_ALL ((struct clone_options){.clones_regions = true, .clones_operands = true})

/* A detached clone, with its original's names. Its results are not yet in the mapping. A function's
 * inside is linked at once, or stays lazy, so mapping a value in it afterwards changes nothing. */
struct op *rewriter_clone(struct rewriter *rewriter, const struct op *op,
                          struct clone_options options);

/* A clone with the op's regions, blocks and block arguments, but none of the ops in them. */
struct op *rewriter_clone_shell(struct rewriter *rewriter, const struct op *op);

/* The same for a function, with its entry block alone. It maps nothing, so a whole clone of the
 * function may await the same link. */
struct op *rewriter_clone_entry(struct rewriter *rewriter, const struct op *function);

/* Whether a value that takes over uses is known to have the type that they expect. If not, the
 * commit compares the two, and the users' types follow. */
enum typing {
    TYPES_AGREE,
    TYPES_MAY_DIFFER,
};

void rewriter_map_op(struct rewriter *rewriter, const struct op *op, struct op *clone);
void rewriter_map_value(struct rewriter *rewriter, const struct value *from, struct value *to,
                        enum typing typing);
void rewriter_map_block(struct rewriter *rewriter, const struct block *from, struct block *to);
void rewriter_map_symbol(struct rewriter *rewriter, const struct op *from, struct op *to);

/* What a use of `value` in a clone will be linked to. */
struct value *rewriter_mapped_value(const struct rewriter *rewriter, struct value *value);

/* Sets the references of the clones made since the last call, which must all be inserted, and
 * empties the mapping. What it does not hold stays as it is. */
void rewriter_link(struct rewriter *rewriter);

/* Uses: uses.c */

struct user_filter {
    bool (*accepts)(struct user_filter *filter, struct op *user);
};

/* `filter` may be null, for all users. With a null `to`, any use that would move is refused. */
void rewriter_replace_uses(struct rewriter *rewriter, struct value *from, struct value *to,
                           enum typing typing, struct user_filter *filter);
void rewriter_replace_symbol_uses(struct rewriter *rewriter, struct op *from, struct op *to,
                                  struct user_filter *filter);

/* These take effect together, at the next flush or the commit, so that values can be swapped. */
void rewriter_set_use(struct rewriter *rewriter, struct use *use, struct value *to,
                      enum typing typing);
void rewriter_set_symbol_use(struct rewriter *rewriter, struct symbol_use *use, struct op *to);
void rewriter_flush(struct rewriter *rewriter);

/* Records: changes.c and attributes.c. Each fails, here or at the commit, if the op's text hides
 * too much. */

/* Gives an op what a clone under `options` would have. With another number of results it is another
 * op, which is returned. */
struct op *rewriter_apply_options(struct rewriter *rewriter, struct op *op,
                                  struct clone_options options);

/* Its type goes too, and the sizes of its group follow. */
void rewriter_erase_operand(struct rewriter *rewriter, struct use *use);
void rewriter_set_name(struct rewriter *rewriter, struct op *op, struct text name);

/* `key` is decoded. No text for `value` gives a unit attribute. The uses of symbols follow only
 * in an op that is linked. */
void rewriter_set_attribute(struct rewriter *rewriter, struct op *op, struct text key,
                            struct text value);
void rewriter_remove_attribute(struct rewriter *rewriter, struct op *op, struct text key);
void rewriter_set_visibility(struct rewriter *rewriter, struct op *op, struct text visibility);

/* Replaces the elements of an attribute, `dense<...>` or the like, in the op's own text. */
void rewriter_replace_elements(struct rewriter *rewriter, struct op *op, struct text elements,
                               struct text replacement);

/* For an op that has one. `location` is a whole `loc(...)`. */
void rewriter_set_location(struct rewriter *rewriter, struct op *op, struct text location);

/* Gives the name, which starts with `stem`, of a new location alias at the end of the file. */
struct text rewriter_define_alias(struct rewriter *rewriter, struct text stem, struct text value);

/* Aliases and resources: sweep.c. What is swept goes at the commit, if nothing then names it. */

enum {
    SWEEP_LOCATIONS = 1 << 0, /* their aliases, for text that will be printed without them */
    SWEEP_ALL = 1 << 1,
};

void rewriter_sweep(struct rewriter *rewriter, unsigned sweeps);

void rewriter_sweep_resource(struct rewriter *rewriter, struct text key);

/* Those that the op names now. */
void rewriter_sweep_after(struct rewriter *rewriter, const struct op *op);

/* Writes the values of this set of aliases where ops name them, and sweeps them. None is a
 * location, and no op has been edited. */
void rewriter_expand_aliases(struct rewriter *rewriter, const struct map *aliases);

/* For the whole document. What the old value named is swept. */
void rewriter_set_alias(struct rewriter *rewriter, struct alias *alias, struct text value);

/* Forms: forms.c */

void rewriter_use_generic_form(struct rewriter *rewriter, struct op *op, const char *purpose);

/* For `root` and all in it, as MLIR would print them. No op may be added there afterwards. */
void rewriter_use_generic_form_throughout(struct rewriter *rewriter, struct op *root);

/* Spells out the dialect of the names that rely on a default from outside `op`. */
void rewriter_qualify_names(struct rewriter *rewriter, struct op *op);

/* Names: naming.c. In a pattern, {name} is `name`, and {n} the first number from `number` on that
 * gives a free name. Any other name that is taken is refused. */

struct name_pattern {
    struct text text, name;
    size_t number;
};

/* For an inserted op. */
void rewriter_name_symbol(struct rewriter *rewriter, struct op *op, struct text name);
struct text rewriter_symbol_name_for(struct rewriter *rewriter, const struct op *op,
                                     struct name_pattern pattern);

/* All results become one group. */
void rewriter_name_results(struct rewriter *rewriter, struct op *op, struct name_pattern pattern);
void rewriter_name_unnamed_results(struct rewriter *rewriter, struct op *op);

/* For those that have names. */
void rewriter_name_results_afresh(struct rewriter *rewriter, struct op *op);

/* From a value that goes to the new one in its place, unless either is in a group. */
void rewriter_hand_over_name(struct rewriter *rewriter, const struct value *from, struct value *to);

/* As near to the name of `model`, which may be null, as the scopes allow. */
void rewriter_name_argument(struct rewriter *rewriter, struct value *argument,
                            const struct value *model);

/* renumbering.c: %arg0, %0 and ^bb1 throughout. Beside it only symbols may be renamed. */
void rewriter_renumber(struct rewriter *rewriter);

/* Substitution: substitution.c */

struct substitution {
    /* Asked at each word and number outside strings, with the text from there on. For a match it
     * shortens `text` to that, and returns the replacement, or `text` itself to have it passed
     * over. Otherwise it returns no text. */
    struct text (*replace)(struct substitution *substitution, struct text *text);
    const char *first_place; /* aliases defined before it hold no match; may be null */
    const struct op *op;     /* the one that the text is for */
    struct map aliases;      /* the rewriter's; zeroed at first */
};

/* Applies it to the text and records of `root` and all in it, each at most once. An alias that it
 * would change gets a changed twin. `substitution` must last until the commit. */
void rewriter_substitute(struct rewriter *rewriter, struct op *root,
                         struct substitution *substitution);

bool rewriter_has_substituted(const struct rewriter *rewriter, const struct op *op);

/* `text` itself if nothing changes. */
struct text substitution_apply(struct rewriter *rewriter, struct substitution *substitution,
                               struct text text);

/* The type that a value has now; no text if it is hidden. */
struct text rewriter_type_of(struct rewriter *rewriter, const struct value *value);

#endif
