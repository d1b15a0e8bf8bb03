#include "core/syntax/serials.h"

enum {
    SMALLEST_LIMIT = 1 << 10,
    LARGEST_LIMIT = 100000000, /* MAX_SERIAL_DIGITS */
};

struct serials serials_for(size_t text_size)
{
    size_t limit = SMALLEST_LIMIT + text_size / sizeof(void *);
    return (struct serials){.limit = limit < LARGEST_LIMIT ? limit : LARGEST_LIMIT};
}

/* It at least doubles, since every place has to move. */
static void grow_down(struct context *context, struct serials *serials, size_t number)
{
    size_t count = serials->places.count;
    size_t first = number > count ? number - count : 0;
    size_t added = serials->first - first;
    VECTOR_RESERVE(context, &serials->places, count + added);
    memmove(serials->places.items + added, serials->places.items, count * sizeof(void *));
    memset(serials->places.items, 0, added * sizeof(void *));
    serials->places.count += added;
    serials->first = first;
}

void serials_grow(struct context *context, struct serials *serials, size_t number)
{
    if (!serials->places.count)
        serials->first = number;
    if (number < serials->first) {
        grow_down(context, serials, number);
        return;
    }
    size_t index = number - serials->first;
    size_t count = index + 16 + index / 64; /* numbers mostly come in order */
    VECTOR_RESERVE(context, &serials->places, count);
    memset(serials->places.items + serials->places.count, 0,
           (count - serials->places.count) * sizeof(void *));
    serials->places.count = count;
}
