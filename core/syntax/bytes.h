/* MLIR's classes of bytes, and the searches that cross long runs of them. */
#ifndef CORE_SYNTAX_BYTES_H
#define CORE_SYNTAX_BYTES_H

#include "core/base/lanes.h"

enum byte_class {
    BYTE_DIGIT = 1 << 0,
    BYTE_LETTER = 1 << 1,      /* and '_': starts a bare identifier */
    BYTE_IDENTIFIER = 1 << 2,  /* continues a bare identifier */
    BYTE_SUFFIX = 1 << 3,      /* continues a name after % ^ # ! */
    BYTE_PUNCTUATION = 1 << 4, /* a token by itself, whatever follows */
    BYTE_SHAPE = 1 << 5,       /* of words, numbers and lists: needs no look between brackets */
    BYTE_HEX = 1 << 6,
    BYTE_BLANK = 1 << 7,
    BYTE_WORD = BYTE_LETTER | BYTE_DIGIT,
};

extern const uint8_t byte_classes[256];

static inline bool byte_is(char byte, unsigned classes)
{
    return (byte_classes[(unsigned char)byte] & classes) != 0;
}

/* The text must end in a byte outside `classes`. */
static inline const char *bytes_skip(const char *at, unsigned classes)
{
    while (byte_is(*at, classes))
        at++;
    return at;
}

/* The first byte before `end` that is no blank or line end, or else `end`. */
static inline const char *bytes_skip_blanks(const char *at, const char *end)
{
    while (at < end && byte_is(*at, BYTE_BLANK))
        at++;
    return at;
}

/* How many of the 16 bytes at `at` are the commonest members of `class`. */
ALWAYS_INLINE size_t bytes_count_common(const char *at, enum byte_class class)
{
    lanes bytes = lanes_load(at);
    if (class == BYTE_LETTER)
        return lanes_run(lanes_in_range(bytes, 'a', 'z'));
    lane_mask members = class == BYTE_SHAPE
                            ? lanes_in_range(bytes, '+', ':') & ~lanes_equal(bytes, '/')
                            : lanes_in_range(bytes, '0', '9');
    if (class == BYTE_DIGIT)
        return lanes_run(members);
    members |= lanes_in_range(bytes, 'a', 'z');
    members |= lanes_equal(bytes, class == BYTE_SHAPE ? ' ' : '_');
    if (class == BYTE_IDENTIFIER)
        members |= lanes_equal(bytes, '.');
    return lanes_run(members);
}

ALWAYS_INLINE lane_mask bytes_string_stops(const char *at)
{
    lanes bytes = lanes_load(at);
    return lanes_in_range(bytes, '\n', '\f') | lanes_equal(bytes, '"') | lanes_equal(bytes, '\\');
}

/* Like bytes_skip for digits, letters, words, identifiers, suffixes or shapes, where LANE_COUNT
 * bytes can be read past the run. A loop over bytes mispredicts its exit for nearly every word. */
ALWAYS_INLINE const char *bytes_skip_padded(const char *at, enum byte_class class)
{
    at += bytes_count_common(at, class);
    while (__builtin_expect(byte_is(*at, class), 0))
        at += 1 + bytes_count_common(at + 1, class);
    return at;
}

/* The same where nothing past `end` can be read. */
ALWAYS_INLINE const char *bytes_skip_wide(const char *at, const char *end, enum byte_class class)
{
    for (; end - at >= LANE_COUNT; at++) {
        at += bytes_count_common(at, class);
        if (!byte_is(*at, class))
            return at;
    }
    return bytes_skip(at, class);
}

/* The first byte before `end` that is no space, or else `end`. */
static inline const char *bytes_skip_spaces(const char *at, const char *end)
{
    for (; end - at >= LANE_COUNT; at += LANE_COUNT) {
        size_t count = lanes_run(lanes_equal(lanes_load(at), ' '));
        if (count != LANE_COUNT)
            return at + count;
    }
    while (at < end && *at == ' ')
        at++;
    return at;
}

/* The first quote, backslash, LF, VT or FF before `end`, or else `end`. */
const char *bytes_find_string_stop(const char *at, const char *end);

/* The same where LANE_COUNT bytes can be read. */
static inline const char *bytes_find_string_stop_padded(const char *at, const char *end)
{
    uint64_t stops = lanes_bits(bytes_string_stops(at));
    if (stops && at + lanes_first(stops) < end)
        return at + lanes_first(stops);
    return bytes_find_string_stop(at, end);
}

#endif
