#include "core/base/map.h"

enum {
    KEY_RUN = 1 << 14,   /* bytes whose keys count as neighbours */
    NUMBER_RUN = 1 << 8, /* likewise for numbers */
    KEY_STEP = 13,       /* below the size of a value, and no divisor of the size of an op */
    FEW = 6,             /* so many entries are searched in turn, and have no buckets */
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

ALWAYS_INLINE struct map_entry *find(const struct map *map, const void *key, size_t number)
{
    if (map->entries.count <= FEW) {
        for (size_t i = map->entries.count; i--;)
            if (map->entries.items[i].key == key && map->entries.items[i].number == number)
                return &map->entries.items[i];
        return NULL;
    }
    for (uint32_t next = *buckets_first(&map->buckets, hash_key(key, number)); next;) {
        struct map_entry *entry = &map->entries.items[next - 1];
        if (entry->key == key && entry->number == number)
            return entry;
        next = entry->link.next;
    }
    return NULL;
}

NO_INLINE static struct map_entry *add(struct context *context, struct map *map, const void *key,
                                       size_t number)
{
    VECTOR_PUSH(context, &map->entries, (struct map_entry){{0, 0}, key, number, {NULL}});
    size_t count = map->entries.count;
    for (size_t i = count == FEW + 1 ? 0 : count - 1; count > FEW && i < count; i++) {
        struct map_entry *entry = &map->entries.items[i];
        entry->link.hash = hash_key(entry->key, entry->number);
        buckets_add(context, &map->buckets, map->entries.items, i + 1, sizeof *entry);
    }
    return &VECTOR_LAST(&map->entries);
}

ALWAYS_INLINE struct map_entry *claim(struct context *context, struct map *map, const void *key,
                                      size_t number)
{
    struct map_entry *entry = find(map, key, number);
    return entry ? entry : add(context, map, key, number);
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

size_t map_get_size_at(const struct map *map, const void *key, size_t number)
{
    const struct map_entry *entry = find(map, key, number);
    return entry ? entry->value.size : 0;
}

void map_reserve(struct context *context, struct map *map, size_t count)
{
    size_t wanted = map->entries.count + count;
    VECTOR_RESERVE(context, &map->entries, wanted);
    if (wanted > FEW && wanted * 2 > map->buckets.count)
        buckets_grow(context, &map->buckets, map->entries.items,
                     map->entries.count > FEW ? map->entries.count : 0, sizeof(struct map_entry),
                     wanted);
}

/* The newest entry is the first of its chain. */
void map_truncate(struct map *map, size_t count)
{
    size_t linked = count > FEW ? count : 0;
    for (size_t i = map->entries.count; map->entries.count > FEW && i-- > linked;) {
        struct chain_link link = map->entries.items[i].link;
        *buckets_first(&map->buckets, link.hash) = link.next;
    }
    map->entries.count = count;
}

void map_release_entries(struct context *context, struct map *map)
{
    VECTOR_RELEASE(context, &map->entries);
    buckets_release(context, &map->buckets);
}
