#include "core/data/hexadecimal.h"

#include "core/base/lanes.h"

#define EVEN_LANES 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30
#define ODD_LANES 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31
#define FIRST_PAIRS 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23
#define LAST_PAIRS 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31

ALWAYS_INLINE lanes values_of(lanes digits, lane_mask *are_digits)
{
    lane_mask are_letters = lanes_in_range(digits | 0x20, 'a', 'f');
    *are_digits &= are_letters | lanes_in_range(digits, '0', '9');
    return (digits & 15) + ((lanes)are_letters & 9);
}

ALWAYS_INLINE lanes decode_lanes(const char *digits, lane_mask *are_digits)
{
    lanes first = values_of(lanes_load(digits), are_digits);
    lanes second = values_of(lanes_load(digits + LANE_COUNT), are_digits);
    return __builtin_shufflevector(first, second, EVEN_LANES) << 4 |
           __builtin_shufflevector(first, second, ODD_LANES);
}

bool hex_decode(char *bytes, const char *digits, size_t size)
{
    lane_mask are_digits = ~(lane_mask){0};
    size_t done = 0;
    for (; size - done >= LANE_COUNT; done += LANE_COUNT) {
        lanes decoded = decode_lanes(digits + 2 * done, &are_digits);
        memcpy(bytes + done, &decoded, LANE_COUNT);
    }
    char last[2 * LANE_COUNT];
    memcpy(memset(last, '0', sizeof last), digits + 2 * done, 2 * (size - done));
    lanes decoded = decode_lanes(last, &are_digits);
    memcpy(bytes + done, &decoded, size - done);
    return !lanes_bits(~are_digits);
}

ALWAYS_INLINE lanes digits_of(lanes values)
{
    return values + '0' + ((lanes)((lane_mask)values > 9) & ('A' - '9' - 1));
}

ALWAYS_INLINE void encode_lanes(char *digits, const char *bytes)
{
    lanes high = digits_of(lanes_load(bytes) >> 4);
    lanes low = digits_of(lanes_load(bytes) & 15);
    lanes first = __builtin_shufflevector(high, low, FIRST_PAIRS);
    lanes second = __builtin_shufflevector(high, low, LAST_PAIRS);
    memcpy(digits, &first, LANE_COUNT);
    memcpy(digits + LANE_COUNT, &second, LANE_COUNT);
}

void hex_encode(char *digits, const char *bytes, size_t size)
{
    size_t done = 0;
    for (; size - done >= LANE_COUNT; done += LANE_COUNT)
        encode_lanes(digits + 2 * done, bytes + done);
    char last[LANE_COUNT] = {0};
    char encoded[2 * LANE_COUNT];
    encode_lanes(encoded, memcpy(last, bytes + done, size - done));
    memcpy(digits + 2 * done, encoded, 2 * (size - done));
}

ALWAYS_INLINE lane_mask are_capital_digits(const char *digits)
{
    return lanes_in_range(lanes_load(digits), '0', '9') |
           lanes_in_range(lanes_load(digits), 'A', 'F');
}

bool hex_is_in_capitals(struct text digits)
{
    lane_mask are_digits = ~(lane_mask){0};
    for (; digits.length >= LANE_COUNT; digits = text_after(digits, LANE_COUNT))
        are_digits &= are_capital_digits(digits.start);
    char last[LANE_COUNT];
    memcpy(memset(last, '0', sizeof last), digits.start, digits.length);
    return !lanes_bits(~(are_digits & are_capital_digits(last)));
}
