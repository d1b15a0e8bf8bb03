/* Pointers kept by the number in a name such as %12, %arg3 or #loc7.
 *
 * MLIR's printer counts these names up, so an array serves them with no hashing and few cache
 * misses. A zeroed table takes no number at all. */
#ifndef CORE_SYNTAX_SERIALS_H
#define CORE_SYNTAX_SERIALS_H

#include "core/base/vector.h"
#include "core/syntax/bytes.h"

enum {
    MAX_SERIAL_DIGITS = 9,
    MAX_SERIAL_LIMIT = 1 << 30,
};

struct serials {
    VECTOR(void *) places;
    size_t limit; /* keeps the table no larger than the text */
};

struct serials serials_for(size_t text_size);

/* The end of the digits at `digits`, or null if they are no number of this table. */
ALWAYS_INLINE const char *serial_read(const struct serials *serials, const char *digits,
                                      size_t *number)
{
    const char *at = digits;
    size_t sum = 0;
    for (size_t digit; (digit = (size_t)(unsigned char)*at - '0') < 10; at++)
        sum = sum * 10 + digit;
    *number = sum;
    /* %0 and %00 are different names. */
    size_t longest = *digits == '0' ? 1 : MAX_SERIAL_DIGITS;
    return (size_t)(at - digits) - 1 < longest && sum < serials->limit ? at : NULL;
}

static inline void *serial_get(const struct serials *serials, size_t number)
{
    return number < serials->places.count ? serials->places.items[number] : NULL;
}

void serials_grow(struct context *context, struct serials *serials, size_t number);

/* Null at first. Valid until the next call. */
static inline void **serial_place(struct context *context, struct serials *serials, size_t number)
{
    if (number >= serials->places.count)
        serials_grow(context, serials, number);
    return &serials->places.items[number];
}

#endif
