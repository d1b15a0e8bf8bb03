/* The entries that a user puts into a clone's mapping by their names, which are found as the text
 * before the edit has them. */
#ifndef CORE_CLONE_SEEDS_H
#define CORE_CLONE_SEEDS_H

#include "core/ir/selection.h"
#include "core/rewrite/rewriter.h"

/* Both are spelled as in MLIR: two values, two symbol paths, or two types. */
struct mapping_entry {
    struct text from, to;
};

typedef VECTOR(struct mapping_entry) mapping_vector;

struct seeds {
    struct rewriter *rewriter;
    mapping_vector entries;
    struct map entries_by_value;
    struct map named_values; /* by region and name */
    bool has_symbols;
};

/* Before the first edit. An entry without a `from` only makes its `to` known. */
struct seeds seeds_index(struct rewriter *rewriter, mapping_vector entries);

/* Fails if an entry means nothing at any selected op. */
void seeds_check(struct seeds *seeds, const match_vector *selection);

/* For a `to` of the entries. These fail if there is none in scope at `place`. */
struct value *seeds_value(struct seeds *seeds, struct text spelling, const struct op *place);
struct op *seeds_symbol(struct seeds *seeds, struct text path, const struct op *place);

/* For a clone of `original` that will stand at `place`. */
void seeds_fill(struct seeds *seeds, struct mapping *mapping, struct op *original,
                const struct op *place);

/* Appends the changes to `op` itself, except to the ops within it that are in `others`. */
void seeds_find_changes(struct seeds *seeds, struct op *op, const struct op *place,
                        const struct map *others, use_change_vector *changes);

#endif
