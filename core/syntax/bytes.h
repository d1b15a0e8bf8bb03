/* MLIR's classes of bytes, and the searches that cross long runs of them. */
#ifndef CORE_SYNTAX_BYTES_H
#define CORE_SYNTAX_BYTES_H

#include <stdbool.h>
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
    BYTE_SHAPE = 1 << 5,       /* stands between the brackets of a plain shaped type */
    BYTE_HEX = 1 << 6,
    BYTE_BLANK = 1 << 7,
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
static inline __m128i bytes_in_range(__m128i bytes, char low, char high)
{
    __m128i offsets = _mm_sub_epi8(bytes, _mm_set1_epi8(low));
    return _mm_cmpeq_epi8(_mm_min_epu8(offsets, _mm_set1_epi8((char)(high - low))), offsets);
}

static inline __m128i bytes_either(__m128i bytes, char a, char b)
{
    return _mm_or_si128(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(a)),
                        _mm_cmpeq_epi8(bytes, _mm_set1_epi8(b)));
}

/* A bit for each of 16 bytes that is a letter, a digit or one of `others`. */
static inline unsigned bytes_mask(__m128i bytes, __m128i others)
{
    __m128i letters = bytes_in_range(_mm_or_si128(bytes, _mm_set1_epi8(0x20)), 'a', 'z');
    return (unsigned)_mm_movemask_epi8(
        _mm_or_si128(_mm_or_si128(letters, bytes_in_range(bytes, '0', '9')), others));
}
#endif

/* Like bytes_skip for BYTE_IDENTIFIER or BYTE_SHAPE, but 16 bytes at a time where they lie before
 * `end`. A loop over bytes mispredicts its exit for nearly every word. */
static inline const char *bytes_skip_wide(const char *at, const char *end, enum byte_class class)
{
#ifdef __SSE2__
    for (; end - at >= 16; at += 16) {
        __m128i bytes = _mm_loadu_si128((const void *)at);
        /* The rarer members of each class are left to the loop below. */
        __m128i others = class == BYTE_IDENTIFIER ? bytes_either(bytes, '.', '_')
                                                  : bytes_either(bytes, ',', ' ');
        unsigned stops = ~bytes_mask(bytes, others) & 0xFFFF;
        if (stops)
            return bytes_skip(at + __builtin_ctz(stops), class);
    }
#else
    (void)end;
#endif
    return bytes_skip(at, class);
}

/* The first quote, backslash, LF, VT or FF before `end`, or else `end`. */
const char *bytes_find_string_stop(const char *at, const char *end);

/* The same without vector instructions. */
const char *bytes_find_string_stop_portably(const char *at, const char *end);

#endif
