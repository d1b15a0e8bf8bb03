#include "core/base/map.h"

enum {
    SMALLEST_MAP = 8
};

struct map_slot {
    const void *key;
    size_t number;
    union {
        void *pointer;
        size_t size;
    } value;
};

static inline struct map_slot *find_slot(const struct map *map, const void *key, size_t number)
{
    uint64_t hash = ((uintptr_t)key + number * 0xD6E8FEB86659FD93U) * 0x9E3779B97F4A7C15U;
    size_t mask = map->slot_count - 1;
    for (size_t i = (size_t)(hash >> 32) & mask;; i = (i + 1) & mask) {
        struct map_slot *slot = &map->slots[i];
        if (!slot->key || (slot->key == key && slot->number == number))
            return slot;
    }
}

static void grow(struct context *context, struct map *map)
{
    struct map grown = {NULL, map->count, map->slot_count ? map->slot_count * 2 : SMALLEST_MAP};
    grown.slots = context_resize(context, NULL, grown.slot_count, sizeof *grown.slots);
    memset(grown.slots, 0, grown.slot_count * sizeof *grown.slots);
    for (size_t i = 0; i < map->slot_count; i++)
        if (map->slots[i].key)
            *find_slot(&grown, map->slots[i].key, map->slots[i].number) = map->slots[i];
    context_release(context, map->slots);
    *map = grown;
}

static inline struct map_slot *claim_slot(struct context *context, struct map *map, const void *key,
                                          size_t number)
{
    if (map->count * 2 >= map->slot_count)
        grow(context, map);
    struct map_slot *slot = find_slot(map, key, number);
    if (!slot->key) {
        slot->key = key;
        slot->number = number;
        map->count++;
    }
    return slot;
}

void *map_get_at(const struct map *map, const void *key, size_t number)
{
    return map->count ? find_slot(map, key, number)->value.pointer : NULL;
}

void **map_place(struct context *context, struct map *map, const void *key, size_t number)
{
    return &claim_slot(context, map, key, number)->value.pointer;
}

bool map_add(struct context *context, struct map *map, const void *key)
{
    size_t before = map->count;
    claim_slot(context, map, key, 0)->value.pointer = map;
    return map->count != before;
}

size_t *map_place_size(struct context *context, struct map *map, const void *key, size_t number)
{
    return &claim_slot(context, map, key, number)->value.size;
}

size_t map_get_size(const struct map *map, const void *key)
{
    return map->count ? find_slot(map, key, 0)->value.size : 0;
}

void map_clear(struct context *context, struct map *map)
{
    if (!map->count)
        return;
    if (map->slot_count > SMALLEST_MAP * map->count) {
        map_release(context, map);
        return;
    }
    memset(map->slots, 0, map->slot_count * sizeof *map->slots);
    map->count = 0;
}

void map_release(struct context *context, struct map *map)
{
    context_release(context, map->slots);
    *map = (struct map){0};
}
