/* The values and symbols that a user names, found as the text before the edit has them. */
#ifndef CORE_CLONE_REMAPPING_H
#define CORE_CLONE_REMAPPING_H

#include "core/ir/selection.h"
#include "core/rewrite/rewriter.h"

/* Both are spelled as in MLIR: two values, two symbol paths, or two types. */
struct mapping_entry {
    struct text from, to;
};

typedef VECTOR(struct mapping_entry) mapping_vector;

struct remapping {
    struct rewriter *rewriter;
    mapping_vector entries;
    struct map entries_by_value;
    struct map named_values; /* by region and name */
    bool has_symbols;
};

/* Before the first edit. An entry without a `from` only makes its `to` known. */
struct remapping remapping_index(struct rewriter *rewriter, mapping_vector entries);

/* Fails if an entry means nothing at any selected op. */
void remapping_check(struct remapping *mapping, const match_vector *selection);

/* For a `to` of the entries. These fail if there is none in scope at `place`. */
struct value *remapping_value(struct remapping *mapping, struct text spelling,
                              const struct op *place);
struct op *remapping_symbol(struct remapping *mapping, struct text path, const struct op *place);

/* Fills the rewriter's mapping for a clone of `original` that will stand at `place`. */
void remapping_seed(struct remapping *mapping, struct op *original, const struct op *place);

/* Sets the uses in `op` itself, except in the ops within it that are in `others`. */
void remapping_apply(struct remapping *mapping, struct op *op, const struct op *place,
                     const struct map *others);

#endif
