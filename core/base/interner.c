#include "core/base/interner.h"

enum {
    SMALLEST_TABLE = 32,
    MAX_ENTRIES = 1 << 30,
};

struct interner_slot {
    uint32_t hash;
    uint32_t entry; /* its number plus one; 0 in a free slot */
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

static inline uint64_t mix(uint64_t state, uint64_t word)
{
    state = (state ^ word) * 0x9E3779B97F4A7C15U;
    return state ^ state >> 32;
}

ALWAYS_INLINE uint32_t hash_text(const struct context *context, struct text text,
                                 struct text_ends ends)
{
    uint64_t state = mix(context->host->heap->hash_seed + text.length, ends.head);
    for (size_t i = 8; i + 8 < text.length; i += 8)
        state = mix(state, load(text.start + i, 8));
    return (uint32_t)mix(mix(state, ends.tail), 0);
}

ALWAYS_INLINE bool is_same(const struct interned *known, struct text text, struct text_ends ends)
{
    if (known->text.length != text.length)
        return false;
    uint64_t difference = (known->ends.head ^ ends.head) | (known->ends.tail ^ ends.tail);
    for (size_t i = 8; i + 8 < text.length; i += 8)
        difference |= load(known->text.start + i, 8) ^ load(text.start + i, 8);
    return !difference;
}

ALWAYS_INLINE struct interned *find(const struct context *context, const struct interner *interner,
                                    struct text text, uint32_t *number)
{
    if (!interner->slot_count)
        return NULL;
    struct text_ends ends = ends_of(text.start, text.length);
    uint32_t hash = hash_text(context, text, ends);
    for (size_t i = hash;; i++) {
        struct interner_slot slot = interner->slots[i & (interner->slot_count - 1)];
        if (!slot.entry)
            return NULL;
        struct interned *entry = &interner->entries.items[ *number = slot.entry - 1];
        if (slot.hash == hash && is_same(entry, text, ends))
            return entry;
    }
}

static void place_slot(struct interner_slot *slots, size_t count, struct interner_slot slot)
{
    size_t i = slot.hash & (count - 1);
    while (slots[i].entry)
        i = (i + 1) & (count - 1);
    slots[i] = slot;
}

static void grow(struct context *context, struct interner *interner)
{
    if (interner->entries.count >= MAX_ENTRIES)
        fail_no_memory(context);
    size_t count = interner->slot_count ? interner->slot_count * 2 : SMALLEST_TABLE;
    struct interner_slot *slots = context_resize(context, NULL, count, sizeof *slots);
    memset(slots, 0, count * sizeof *slots);
    for (size_t i = 0; i < interner->slot_count; i++)
        if (interner->slots[i].entry)
            place_slot(slots, count, interner->slots[i]);
    context_release(context, interner->slots);
    interner->slots = slots;
    interner->slot_count = count;
}

NO_INLINE static uint32_t add(struct context *context, struct interner *interner, struct text text)
{
    if (interner->entries.count * 2 >= interner->slot_count)
        grow(context, interner);
    struct text_ends ends = ends_of(text.start, text.length);
    VECTOR_PUSH(context, &interner->entries, (struct interned){text, ends, NULL});
    struct interner_slot slot = {hash_text(context, text, ends), (uint32_t)interner->entries.count};
    place_slot(interner->slots, interner->slot_count, slot);
    return slot.entry - 1;
}

uint32_t intern(struct context *context, struct interner *interner, struct text text)
{
    uint32_t number = 0;
    return find(context, interner, text, &number) ? number : add(context, interner, text);
}

struct interned *interner_find(const struct context *context, const struct interner *interner,
                               struct text text)
{
    uint32_t number;
    return find(context, interner, text, &number);
}

void interner_release(struct context *context, struct interner *interner)
{
    context_release(context, interner->entries.items);
    context_release(context, interner->slots);
    *interner = (struct interner){0};
}
