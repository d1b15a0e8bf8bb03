/* The index of a hash table whose entries stand in an array, in order of arrival.
 *
 * Keys mostly come in order: ops by address, names by their last digits. The tables give such
 * neighbours neighbouring hashes, so that a pass over them runs along both arrays and does not slow
 * down once they outgrow the cache. Chains, unlike probing, do not mind the crowding. */
#ifndef CORE_BASE_BUCKETS_H
#define CORE_BASE_BUCKETS_H

#include "core/base/context.h"

/* An entry starts with this. Entries are counted from 1 here, and 0 ends a chain. */
struct chain_link {
    uint32_t hash, next;
};

/* Zeroed, it is empty. */
struct buckets {
    uint32_t *firsts;
    size_t count;
};

static inline uint64_t hash_mix(uint64_t state, uint64_t word)
{
    state = (state ^ word) * 0x9E3779B97F4A7C15U;
    return state ^ state >> 32;
}

/* There must be an entry. */
static inline uint32_t *buckets_first(const struct buckets *buckets, uint32_t hash)
{
    return &buckets->firsts[hash & (buckets->count - 1)];
}

/* Makes room for `wanted` entries, and links the `count` that there are. */
void buckets_grow(struct context *context, struct buckets *buckets, void *entries, size_t count,
                  size_t entry_size, size_t wanted);

static inline void buckets_link(struct buckets *buckets, void *entries, size_t index,
                                size_t entry_size)
{
    struct chain_link *link = (void *)((char *)entries + index * entry_size);
    uint32_t *first = buckets_first(buckets, link->hash);
    link->next = *first;
    *first = (uint32_t)index + 1;
}

/* Links the last of `count` entries, whose hash is set. Fails past 2^29 entries. */
static inline void buckets_add(struct context *context, struct buckets *buckets, void *entries,
                               size_t count, size_t entry_size)
{
    if (count * 2 > buckets->count)
        buckets_grow(context, buckets, entries, count, entry_size, count);
    else
        buckets_link(buckets, entries, count - 1, entry_size);
}

void buckets_release(struct context *context, struct buckets *buckets);

#endif
