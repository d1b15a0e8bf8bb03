/* What a rewriter's primitives leave for its commit. Only core/rewrite/ looks inside. */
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

struct log {
    /* Until the next link. */
    struct map mapping; /* values, blocks and symbols, from old to new */
    op_vector unlinked, nested_symbols;
    VECTOR(struct op_pair) symbol_users;

    /* Until the next flush: a use list changes in one pass. */
    struct map planned_targets, planned_sources;
    value_vector planned_values;
    op_vector planned_symbols;

    op_vector displaced; /* created, or away from their originals */
    op_vector erased, generic;
    VECTOR(struct block *) grown_blocks, shrunk_blocks, reshaped_blocks;
    VECTOR(struct signature *) signatures;
    struct map reshaped; /* those blocks, and the signatures by function */
    struct dependencies swept, orphaned;
    unsigned sweeps;
    text_vector new_aliases; /* their names */
    VECTOR(struct replacement) replacements;
    VECTOR(struct change) changes;
    struct map replacement_numbers, change_numbers; /* from 1 */
    value_vector grouped_values;                    /* that have come to be spelled with a `#` */
    struct map substitutions;                       /* by op */
    struct map name_patterns, next_numbers;
    struct map dialect_owners;
    size_t first_symbol_use;
    bool may_clash, prints_caches;
};

#endif
