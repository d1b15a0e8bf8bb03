/* Searches in matches that stand in text order. */
#ifndef CORE_EXTRACT_MATCHES_H
#define CORE_EXTRACT_MATCHES_H

#include "core/ir/selection.h"

/* How many start before `place`. */
static inline size_t count_matches_before(const match_vector *matches, const char *place)
{
    size_t low = 0;
    for (size_t high = matches->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (matches->items[middle].op->start < place)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Null if the op is not among them. */
static inline const struct match *match_of(const match_vector *matches, const struct op *op)
{
    size_t index = count_matches_before(matches, op->start);
    return index < matches->count && matches->items[index].op == op ? &matches->items[index] : NULL;
}

/* The last that lies inside `op`, or null. */
static inline struct op *last_match_in(const match_vector *matches, const struct op *op)
{
    size_t count = count_matches_before(matches, op->end);
    struct op *last = count ? matches->items[count - 1].op : NULL;
    return last && last->start > op->start ? last : NULL;
}

#endif
