/* The one way to change IR: a few primitives, which log what they touch, and one commit, which
 * checks that log and settles the text. Each primitive is complete in itself, and they may come in
 * any order. A primitive or the commit may fail, and the document is then of no further use.
 * Everything lives in the document's context.
 *
 * Text addresses serve as the identity, order and containment of what was parsed, so a document is
 * edited once: for more edits, print it and parse again. */
#ifndef CORE_REWRITE_REWRITER_H
#define CORE_REWRITE_REWRITER_H

#include "core/base/sink.h"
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

/* Refuses whatever could make the text fail to parse. After it the root can be printed. */
struct commit_report rewriter_commit(struct rewriter *rewriter);

/* Names. In a pattern, {name} is `name`, and {n} the first number from `number` on that gives a
 * free name. Any other name that is taken is refused. A zeroed pattern is absent. */

struct name_pattern {
    struct text text, name;
    size_t number;
    bool gives_way; /* a symbol gets a suffix instead of that refusal */
};

/* The references follow. */
void rewriter_rename_symbol(struct rewriter *rewriter, struct op *op, struct name_pattern pattern);

/* All results become one group. Without a pattern, each group gets a fresh name like its own. */
void rewriter_rename_results(struct rewriter *rewriter, struct op *op, struct name_pattern pattern);

/* Names a new argument as nearly like `model` as the scopes allow, instead of by a number. */
void rewriter_name_like(struct rewriter *rewriter, struct value *argument,
                        const struct value *model);

/* Placing */

/* It is small enough for registers, since one is passed for each clone. */
struct insertion_point {
    union {
        struct op *op;
        struct block *empty_block;
    } at;
    enum {
        POINT_BEFORE,
        POINT_AFTER,
        POINT_INSIDE,
    } side;
};

static inline struct insertion_point point_before(struct op *op)
{
    return (struct insertion_point){{op}, POINT_BEFORE};
}

static inline struct insertion_point point_after(struct op *op)
{
    return (struct insertion_point){{op}, POINT_AFTER};
}

static inline struct insertion_point point_at_end(struct block *block)
{
    return block->last ? point_after(block->last)
                       : (struct insertion_point){{.empty_block = block}, POINT_INSIDE};
}

/* Null in an empty block. */
static inline struct op *point_op(struct insertion_point point)
{
    return point.side == POINT_INSIDE ? NULL : point.at.op;
}

static inline struct block *point_block(struct insertion_point point)
{
    return point.side == POINT_INSIDE ? point.at.empty_block : point.at.op->parent;
}

/* The op takes its trailing comment along. */
void rewriter_move(struct rewriter *rewriter, struct op *op, struct insertion_point point);

/* The commit refuses this if a result or a symbol is still used. */
void rewriter_erase(struct rewriter *rewriter, struct op *op);

/* MLIR's replaceOp: `values`, one for each result, take over the uses, and the op is erased. A
 * value that is new also takes the result's name, so that the users' text stays. */
void rewriter_replace_op(struct rewriter *rewriter, struct op *op, struct value *const *values);

/* `comments` is OP_WITH_COMMENT, OP_WITH_COMMENTS_ABOVE or both. They go along with a clone or a
 * moved op. With an erased op those above go too, and the one after it stays on its line. What is
 * inserted before an op goes above its own. */
void rewriter_attach_comments(struct op *op, unsigned comments);

/* One op or several, with any regions, as MLIR text. The values that it defines are renamed if they
 * would clash. */
struct fragment {
    struct text text; /* is indented to suit its place, unless it starts with a line end */

    /* Its free values, which the text calls `%$0`, `%$1`, ... */
    struct value *const *operands;
    size_t operand_count;

    /* For text that starts at an op's name. Equal neighbours form a group; null for a fresh one. */
    size_t result_count;
    const value_name *result_names;

    struct name_pattern symbol; /* of the last op, in place of the name in the text */
    bool is_shell;              /* the ops in its regions only mark blocks, and are left out */
    bool is_generic;            /* whatever the text's form */

    /* If not null, the text is one op without regions or a location that uses each operand once, in
     * order. Its parse is kept here, and later calls need no text. The op gets the results of the
     * op that it is put before, and must replace that, which the operands reach. */
    const struct op **model;
    struct text callee; /* with a model: the name in place of its leading symbol, if any */
    bool keeps_ends;    /* with a model: the results and the location are spelled as the old op has
                           them */
};

/* Returns the last op. A successor outside the fragment has no block yet. */
struct op *rewriter_create(struct rewriter *rewriter, const struct fragment *fragment,
                           struct insertion_point point);

/* Cloning */

/* MLIR's CloneOptions. */
struct clone_options {
    bool clones_regions, clones_operands;
    bool has_result_types;
    struct text_list result_types;
};

#define CLONE_ALL ((struct clone_options){.clones_regions = true, .clones_operands = true})

/* MLIR's IRMapping: values, blocks and symbols, from old to new. Zeroed, it is empty. An entry also
 * holds for the clones that were made under the mapping before it was added, so forward references
 * and cycles need no special case. */
struct mapping {
    struct map entries;
    struct map awaited;  /* by value or symbol: the uses of it in those clones */
    op_vector unscanned; /* the clones whose uses of symbols that lacks */
};

/* Whether a value that takes over uses is known to have the type that they expect. If not, the
 * commit compares the two, and the users' types follow. */
enum typing {
    TYPES_AGREE,
    TYPES_MAY_DIFFER,
};

void rewriter_map_value(struct rewriter *rewriter, struct mapping *mapping, struct value *from,
                        struct value *to, enum typing typing);

/* The op's symbol, and its results too if `to` is a clone of it. */
void rewriter_map_op(struct rewriter *rewriter, struct mapping *mapping, const struct op *from,
                     struct op *to);

static inline struct value *mapping_lookup(const struct mapping *mapping, struct value *value)
{
    struct value *mapped = map_get(&mapping->entries, value);
    return mapped ? mapped : value;
}

void mapping_clear(struct mapping *mapping);
void mapping_release(struct context *context, struct mapping *mapping);

struct cloning {
    struct clone_options options;
    struct mapping *mapping; /* may be null */

    /* Without it, a symbol keeps its name in a new file, and otherwise gets a suffix. */
    struct name_pattern symbol;

    enum {
        CLONE_CONTENTS,
        CLONE_BLOCKS,      /* the regions, blocks and arguments, but none of the ops in them */
        CLONE_ENTRY_BLOCK, /* the same for a function's entry block alone */
    } depth;
};

/* Operation::clone. The clone has its original's value names, and stays out of the mapping. */
struct op *rewriter_clone(struct rewriter *rewriter, const struct op *op,
                          struct insertion_point point, const struct cloning *cloning);

/* Blocks. A label, with its `^`, gets a suffix if it is taken. */

/* `op` and all after it go to a new block, which takes time for each of them. */
struct block *rewriter_split_block(struct rewriter *rewriter, struct op *op, struct text label,
                                   struct text_list types);

/* An empty copy, between the two parts of a split block. It enters the mapping with its arguments,
 * for the clones that are made afterwards, and must get an op. */
struct block *rewriter_clone_block(struct rewriter *rewriter, const struct block *block,
                                   struct block *previous, struct mapping *mapping);

/* With its ops. It is no entry block, and no branch may lead to it by the time of the commit. */
void rewriter_erase_block(struct rewriter *rewriter, struct block *block);

/* `index` counts in the text. */
void rewriter_set_successor(struct op *op, size_t index, struct block *block);

/* Arguments, results and signatures. They keep their numbers until the commit. Branches, calls and
 * terminators are the caller's business. */

/* Returns the first of a function's new last arguments. */
struct argument *rewriter_add_arguments(struct rewriter *rewriter, struct op *function,
                                        struct text_list types);

/* A result or an argument. A function's signature follows, and an argument that is written
 * `%a = %b` takes that operand along. The commit refuses this if the value is still used, or if the
 * text hides it. */
void rewriter_erase_value(struct rewriter *rewriter, struct value *value);

struct signature_change {
    bool has_results;
    struct text_list results;
    const uint32_t *origins; /* of each result's attributes, or NO_INDEX; may be null */

    /* For a function without a body. */
    const bool *erased_inputs;
    size_t input_count;
};

void rewriter_change_signature(struct rewriter *rewriter, struct op *function,
                               struct signature_change change);

/* Uses */

struct user_filter {
    bool (*accepts)(struct user_filter *filter, struct op *user);
};

/* `filter` may be null, for all users. With a null `to`, any use that would move is refused. */
void rewriter_replace_uses(struct rewriter *rewriter, struct value *from, struct value *to,
                           enum typing typing, struct user_filter *filter);
void rewriter_replace_symbol_uses(struct rewriter *rewriter, struct op *from, struct op *to,
                                  struct user_filter *filter);

/* Either the first two or the last two. */
struct use_change {
    struct use *use;
    struct value *value;
    struct symbol_use *symbol_use;
    struct op *symbol;
};

typedef VECTOR(struct use_change) use_change_vector;

/* All take effect together, so that values can be swapped. It passes over each old value's uses. */
void rewriter_set_uses(struct rewriter *rewriter, const use_change_vector *changes,
                       enum typing typing);

/* Records. Each fails, here or at the commit, if the op's text hides too much. */

/* Gives an op what a clone under `options` would have. With another number of results it is another
 * op, which is returned. */
struct op *rewriter_apply_options(struct rewriter *rewriter, struct op *op,
                                  struct clone_options options);

/* Its type goes too, and the sizes of its group follow. */
void rewriter_erase_operand(struct rewriter *rewriter, struct use *use);
void rewriter_set_op_name(struct rewriter *rewriter, struct op *op, struct text name);

/* `key` is decoded. No text for `value` gives a unit attribute. */
void rewriter_set_attribute(struct rewriter *rewriter, struct op *op, struct text key,
                            struct text value);
void rewriter_remove_attribute(struct rewriter *rewriter, struct op *op, struct text key);
void rewriter_set_visibility(struct rewriter *rewriter, struct op *op, struct text visibility);

enum form {
    FORM_GENERIC,
    FORM_GENERIC_THROUGHOUT, /* all that is in it at the commit too, as MLIR would print it */
    FORM_CUSTOM,             /* the commit refuses generic form, whose body would be the old one */
    FORM_QUALIFIED,          /* no name in it relies on a default dialect from outside */
};

/* `purpose` completes "cannot ..." in a refusal. */
void rewriter_set_form(struct rewriter *rewriter, struct op *op, enum form form,
                       const char *purpose);

/* Text */

/* For a part of the op's own text that holds no value and no symbol: elements, an alias or the
 * location. With the document's root for the op, it is a part of an alias's definition. */
void rewriter_replace_text(struct rewriter *rewriter, struct op *op, struct text original,
                           struct text replacement);

/* The same for elements, or for a resource's value, whose new text is made only as it is printed.
 */
void rewriter_replace_data(struct rewriter *rewriter, struct op *op, struct text original,
                           const struct deferred *replacement);

/* Gives the decoded key of a new blob, which is `stem` if that is free. */
struct text rewriter_define_blob(struct rewriter *rewriter, struct text stem,
                                 const struct deferred *value);

/* Gives the name, which starts with `stem`, of a new location alias at the end of the file. */
struct text rewriter_define_alias(struct rewriter *rewriter, struct text stem, struct text value);

enum {
    SWEEP_LOCATIONS = 1 << 0, /* their aliases, for text that will be printed without them */
    SWEEP_ALL = 1 << 1,
    SWEEP_NAMED_BLOBS = 1 << 2, /* those that `text` leads to go even if they are named */
};

/* These kinds of aliases and resources, and those that `text` leads to, go at the commit if nothing
 * then names them. `text` may be absent. */
void rewriter_sweep(struct rewriter *rewriter, unsigned kinds, struct text text);

/* Substitution */

/* Where a substitution is asked. */
struct substitution_site {
    const struct op *op; /* the one that the text is for */
    struct text text;    /* all that is being searched */
    struct text lexeme;
    struct text key;  /* decoded, if the text is an attribute's value in the op's record */
    bool is_own_text; /* of the op, and not a part of its record */
    bool is_implied;  /* a body or a terminator that the op's own text leaves out */
    bool is_alias;    /* the value of an alias, which other ops may use too */

    bool is_particular; /* to be set if an op of the same spelling must be asked about too */

    /* In an op's own text, this may be set for a match that is passed over, and then replaces it.
     * It must last as long as the document. */
    const struct deferred *deferred;
};

struct substitution {
    /* Asked at each word and number outside strings, with the text from there on. For a match it
     * sets `text` to that, and returns the replacement, or `text` itself to have it passed over.
     * Otherwise it returns no text. */
    struct text (*replace)(struct substitution *substitution, struct substitution_site *site,
                           struct text *text);
    const char *first_place; /* aliases defined before it hold no match; may be null */
    struct map aliases;      /* the rewriter's; zeroed at first */
};

/* Applies it to the text and records of `root` and all in it, each at most once. An alias that it
 * would change gets a changed copy. `substitution` must last until the commit. */
void rewriter_substitute(struct rewriter *rewriter, struct op *root,
                         struct substitution *substitution);

/* The type that a value has now; no text if it is hidden. */
struct text rewriter_type_of(struct rewriter *rewriter, const struct value *value);

#endif
