/* Anchors are pairs of rows, or of chunks, that are sure enough to cut two lists at. */
#ifndef CORE_COMPARE_ANCHORS_H
#define CORE_COMPARE_ANCHORS_H

#include "core/compare/rows.h"

/* Rows of both sides that are to be paired with each other. */
struct stretch {
    struct row_range before, after;
};

static inline size_t range_size(struct row_range range)
{
    return range.end - range.first;
}

struct anchor {
    uint32_t before, after;
    uint32_t previous; /* in the longest chain that ends here */
};

typedef VECTOR(struct anchor) anchor_vector;

/* Of anchors in the order of the first side, keeps the longest chain that is in order on both. */
void keep_longest_chain(struct context *context, anchor_vector *anchors);

/* What lies before an anchor, or after the last one. */
struct stretch stretch_before(struct stretch whole, const anchor_vector *anchors, size_t index);

#endif
