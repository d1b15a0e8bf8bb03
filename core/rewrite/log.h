/* What a rewriter's primitives leave for its commit, and what that reports. Only core/rewrite/
 * looks inside the log. */
#ifndef CORE_REWRITE_LOG_H
#define CORE_REWRITE_LOG_H

#include "core/dialect/record.h"
#include "core/ir/op_references.h"
#include "core/ir/symbol_uses.h"
#include "core/ir/value.h"

struct op_pair {
    const struct op *original;
    struct op *clone;
};

/* A value that has taken over uses, and how its type compares with the one they had. */
struct replacement {
    struct value *value;
    enum {
        TYPE_SAME,
        TYPE_HIDDEN,
        TYPE_DIFFERENT,
    } type;
};

/* An op with a changed record. */
struct change {
    struct op *op;
    const char *purpose; /* of the latest change, for a refusal */
};

struct renaming {
    struct op *symbol;
    struct text old_name;
};

/* What an edit did to the ops that were parsed, in the order in which it did so. An op stands for
 * all that is inside it. The vectors live in the document's context. */
struct commit_report {
    VECTOR(struct renaming) renamed;
    op_vector moved, erased;
};

/* The new last arguments of a block, which join the others at the commit. */
struct addition {
    struct argument *arguments;
    size_t count;
};

struct log {
    struct commit_report report;

    /* Within one clone. */
    struct map own_mapping;
    op_vector unlinked, nested_symbols;
    VECTOR(struct op_pair) symbol_users;

    VECTOR(struct addition) additions;
    struct map added_counts; /* by block */
    value_vector erased_values, new_arguments;
    op_vector erased_symbols;
    op_vector generic_roots;
    op_vector displaced; /* created, or away from their originals */
    op_vector generic;
    VECTOR(struct block *) grown_blocks, reshaped_blocks;
    op_vector gaps; /* the erased ops, and the stand-ins for those that have gone elsewhere */
    VECTOR(struct signature *) signatures;
    struct map reshaped; /* those blocks, and the signatures by function */
    struct dependencies swept, orphaned, dropped;
    unsigned sweeps;
    text_vector pieces;                      /* scratch */
    text_vector new_aliases;                 /* their names */
    VECTOR(struct replacement) replacements; /* but those of the same type */
    VECTOR(struct change) changes, custom_forms;
    struct interner new_blobs;         /* their values by their keys */
    struct map replacement_numbers;    /* from 1 */
    struct map transitions;            /* by shared record */
    value_vector grouped_values;       /* that have come to be spelled with a `#` */
    struct substitution *substitution; /* the first, which most ops have */
    struct map substitutions;          /* by op, where it is another */
    struct map repeated_patches;       /* by prototype and substitution */
    struct map name_patterns, next_numbers;
    struct map dialect_owners;
    struct buffer text; /* scratch */
    bool has_moved_uses, may_clash, prints_caches;
};

#endif
