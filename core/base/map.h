/* A hash map from a pointer and a number to a pointer. A zeroed map is empty. */
#ifndef CORE_BASE_MAP_H
#define CORE_BASE_MAP_H

#include "core/base/buckets.h"
#include "core/base/vector.h"

struct map {
    VECTOR(struct map_entry) entries;
    struct buckets buckets;
};

static inline size_t map_count(const struct map *map)
{
    return map->entries.count;
}

/* Null if the key is absent. */
void *map_get_at(const struct map *map, const void *key, size_t number);

/* The place of the key's value, null at first. Valid until the next key is added. */
void **map_place(struct context *context, struct map *map, const void *key, size_t number);

static inline void *map_get(const struct map *map, const void *key)
{
    return map_count(map) ? map_get_at(map, key, 0) : NULL;
}

static inline void map_put(struct context *context, struct map *map, const void *key, void *value)
{
    *map_place(context, map, key, 0) = value;
}

/* Uses the map as a set. True if `key` was not yet in it. */
bool map_add(struct context *context, struct map *map, const void *key);

/* These keep a number where a pointer would be. Absent keys give 0. */
size_t *map_place_size(struct context *context, struct map *map, const void *key, size_t number);
size_t map_get_size_at(const struct map *map, const void *key, size_t number);

static inline size_t map_get_size(const struct map *map, const void *key)
{
    return map_get_size_at(map, key, 0);
}

static inline void map_put_size(struct context *context, struct map *map, const void *key,
                                size_t value)
{
    *map_place_size(context, map, key, 0) = value;
}

/* Makes room for so many more keys at once. */
void map_reserve(struct context *context, struct map *map, size_t count);

/* Keeps the first `count` keys that it got. Takes time in proportion to the others. */
void map_truncate(struct map *map, size_t count);

static inline void map_clear(struct map *map)
{
    map_truncate(map, 0);
}

void map_release_entries(struct context *context, struct map *map);

/* Most maps that are released have never held anything. */
static inline void map_release(struct context *context, struct map *map)
{
    if (map->entries.items)
        map_release_entries(context, map);
}

#endif
