#include "core/base/map.h"

enum {
    KEY_RUN = 1 << 14,   /* bytes whose keys count as neighbours */
    NUMBER_RUN = 1 << 8, /* likewise for numbers */
    KEY_STEP = 13,       /* below the size of a value, and no divisor of the size of an op */
};

struct map_entry {
    struct chain_link link;
    const void *key;
    size_t number;
    union {
        void *pointer;
        size_t size;
    } value;
};

static inline uint32_t hash_key(const void *key, size_t number)
{
    uintptr_t address = (uintptr_t)key;
    uint64_t run = hash_mix(hash_mix(0, address / KEY_RUN), number / NUMBER_RUN);
    return (uint32_t)(run + (uint32_t)(address % KEY_RUN) / KEY_STEP + number % NUMBER_RUN);
}

static inline struct map_entry *find(const struct map *map, const void *key, size_t number)
{
    uint32_t next = map->entries.count ? *buckets_first(&map->buckets, hash_key(key, number)) : 0;
    while (next) {
        struct map_entry *entry = &map->entries.items[next - 1];
        if (entry->key == key && entry->number == number)
            return entry;
        next = entry->link.next;
    }
    return NULL;
}

static struct map_entry *claim(struct context *context, struct map *map, const void *key,
                               size_t number)
{
    struct map_entry *entry = find(map, key, number);
    if (entry)
        return entry;
    VECTOR_PUSH(context, &map->entries,
                (struct map_entry){{hash_key(key, number), 0}, key, number, {NULL}});
    buckets_add(context, &map->buckets, map->entries.items, map->entries.count, sizeof *entry);
    return &VECTOR_LAST(&map->entries);
}

void *map_get_at(const struct map *map, const void *key, size_t number)
{
    const struct map_entry *entry = find(map, key, number);
    return entry ? entry->value.pointer : NULL;
}

void **map_place(struct context *context, struct map *map, const void *key, size_t number)
{
    return &claim(context, map, key, number)->value.pointer;
}

bool map_add(struct context *context, struct map *map, const void *key)
{
    size_t before = map->entries.count;
    claim(context, map, key, 0)->value.pointer = map;
    return map->entries.count != before;
}

size_t *map_place_size(struct context *context, struct map *map, const void *key, size_t number)
{
    return &claim(context, map, key, number)->value.size;
}

size_t map_get_size(const struct map *map, const void *key)
{
    const struct map_entry *entry = find(map, key, 0);
    return entry ? entry->value.size : 0;
}

void map_clear(struct map *map)
{
    while (map->entries.count)
        *buckets_first(&map->buckets, VECTOR_POP(&map->entries).link.hash) = 0;
}

void map_release(struct context *context, struct map *map)
{
    VECTOR_RELEASE(context, &map->entries);
    buckets_release(context, &map->buckets);
}
