#include "core/base/buckets.h"

enum {
    FEWEST_BUCKETS = 64,
    MAX_ENTRIES = 1 << 29,
};

void buckets_grow(struct context *context, struct buckets *buckets, void *entries, size_t count,
                  size_t entry_size, size_t wanted)
{
    if (wanted >= MAX_ENTRIES)
        fail_no_memory(context);
    size_t grown = buckets->count ? buckets->count * 4 : FEWEST_BUCKETS;
    while (grown < wanted * 2)
        grown *= 2;
    uint32_t *firsts = context_resize(context, NULL, grown, sizeof *firsts);
    buckets_release(context, buckets);
    *buckets = (struct buckets){memset(firsts, 0, grown * sizeof *firsts), grown};
    for (size_t i = 0; i < count; i++)
        buckets_link(buckets, entries, i, entry_size);
}

void buckets_release(struct context *context, struct buckets *buckets)
{
    context_release(context, buckets->firsts);
    *buckets = (struct buckets){0};
}
