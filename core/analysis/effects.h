/* What an op may do besides giving its results, and what ties it to its function. */
#ifndef CORE_ANALYSIS_EFFECTS_H
#define CORE_ANALYSIS_EFFECTS_H

#include "core/dialect/record.h"

/* Each includes those before it. */
enum effect {
    EFFECT_NONE,
    EFFECT_READ,
    EFFECT_WRITE,
};

static inline bool effects_commute(enum effect a, enum effect b)
{
    return !a || !b || (a == EFFECT_READ && b == EFFECT_READ);
}

/* With all inside it, and all that it calls. `callees` remembers the answers for those. */
enum effect op_effect(struct document *document, struct map *callees, const struct op *op);

/* Whether the memory that it gives lasts only until its function returns. */
bool op_allocates_in_frame(const struct document *document, const struct op *op);

/* Whether the function gets a copy of what some argument points to. */
bool function_copies_arguments(struct document *document, const struct op *function);

bool function_is_variadic(struct document *document, const struct op *function);

/* Whether the operand must be a valid dimension or symbol, which depends on where it is defined. */
bool use_is_affine_index(struct document *document, const struct use *use);

#endif
