/* Pointers kept by the number in a name such as %12, %arg3 or #loc7.
 *
 * MLIR's printer counts these names up, so an array serves them with no hashing and few cache
 * misses. A zeroed table takes no number at all. */
#ifndef CORE_SYNTAX_SERIALS_H
#define CORE_SYNTAX_SERIALS_H

#include "core/base/byte_order.h"
#include "core/base/vector.h"
#include "core/syntax/bytes.h"

enum {
    MAX_SERIAL_DIGITS = 8
};

struct serials {
    VECTOR(void *) places;
    size_t first; /* the number of the first place */
    size_t limit; /* keeps the table no larger than the text */
};

struct serials serials_for(size_t text_size);

/* The end of the digits at `digits`, or null if they are no number of this table. It reads
 * MAX_SERIAL_DIGITS bytes as one word, and may read one more. */
ALWAYS_INLINE const char *serial_read(const struct serials *serials, const char *digits,
                                      size_t *number)
{
    uint64_t word;
    memcpy(&word, digits, sizeof word);
    word = little_endian(word) ^ 0x3030303030303030U;
    uint64_t others = ((word + 0x0606060606060606U) | word) & 0xF0F0F0F0F0F0F0F0U;
    unsigned length = others ? (unsigned)__builtin_ctzll(others) / 8 : MAX_SERIAL_DIGITS;
    /* %0 and %00 are different names. */
    if (!length || (!others && byte_is(digits[length], BYTE_DIGIT)) ||
        (*digits == '0' && length > 1))
        return NULL;
    /* Each multiplication joins neighbours: into pairs of digits, then fours, then all eight. */
    word = ((word << (64 - 8 * length)) * (10 << 8 | 1) >> 8) & 0x00FF00FF00FF00FFU;
    word = (word * (100 << 16 | 1) >> 16) & 0x0000FFFF0000FFFFU;
    *number = (size_t)(word * ((uint64_t)10000 << 32 | 1) >> 32);
    return *number < serials->limit ? digits + length : NULL;
}

static inline void *serial_get(const struct serials *serials, size_t number)
{
    size_t index = number - serials->first;
    return index < serials->places.count ? serials->places.items[index] : NULL;
}

void serials_grow(struct context *context, struct serials *serials, size_t number);

/* Null at first. Valid until the next call. */
static inline void **serial_place(struct context *context, struct serials *serials, size_t number)
{
    if (number - serials->first >= serials->places.count)
        serials_grow(context, serials, number);
    return &serials->places.items[number - serials->first];
}

/* Lets a table whose places are all null start anew at the next number, as generic form needs,
 * which counts on from function to function. `text_size` bytes of work must pay for that. */
static inline void serials_restart(struct serials *serials, size_t text_size)
{
    if (serials->places.count <= text_size / sizeof(void *))
        serials->places.count = 0;
}

#endif
