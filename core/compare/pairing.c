/* Cuts a long stretch at anchors: rows with a key that occurs once on each side, as in a patience
 * diff. Each kind of key has one turn on any row, which bounds the time. */
#include "core/compare/pairing.h"

enum key_kind {
    KEY_SOURCES,      /* holds up to a change */
    KEY_EFFECTS,      /* holds from a change on */
    KEY_SURROUNDINGS, /* holds between changes */
    KEY_SHAPE,
    KEY_KIND_COUNT,
};

enum {
    SAMPLED_ABOVE = 1 << 14, /* rows; one key in SAMPLE is enough then, and fits the cache */
    SAMPLE = 16,
    SURROUNDING_ROWS = 6,
    LOSS_PER_ANCHOR = 32,
};

#define MANY_ROWS (NO_ROW - 1)

struct slot {
    uint32_t key; /* 0 if free */
    uint32_t rows[SIDE_COUNT];
};

struct key_table {
    struct slot *slots;
    size_t mask, free_count;
    enum key_kind kind;
    bool is_sampled;
};

/* 0 for a row that is left out of the sample. */
static uint32_t key_of(const struct key_table *table, const struct side *side, uint32_t index)
{
    const struct row *row = row_at(side, index);
    uint64_t key = hash_mix(table->kind, row->shape);
    if (table->kind == KEY_SOURCES || table->kind == KEY_EFFECTS)
        key = hash_mix(key, table->kind == KEY_SOURCES ? row->sources : row->effects);
    if (table->kind == KEY_SURROUNDINGS)
        for (size_t i = index; i < side->rows.count && i < index + SURROUNDING_ROWS; i++)
            key = hash_mix(key, (uint64_t)row_at(side, i)->shape << 32 | row_at(side, i)->users);
    return table->is_sampled && (key >> 32) % SAMPLE ? 0 : (uint32_t)key;
}

static struct slot *slot_of(const struct key_table *table, uint32_t key)
{
    size_t i = key & table->mask;
    while (table->slots[i].key && table->slots[i].key != key)
        i = (i + 1) & table->mask;
    return &table->slots[i];
}

static void count_keys(struct key_table *table, const struct side *side, struct row_range range,
                       size_t which)
{
    for (uint32_t i = range.first; i < range.end; i++) {
        uint32_t key = key_of(table, side, i);
        struct slot *slot = key ? slot_of(table, key) : NULL;
        if (slot && !slot->key && which == BEFORE && table->free_count) {
            *slot = (struct slot){key, {NO_ROW, NO_ROW}};
            table->free_count--;
        }
        if (slot && slot->key)
            slot->rows[which] = slot->rows[which] == NO_ROW ? i : MANY_ROWS;
    }
}

/* A row that has moved on its own would be a bad anchor. */
static bool is_anchor(const struct pairing *pairing, struct stretch stretch, uint32_t before,
                      uint32_t after)
{
    if (before >= MANY_ROWS || after >= MANY_ROWS)
        return false;
    const struct row *first = row_at(pairing->before, before);
    const struct row *second = row_at(pairing->after, after);
    bool has_next = before + 1 < stretch.before.end && after + 1 < stretch.after.end;
    return first->shape == second->shape &&
           (first->kind == ROW_UNIT || (has_next && first[1].shape == second[1].shape));
}

static anchor_vector find_anchors(struct pairing *pairing, struct stretch stretch,
                                  enum key_kind kind)
{
    struct context *context = pairing->before->context;
    size_t count = range_size(stretch.before);
    struct key_table table = {.kind = kind, .is_sampled = count > SAMPLED_ABOVE};
    size_t size = 64;
    while (size < (table.is_sampled ? 3 * count / SAMPLE : 2 * count))
        size *= 2;
    table.slots = memset(context_resize(context, NULL, size, sizeof *table.slots), 0,
                         size * sizeof *table.slots);
    table.mask = size - 1;
    table.free_count = size / 2;
    count_keys(&table, pairing->before, stretch.before, BEFORE);
    count_keys(&table, pairing->after, stretch.after, AFTER);
    anchor_vector anchors = {0};
    for (uint32_t i = stretch.before.first; i < stretch.before.end; i++) {
        uint32_t key = key_of(&table, pairing->before, i);
        const struct slot *slot = key ? slot_of(&table, key) : NULL;
        if (slot && slot->key && is_anchor(pairing, stretch, slot->rows[BEFORE], slot->rows[AFTER]))
            VECTOR_PUSH(context, &anchors, (struct anchor){i, slot->rows[AFTER], NO_ROW});
    }
    context_release(context, table.slots);
    return anchors;
}

static size_t most_pairs(struct stretch stretch)
{
    size_t before = range_size(stretch.before);
    size_t after = range_size(stretch.after);
    return before < after ? before : after;
}

/* A few hoisted constants must not keep all the rows that they have passed from pairing. */
static bool cost_too_much(struct stretch stretch, const anchor_vector *anchors)
{
    size_t left = anchors->count;
    for (size_t i = 0; i <= anchors->count; i++)
        left += most_pairs(stretch_before(stretch, anchors, i));
    size_t weight = range_size(stretch.before) > SAMPLED_ABOVE ? SAMPLE : 1;
    return most_pairs(stretch) - left > anchors->count * weight * LOSS_PER_ANCHOR;
}

/* It goes from left to right, so that definitions have their partners before their users. */
static void pair_stretch(struct pairing *pairing, struct stretch stretch, enum key_kind kind)
{
    if (pair_in_place(pairing, stretch))
        return;
    if (kind == KEY_KIND_COUNT || fits_window(stretch)) {
        pair_by_scores(pairing, stretch);
        return;
    }
    anchor_vector anchors = find_anchors(pairing, stretch, kind);
    keep_longest_chain(pairing->before->context, &anchors);
    if (cost_too_much(stretch, &anchors))
        anchors.count = 0;
    for (size_t i = 0; i <= anchors.count; i++) {
        pair_stretch(pairing, stretch_before(stretch, &anchors, i), kind + 1);
        if (i < anchors.count)
            pair(pairing, anchors.items[i].before, anchors.items[i].after);
    }
    VECTOR_RELEASE(pairing->before->context, &anchors);
}

/* Returns the number after the last. */
static uint32_t number_gaps(struct side *side, struct row_range range, uint32_t gap)
{
    for (uint32_t i = range.first; i < range.end; i++) {
        gap += row_at(side, i)->partner != NO_ROW;
        row_at(side, i)->gap = gap;
    }
    return gap + 1;
}

void pair_rows(struct pairing *pairing, struct stretch stretch)
{
    pair_stretch(pairing, stretch, KEY_SOURCES);
    number_gaps(pairing->before, stretch.before, pairing->gap_count);
    pairing->gap_count = number_gaps(pairing->after, stretch.after, pairing->gap_count);
}
