#include "core/base/interner.h"

enum {
    FEW = 4 /* so many entries are searched in turn, and have no buckets */
};

static inline uint64_t load(const char *bytes, size_t size)
{
    uint64_t word = 0;
    memcpy(&word, bytes, size);
    return word;
}

ALWAYS_INLINE struct text_ends ends_of(const char *bytes, size_t length)
{
    if (length >= 8)
        return (struct text_ends){load(bytes, 8), load(bytes + length - 8, 8)};
    if (length >= 4)
        return (struct text_ends){load(bytes, 4), load(bytes + length - 4, 4)};
    if (length >= 2)
        return (struct text_ends){load(bytes, 2), load(bytes + length - 2, 2)};
    return (struct text_ends){length ? load(bytes, 1) : 0, 0};
}

/* Texts that differ in their last two bytes alone are neighbours, and stay so with a suffix such as
 * the `_1` of a copy. */
ALWAYS_INLINE uint32_t hash_text(const struct context *context, struct text text)
{
    uint64_t state = context->host->heap->hash_seed + text.length;
    if (text.length < 2)
        return (uint32_t)(state + ends_of(text.start, text.length).head);
    if (text.length > 3 && text_end(text)[-2] == '_') {
        state = hash_mix(state, (unsigned char)text_end(text)[-1]);
        text.length -= 2;
    }
    size_t stem = text.length - 2;
    struct text_ends ends = ends_of(text.start, stem);
    state = hash_mix(state, ends.head);
    for (size_t i = 8; i + 8 < stem; i += 8)
        state = hash_mix(state, load(text.start + i, 8));
    const unsigned char *last = (const unsigned char *)text.start + stem;
    return (uint32_t)hash_mix(hash_mix(state, ends.tail), 0) + last[0] * 31U + last[1];
}

ALWAYS_INLINE bool is_same(const struct interned *known, struct text text)
{
    if (known->text.length != text.length)
        return false;
    struct text_ends ends = ends_of(text.start, text.length);
    uint64_t difference = (known->ends.head ^ ends.head) | (known->ends.tail ^ ends.tail);
    for (size_t i = 8; i + 8 < text.length; i += 8)
        difference |= load(known->text.start + i, 8) ^ load(text.start + i, 8);
    return !difference;
}

/* The text's number plus one, or 0. */
ALWAYS_INLINE uint32_t find(const struct context *context, const struct interner *interner,
                            struct text text)
{
    if (interner->entries.count <= FEW) {
        size_t number = interner->entries.count;
        while (number && !is_same(&interner->entries.items[number - 1], text))
            number--;
        return (uint32_t)number;
    }
    uint32_t next = *buckets_first(&interner->buckets, hash_text(context, text));
    while (next && !is_same(&interner->entries.items[next - 1], text))
        next = interner->entries.items[next - 1].link.next;
    return next;
}

NO_INLINE static uint32_t add(struct context *context, struct interner *interner, struct text text)
{
    VECTOR_PUSH(context, &interner->entries,
                (struct interned){.text = text, .ends = ends_of(text.start, text.length)});
    size_t count = interner->entries.count;
    for (size_t i = count == FEW + 1 ? 0 : count - 1; count > FEW && i < count; i++) {
        struct interned *entry = &interner->entries.items[i];
        entry->link.hash = hash_text(context, entry->text);
        buckets_add(context, &interner->buckets, interner->entries.items, i + 1, sizeof *entry);
    }
    return (uint32_t)count - 1;
}

uint32_t intern(struct context *context, struct interner *interner, struct text text)
{
    uint32_t found = find(context, interner, text);
    return found ? found - 1 : add(context, interner, text);
}

struct interned *interner_find(const struct context *context, const struct interner *interner,
                               struct text text)
{
    uint32_t found = find(context, interner, text);
    return found ? &interner->entries.items[found - 1] : NULL;
}

void interner_release(struct context *context, struct interner *interner)
{
    VECTOR_RELEASE(context, &interner->entries);
    buckets_release(context, &interner->buckets);
}
