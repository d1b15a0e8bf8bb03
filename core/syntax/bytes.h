/* MLIR's classes of bytes, and the searches that cross long runs of them. */
#ifndef CORE_SYNTAX_BYTES_H
#define CORE_SYNTAX_BYTES_H

#include "core/base/text.h"

#include <stdint.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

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

enum {
    BYTES_WIDTH = 16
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

#ifdef __SSE2__
/* There is only a signed comparison, so the range is first moved to the top. */
static inline __m128i bytes_in_range(__m128i bytes, char low, char high)
{
    return _mm_cmpgt_epi8(_mm_add_epi8(bytes, _mm_set1_epi8((char)(127 - high))),
                          _mm_set1_epi8((char)(126 - (high - low))));
}

static inline __m128i bytes_equal(__m128i bytes, char byte)
{
    return _mm_cmpeq_epi8(bytes, _mm_set1_epi8(byte));
}

/* How many of the 16 bytes at `at` are the commonest members of `class`. */
ALWAYS_INLINE size_t bytes_count_common(const char *at, enum byte_class class)
{
    __m128i bytes = _mm_loadu_si128((const void *)at);
    __m128i members = class == BYTE_SHAPE ? _mm_andnot_si128(bytes_equal(bytes, '/'),
                                                             bytes_in_range(bytes, '+', ':'))
                                          : bytes_in_range(bytes, '0', '9');
    members = _mm_or_si128(members, bytes_in_range(bytes, 'a', 'z'));
    members = _mm_or_si128(members, bytes_equal(bytes, class == BYTE_SHAPE ? ' ' : '_'));
    if (class == BYTE_IDENTIFIER)
        members = _mm_or_si128(members, bytes_equal(bytes, '.'));
    return (unsigned)__builtin_ctz(~(unsigned)_mm_movemask_epi8(members));
}

static inline unsigned bytes_string_stops(const char *at)
{
    __m128i bytes = _mm_loadu_si128((const void *)at);
    return (unsigned)_mm_movemask_epi8(
        _mm_or_si128(bytes_in_range(bytes, '\n', '\f'),
                     _mm_or_si128(bytes_equal(bytes, '"'), bytes_equal(bytes, '\\'))));
}
#endif

/* Like bytes_skip for BYTE_WORD, BYTE_IDENTIFIER, BYTE_SUFFIX or BYTE_SHAPE, where BYTES_WIDTH
 * bytes can be read past the run. A loop over bytes mispredicts its exit for nearly every word. */
ALWAYS_INLINE const char *bytes_skip_padded(const char *at, enum byte_class class)
{
#ifdef __SSE2__
    at += bytes_count_common(at, class);
    while (__builtin_expect(byte_is(*at, class), 0))
        at += 1 + bytes_count_common(at + 1, class);
    return at;
#else
    return bytes_skip(at, class);
#endif
}

/* The same where nothing past `end` can be read. */
ALWAYS_INLINE const char *bytes_skip_wide(const char *at, const char *end, enum byte_class class)
{
#ifdef __SSE2__
    for (; end - at >= BYTES_WIDTH; at++) {
        at += bytes_count_common(at, class);
        if (!byte_is(*at, class))
            return at;
    }
#else
    (void)end;
#endif
    return bytes_skip(at, class);
}

/* The first byte before `end` that is no space, or else `end`. */
static inline const char *bytes_skip_spaces(const char *at, const char *end)
{
#ifdef __SSE2__
    for (; end - at >= BYTES_WIDTH; at += BYTES_WIDTH) {
        __m128i spaces = bytes_equal(_mm_loadu_si128((const void *)at), ' ');
        unsigned count = (unsigned)__builtin_ctz(~(unsigned)_mm_movemask_epi8(spaces));
        if (count != BYTES_WIDTH)
            return at + count;
    }
#endif
    while (at < end && *at == ' ')
        at++;
    return at;
}

/* The first quote, backslash, LF, VT or FF before `end`, or else `end`. */
const char *bytes_find_string_stop(const char *at, const char *end);

/* The same where BYTES_WIDTH bytes can be read. */
static inline const char *bytes_find_string_stop_padded(const char *at, const char *end)
{
#ifdef __SSE2__
    unsigned stops = bytes_string_stops(at);
    if (stops && at + __builtin_ctz(stops) < end)
        return at + __builtin_ctz(stops);
#endif
    return bytes_find_string_stop(at, end);
}

/* The same without vector instructions. */
const char *bytes_find_string_stop_portably(const char *at, const char *end);

#endif
