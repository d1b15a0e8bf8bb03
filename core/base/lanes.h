/* Sixteen bytes at a time. The compiler turns the operators into SSE2 or NEON; only reading a mask
 * needs the processor's own instructions. */
#ifndef CORE_BASE_LANES_H
#define CORE_BASE_LANES_H

#include "core/base/text.h"

#include <stdint.h>

enum {
    LANE_COUNT = 16
};

typedef uint8_t lanes __attribute__((vector_size(LANE_COUNT)));

/* What a comparison gives: each lane is all ones or all zeros. */
typedef int8_t lane_mask __attribute__((vector_size(LANE_COUNT)));

ALWAYS_INLINE lanes lanes_load(const char *at)
{
    lanes bytes;
    memcpy(&bytes, at, sizeof bytes);
    return bytes;
}

ALWAYS_INLINE lane_mask lanes_equal(lanes bytes, char byte)
{
    return (lane_mask)(bytes == (uint8_t)byte);
}

/* SSE2 has only a signed comparison, so the range is first moved to the top. */
ALWAYS_INLINE lane_mask lanes_in_range(lanes bytes, char low, char high)
{
    return (lane_mask)((lane_mask)(bytes + (uint8_t)(127 - high)) > (int8_t)(126 - (high - low)));
}

/* lanes_bits packs a mask into BITS_PER_LANE bits for each lane, the first lane lowest. */
#if defined(__SSE2__)
#include <emmintrin.h>
#define BITS_PER_LANE 1

ALWAYS_INLINE uint64_t lanes_bits(lane_mask mask)
{
    return (unsigned)_mm_movemask_epi8((__m128i)mask);
}
#elif defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN)
#include <arm_neon.h>
#define BITS_PER_LANE 4

ALWAYS_INLINE uint64_t lanes_bits(lane_mask mask)
{
    return vget_lane_u64(vreinterpret_u64_u8(vshrn_n_u16((uint16x8_t)mask, 4)), 0);
}
#else
#define BITS_PER_LANE 1

ALWAYS_INLINE uint64_t lanes_bits(lane_mask mask)
{
    uint64_t bits = 0;
    for (int lane = 0; lane < LANE_COUNT; lane++)
        bits |= (uint64_t)(mask[lane] & 1) << lane;
    return bits;
}
#endif

/* Whether `text` has one of a few bytes, which are given as a literal. */
ALWAYS_INLINE bool text_has_any(struct text text, const char *bytes)
{
    lane_mask found = {0};
    char padded[LANE_COUNT] = {0};
    if (text.length < LANE_COUNT)
        text = (struct text){text.length ? memcpy(padded, text.start, text.length) : padded,
                             LANE_COUNT};
    for (size_t at = 0; at < text.length && !lanes_bits(found); at += LANE_COUNT) {
        lanes next = lanes_load(text.start +
                                (text.length - at < LANE_COUNT ? text.length - LANE_COUNT : at));
#pragma GCC unroll 8
        for (size_t i = 0; i < strlen(bytes); i++)
            found |= lanes_equal(next, bytes[i]);
    }
    return lanes_bits(found) != 0;
}

/* The first lane that is set. One must be. */
ALWAYS_INLINE size_t lanes_first(uint64_t bits)
{
    return (unsigned)__builtin_ctzll(bits) / BITS_PER_LANE;
}

/* The last `count` lanes, as if they were the first. There must be one. */
ALWAYS_INLINE uint64_t lanes_last(uint64_t bits, size_t count)
{
    return bits >> (LANE_COUNT - count) * BITS_PER_LANE;
}

/* One must be set. */
ALWAYS_INLINE uint64_t lanes_without_first(uint64_t bits)
{
    return bits ^ (bits & -bits) * ((1U << BITS_PER_LANE) - 1);
}

/* How many lanes are set before the first that is not. */
ALWAYS_INLINE size_t lanes_run(lane_mask mask)
{
    uint64_t others = ~lanes_bits(mask);
    return others ? lanes_first(others) : LANE_COUNT;
}

#endif
