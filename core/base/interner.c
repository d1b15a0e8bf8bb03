#include "core/base/interner.h"

struct interner_slot {
    uint32_t hash;
    uint32_t entry; /* its number plus one; 0 in a free slot */
};

static inline uint64_t mix(uint64_t state, uint64_t word)
{
    state = (state ^ word) * 0x9E3779B97F4A7C15U;
    return state ^ state >> 32;
}

static inline uint64_t load(const char *bytes, size_t size)
{
    uint64_t word = 0;
    memcpy(&word, bytes, size);
    return word;
}

/* Reads the tail as overlapping words, so that no length needs a loop over bytes. */
ALWAYS_INLINE uint32_t hash_text(const struct context *context, struct text text)
{
    const char *bytes = text.start;
    size_t length = text.length;
    uint64_t state = context->host->heap->hash_seed + length;
    if (length >= 8) {
        for (size_t i = 0; i + 8 < length; i += 8)
            state = mix(state, load(bytes + i, 8));
        state = mix(state, load(bytes + length - 8, 8));
    } else if (length >= 4) {
        state = mix(state, load(bytes, 4) << 32 | load(bytes + length - 4, 4));
    } else if (length) {
        state = mix(state, load(bytes, 1) << 24 | load(bytes + length / 2, 1) << 16 |
                               load(bytes + length - 1, 1) << 8);
    }
    return (uint32_t)mix(state, 0);
}

/* Names are short, and calling memcmp would cost more than comparing them. */
static inline bool is_same(struct text a, struct text b)
{
    size_t length = a.length;
    if (length != b.length || length < 4 || length > 16)
        return text_equal(a, b);
    if (length < 8)
        return load(a.start, 4) == load(b.start, 4) &&
               load(a.start + length - 4, 4) == load(b.start + length - 4, 4);
    return load(a.start, 8) == load(b.start, 8) &&
           load(a.start + length - 8, 8) == load(b.start + length - 8, 8);
}

ALWAYS_INLINE struct interner_slot *find_slot(const struct interner *interner, struct text text,
                                              uint32_t hash)
{
    size_t mask = interner->slot_count - 1;
    for (size_t i = hash & mask;; i = (i + 1) & mask) {
        struct interner_slot *slot = &interner->slots[i];
        if (!slot->entry ||
            (slot->hash == hash && is_same(interner->entries.items[slot->entry - 1].text, text)))
            return slot;
    }
}

NO_INLINE void interner_reserve(struct context *context, struct interner *interner, size_t more)
{
    size_t wanted = interner->entries.count + more;
    if (wanted * 2 <= interner->slot_count)
        return;
    if (wanted > 1U << 30)
        fail_no_memory(context);
    VECTOR_RESERVE(context, &interner->entries, wanted);
    size_t count = 32;
    while (count < wanted * 2)
        count *= 2;
    struct interner_slot *slots = context_resize(context, NULL, count, sizeof *slots);
    memset(slots, 0, count * sizeof *slots);
    for (size_t old = 0; old < interner->slot_count; old++) {
        if (!interner->slots[old].entry)
            continue;
        size_t i = interner->slots[old].hash & (count - 1);
        while (slots[i].entry)
            i = (i + 1) & (count - 1);
        slots[i] = interner->slots[old];
    }
    context_release(context, interner->slots);
    interner->slots = slots;
    interner->slot_count = count;
}

uint32_t intern(struct context *context, struct interner *interner, struct text text)
{
    if (interner->entries.count * 2 >= interner->slot_count)
        interner_reserve(context, interner, 1);
    uint32_t hash = hash_text(context, text);
    struct interner_slot *slot = find_slot(interner, text, hash);
    if (!slot->entry) {
        VECTOR_PUSH(context, &interner->entries, (struct interned){.text = text});
        *slot = (struct interner_slot){hash, (uint32_t)interner->entries.count};
    }
    return slot->entry - 1;
}

void interner_prefetch(const struct context *context, const struct interner *interner,
                       struct text text)
{
    if (interner->slot_count)
        __builtin_prefetch(&interner->slots[hash_text(context, text) & (interner->slot_count - 1)]);
}

struct interned *interner_find(const struct context *context, const struct interner *interner,
                               struct text text)
{
    if (!interner->slot_count)
        return NULL;
    const struct interner_slot *slot = find_slot(interner, text, hash_text(context, text));
    return slot->entry ? &interner->entries.items[slot->entry - 1] : NULL;
}

void interner_release(struct context *context, struct interner *interner)
{
    context_release(context, interner->entries.items);
    context_release(context, interner->slots);
    *interner = (struct interner){0};
}
