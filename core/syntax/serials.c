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

void serials_grow(struct context *context, struct serials *serials, size_t number)
{
    size_t count = number + 16 + number / 64; /* numbers mostly come in order */
    VECTOR_RESERVE(context, &serials->places, count);
    memset(serials->places.items + serials->places.count, 0,
           (count - serials->places.count) * sizeof(void *));
    serials->places.count = count;
}
