/* A type conversion puts one type for another throughout some ops, and converts their data with it.
 * What it leaves verifies as far as the definitions tell; otherwise it fails. */
#ifndef CORE_CONVERT_CONVERSION_H
#define CORE_CONVERT_CONVERSION_H

#include "core/ir/selection.h"
#include "core/rewrite/rewriter.h"

struct type_pair {
    struct text from, to;
};

typedef VECTOR(struct type_pair) type_pair_vector;

struct conversion_settings {
    type_pair_vector pairs;
    bool clamps; /* a number that does not fit gets the nearest value that does */
};

struct conversion;

/* Before the first edit. In the arena. It adds pairs for the types that the selected ops, and what
 * they reach, derive from converted ones. */
struct conversion *conversion_begin(struct rewriter *rewriter,
                                    const struct conversion_settings *settings,
                                    const match_vector *selection);

/* For rewriter_substitute, which conversion_add must follow. */
struct substitution *conversion_substitution(struct conversion *conversion);
void conversion_add(struct conversion *conversion, struct op *root);

/* Whether it is one of the roots that were added, or lies in one. */
bool op_is_converted(struct conversion *conversion, struct op *op);

/* Whether the users of a symbol can tell if it is converted: by its own types, or by the memory
 * that they pass to it. */
bool conversion_changes_symbol(struct conversion *conversion, const struct op *symbol);

/* With all uses where they will be. Checks the converted ops, and mends casts and whatever else
 * their text alone cannot change. */
void conversion_finish(struct conversion *conversion);

#endif
