#include "core/base/buckets.h"

enum {
    FEWEST_BUCKETS = 16,
    MAX_ENTRIES = 1 << 30,
};

void buckets_add(struct context *context, struct buckets *buckets, void *entries, size_t count,
                 size_t entry_size)
{
    size_t unlinked = count - 1;
    if (count > MAX_ENTRIES)
        fail_no_memory(context);
    if (count * 2 > buckets->count) {
        size_t grown = buckets->count ? buckets->count * 4 : FEWEST_BUCKETS;
        uint32_t *firsts = context_resize(context, NULL, grown, sizeof *firsts);
        buckets_release(context, buckets);
        *buckets = (struct buckets){memset(firsts, 0, grown * sizeof *firsts), grown};
        unlinked = 0;
    }
    for (size_t i = unlinked; i < count; i++) {
        struct chain_link *link = (void *)((char *)entries + i * entry_size);
        uint32_t *first = buckets_first(buckets, link->hash);
        link->next = *first;
        *first = (uint32_t)i + 1;
    }
}

void buckets_release(struct context *context, struct buckets *buckets)
{
    context_release(context, buckets->firsts);
    *buckets = (struct buckets){0};
}
