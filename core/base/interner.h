/* Numbers distinct texts from 0 in order of arrival, and keeps a pointer for each.
 * The texts are borrowed. A zeroed interner is empty. */
#ifndef CORE_BASE_INTERNER_H
#define CORE_BASE_INTERNER_H

#include "core/base/buckets.h"
#include "core/base/vector.h"

/* The first and last bytes of a text, which overlap if need be. They hold all of a name of up to 16
 * bytes, so most names are compared without a look at their text. */
struct text_ends {
    uint64_t head, tail;
};

struct interned {
    struct chain_link link;
    struct text text;
    struct text_ends ends;
    void *data; /* the caller's; null at first */
};

struct interner {
    VECTOR(struct interned) entries;
    struct buckets buckets;
};

/* Below 2^31. */
uint32_t intern(struct context *context, struct interner *interner, struct text text);

/* The entry for `text`, added if need be. Valid until the next text is added. */
static inline struct interned *intern_entry(struct context *context, struct interner *interner,
                                            struct text text)
{
    uint32_t number = intern(context, interner, text);
    return &interner->entries.items[number];
}

/* Null if `text` was never added. */
struct interned *interner_find(const struct context *context, const struct interner *interner,
                               struct text text);

/* The pointer kept for `text`, or null. */
static inline void *interner_data(const struct context *context, const struct interner *interner,
                                  struct text text)
{
    const struct interned *entry = interner_find(context, interner, text);
    return entry ? entry->data : NULL;
}

void interner_release(struct context *context, struct interner *interner);

#endif
