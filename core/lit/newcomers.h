/* Puts clones and moved cases into a draft, with the comments of their sources, and clear of those
 * of their neighbours. */
#ifndef CORE_LIT_NEWCOMERS_H
#define CORE_LIT_NEWCOMERS_H

#include "core/lit/edited_chunk.h"

struct placer {
    struct edited_chunk *chunk;
    const struct cases *cases;
    struct draft *draft;
    index_vector *far; /* by case: its comments that stand apart from it, as in a list of all */
};

struct placer placer_begin(struct edited_chunk *chunk, struct draft *draft);
void place_newcomer(struct placer *placer, const struct newcomer *newcomer);

/* One of its printed lines. The last gets its source's comment, which the printer leaves out. */
struct draft_line newcomer_line(const struct edited_chunk *chunk, const struct newcomer *newcomer,
                                size_t index);

/* For a case that goes: clears, in `is_kept` by line, the blank line that it would have got as a
 * newcomer. `is_at_start` says whether all cases before it in its module go, and is updated. */
void drop_spacing(const struct cases *cases, bool *is_kept, const struct test_case *item,
                  bool *is_at_start);

#endif
