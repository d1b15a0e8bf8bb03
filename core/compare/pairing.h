/* Pairs the rows of two sides, in order. A poor pairing makes the diff longer and hides nothing,
 * since every pair is checked afterwards. */
#ifndef CORE_COMPARE_PAIRING_H
#define CORE_COMPARE_PAIRING_H

#include "core/compare/anchors.h"

/* Set the first two and zero the rest. */
struct pairing {
    struct side *before, *after;
    uint32_t gap_count;
    VECTOR(struct cell) cells;
};

/* Sets `partner` or `gap` in each row, in time nearly linear. Partners have one shape, or are both
 * units. If the sides are the same, each row gets the one in its own place. */
void pair_rows(struct pairing *pairing, struct stretch stretch);

/* Whether an operand or successor differs, as far as the pairs made so far tell. The rows have one
 * shape. */
bool rows_conflict(const struct pairing *pairing, const struct row *before,
                   const struct row *after);

/* Between pairing.c, which cuts long stretches at anchors, and scoring.c, which weighs the rest. */

enum {
    WINDOW = 128 /* rows of each side that are weighed at once */
};

static inline bool fits_window(struct stretch stretch)
{
    return (uint64_t)range_size(stretch.before) * range_size(stretch.after) <=
           (uint64_t)WINDOW * WINDOW;
}

static inline void pair(struct pairing *pairing, uint32_t before, uint32_t after)
{
    row_at(pairing->before, before)->partner = after;
    row_at(pairing->after, after)->partner = before;
}

/* Pairs all rows with those in their own places, or else none. */
bool pair_in_place(struct pairing *pairing, struct stretch stretch);
void pair_by_scores(struct pairing *pairing, struct stretch stretch);

#endif
