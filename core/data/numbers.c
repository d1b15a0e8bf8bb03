#include "core/data/numbers.h"

static const struct {
    const char *name;
    struct number_type type;
} float_types[] = {
    {"f64", {NUMBER_FLOAT, SIGNED, 64, 52, 1023, SPECIALS_IEEE}},
    {"f32", {NUMBER_FLOAT, SIGNED, 32, 23, 127, SPECIALS_IEEE}},
    {"f16", {NUMBER_FLOAT, SIGNED, 16, 10, 15, SPECIALS_IEEE}},
    {"bf16", {NUMBER_FLOAT, SIGNED, 16, 7, 127, SPECIALS_IEEE}},
    {"tf32", {NUMBER_FLOAT, SIGNED, 19, 10, 127, SPECIALS_IEEE}},
    {"f80", {NUMBER_FLOAT, SIGNED, 80, 63, 16383, SPECIALS_IEEE}},
    {"f128", {NUMBER_FLOAT, SIGNED, 128, 112, 16383, SPECIALS_IEEE}},
    {"f8E5M2", {NUMBER_FLOAT, SIGNED, 8, 2, 15, SPECIALS_IEEE}},
    {"f8E4M3", {NUMBER_FLOAT, SIGNED, 8, 3, 7, SPECIALS_IEEE}},
    {"f8E3M4", {NUMBER_FLOAT, SIGNED, 8, 4, 3, SPECIALS_IEEE}},
    {"f8E4M3FN", {NUMBER_FLOAT, SIGNED, 8, 3, 7, SPECIALS_ALL_ONES}},
    {"f8E5M2FNUZ", {NUMBER_FLOAT, SIGNED, 8, 2, 16, SPECIALS_NEGATIVE_ZERO}},
    {"f8E4M3FNUZ", {NUMBER_FLOAT, SIGNED, 8, 3, 8, SPECIALS_NEGATIVE_ZERO}},
    {"f8E4M3B11FNUZ", {NUMBER_FLOAT, SIGNED, 8, 3, 11, SPECIALS_NEGATIVE_ZERO}},
    {"f8E8M0FNU", {NUMBER_FLOAT, UNSIGNED, 8, 0, 127, SPECIALS_ALL_ONES}},
    {"f6E2M3FN", {NUMBER_FLOAT, SIGNED, 6, 3, 1, SPECIALS_NONE}},
    {"f6E3M2FN", {NUMBER_FLOAT, SIGNED, 6, 2, 3, SPECIALS_NONE}},
    {"f4E2M1FN", {NUMBER_FLOAT, SIGNED, 4, 1, 1, SPECIALS_NONE}},
};

#define DOUBLE_TYPE (float_types[0].type)

struct number_type number_type_of(struct text type)
{
    struct number_type integer = {.kind = NUMBER_INTEGER};
    if (text_is(type, "index"))
        return (struct number_type){NUMBER_INDEX, SIGNED, .width = 64};
    if (text_starts_with(type, TEXT("si")) || text_starts_with(type, TEXT("ui"))) {
        integer.signedness = *type.start == 's' ? SIGNED : UNSIGNED;
        type = text_after(type, 1);
    }
    size_t width;
    if (text_starts_with(type, TEXT("i")) && text_to_size(text_after(type, 1), &width) &&
        width < 1 << 24) {
        integer.width = (unsigned)width;
        return integer;
    }
    for (size_t i = 0;
         type.length && text_has(TEXT("fbt"), *type.start) && i < COUNT_OF(float_types); i++)
        if (text_is(type, float_types[i].name))
            return float_types[i].type;
    return (struct number_type){.kind = NUMBER_NONE};
}

void append_number_type(struct buffer *out, struct number_type type)
{
    static const char *const prefixes[] = {[SIGNLESS] = "i", [SIGNED] = "si", [UNSIGNED] = "ui"};
    for (size_t i = 0; i < COUNT_OF(float_types); i++)
        if (number_types_equal(type, float_types[i].type))
            buffer_string(out, float_types[i].name);
    if (type.kind == NUMBER_INDEX)
        buffer_string(out, "index");
    if (type.kind == NUMBER_INTEGER) {
        buffer_string(out, prefixes[type.signedness]);
        buffer_number(out, type.width);
    }
}

static int bit_length(number_bits bits)
{
    uint64_t high = (uint64_t)(bits >> 64);
    if (high)
        return 128 - __builtin_clzll(high);
    return bits ? 64 - __builtin_clzll((uint64_t)bits) : 0;
}

/* Integers */

static bool has_sign(struct number_type type)
{
    return type.width > MAX_NUMBER_WIDTH ||
           (type.signedness != UNSIGNED && type.width && !is_boolean(type));
}

static number_bits largest_integer(struct number_type type)
{
    return low_bits(type.width) >> has_sign(type);
}

static enum fit pack_integer(struct number_type type, struct number number, number_bits *bits)
{
    number_bits limit = largest_integer(type);
    number_bits magnitude = number.significand;
    if (number.is_negative)
        limit = has_sign(type) && type.signedness != UNSIGNED ? limit + 1 : 0;
    *bits = 0;
    if (number.class == NUMBER_NAN ||
        (number.exponent < 0 && magnitude & low_bits((unsigned)-number.exponent)))
        return FIT_IMPOSSIBLE;
    bool is_huge = number.class == NUMBER_INFINITE ||
                   (magnitude && bit_length(magnitude) + number.exponent > MAX_NUMBER_WIDTH);
    if (magnitude && !is_huge)
        magnitude =
            number.exponent < 0 ? magnitude >> -number.exponent : magnitude << number.exponent;
    bool overflows = is_huge || magnitude > limit;
    magnitude = overflows ? limit : magnitude;
    *bits = (number.is_negative ? -magnitude : magnitude) & low_bits(type.width);
    return overflows ? FIT_OVERFLOWS : FIT_OK;
}

/* Floats. A magnitude is the exponent and the mantissa together, which count up with the value.
 * It lacks the leading bit that f80 stores. The unsigned type has neither zero nor subnormals. */

static bool stores_leading_bit(struct number_type type)
{
    return type.width == 80;
}

static number_bits all_ones(struct number_type type)
{
    return low_bits(type.width - (type.signedness == SIGNED) - stores_leading_bit(type));
}

static number_bits largest_magnitude(struct number_type type)
{
    if (type.specials == SPECIALS_IEEE)
        return all_ones(type) - low_bits(type.mantissa_width) - 1;
    return all_ones(type) - (type.specials == SPECIALS_ALL_ONES);
}

static number_bits float_of(struct number_type type, bool is_negative, number_bits magnitude)
{
    if (stores_leading_bit(type))
        magnitude = magnitude >> 63 << 64 | (number_bits)(magnitude >> 63 != 0) << 63 |
                    (magnitude & low_bits(63));
    return magnitude | (number_bits)(is_negative && type.signedness == SIGNED) << (type.width - 1);
}

static struct number unpack_float(struct number_type type, number_bits bits)
{
    unsigned width = type.mantissa_width;
    struct number number = {.is_negative = type.signedness == SIGNED && bits >> (type.width - 1)};
    number_bits mantissa = bits & low_bits(width);
    number_bits magnitude =
        (bits >> (width + stores_leading_bit(type)) << width | mantissa) & all_ones(type);
    if (magnitude > largest_magnitude(type) ||
        (type.specials == SPECIALS_NEGATIVE_ZERO && number.is_negative && !magnitude)) {
        bool is_ieee = type.specials == SPECIALS_IEEE;
        number.class = is_ieee && !mantissa ? NUMBER_INFINITE : NUMBER_NAN;
        number.significand = is_ieee ? mantissa << (MAX_NUMBER_WIDTH - width) : 0;
        return number;
    }
    int exponent = (int)(magnitude >> width);
    bool is_normal = exponent || type.signedness == UNSIGNED;
    number.significand = mantissa | (number_bits)is_normal << width;
    number.exponent = exponent + !is_normal - type.bias - (int)width;
    return number;
}

/* NumPy's types keep the top of the payload, and those of ml_dtypes do not. */
static number_bits nan_of(struct number_type type, struct number number)
{
    if (type.specials == SPECIALS_NEGATIVE_ZERO)
        return float_of(type, true, 0);
    if (type.specials != SPECIALS_IEEE)
        return float_of(type, number.is_negative, all_ones(type));
    unsigned width = type.mantissa_width;
    number_bits payload = width >= 10 ? number.significand >> (MAX_NUMBER_WIDTH - width) : 0;
    return float_of(type, number.is_negative,
                    largest_magnitude(type) + 1 +
                        (payload ? payload : (number_bits)1 << (width - 1)));
}

static number_bits shift_to_nearest_even(number_bits bits, int shift)
{
    if (shift <= 0 || shift >= MAX_NUMBER_WIDTH)
        return shift <= 0 ? bits << -shift : 0;
    number_bits rest = bits & low_bits((unsigned)shift);
    number_bits half = (number_bits)1 << (shift - 1);
    bits >>= shift;
    return bits + (rest > half || (rest == half && bits & 1));
}

/* As if the type had a zero and subnormals, and no end. The leading bit adds to the exponent. */
static number_bits rounded_magnitude(struct number_type type, struct number number)
{
    int least = (type.signedness == SIGNED) - type.bias;
    int exponent = bit_length(number.significand) - 1 + number.exponent;
    if (!number.significand)
        return 0;
    exponent = exponent < least ? least : exponent;
    return ((number_bits)(exponent - least) << type.mantissa_width) +
           shift_to_nearest_even(number.significand,
                                 exponent - (int)type.mantissa_width - number.exponent);
}

static enum fit pack_float(struct number_type type, struct number number, number_bits *bits)
{
    number_bits largest = largest_magnitude(type);
    if (number.class == NUMBER_NAN) {
        *bits = nan_of(type, number);
        return type.specials == SPECIALS_NONE ? FIT_IMPOSSIBLE : FIT_OK;
    }
    if (number.class == NUMBER_INFINITE && type.specials == SPECIALS_IEEE) {
        *bits = float_of(type, number.is_negative, largest + 1);
        return FIT_OK;
    }
    number_bits magnitude =
        number.class == NUMBER_INFINITE ? largest + 2 : rounded_magnitude(type, number);
    if (type.signedness == UNSIGNED && (number.is_negative || !magnitude--)) {
        *bits = 0;
        return FIT_OVERFLOWS;
    }
    bool is_negative = number.is_negative && (magnitude || type.specials != SPECIALS_NEGATIVE_ZERO);
    *bits = float_of(type, is_negative, magnitude > largest ? largest : magnitude);
    if (magnitude > largest)
        return FIT_OVERFLOWS;
    return !magnitude && number.significand && type.signedness == SIGNED ? FIT_VANISHES : FIT_OK;
}

struct number number_unpack(struct number_type type, number_bits bits)
{
    if (type.kind == NUMBER_FLOAT)
        return unpack_float(type, bits);
    bool is_negative = bits > largest_integer(type);
    return (struct number){NUMBER_FINITE, is_negative, 0,
                           is_negative ? -bits & low_bits(type.width) : bits};
}

enum fit number_pack(struct number_type type, struct number number, number_bits *bits)
{
    return type.kind == NUMBER_FLOAT ? pack_float(type, number, bits)
                                     : pack_integer(type, number, bits);
}

number_bits least_float(struct number_type type, bool is_negative)
{
    return float_of(type, is_negative, type.signedness == SIGNED);
}

number_bits overflowed_float(struct number_type type, bool is_negative)
{
    if (type.specials == SPECIALS_IEEE || type.specials == SPECIALS_NONE)
        return float_of(type, is_negative,
                        largest_magnitude(type) + (type.specials == SPECIALS_IEEE));
    return nan_of(type, (struct number){NUMBER_NAN, .is_negative = is_negative});
}

struct number number_of_double(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return unpack_float(DOUBLE_TYPE, bits);
}

double number_to_double(struct number number)
{
    number_bits wide;
    if (pack_float(DOUBLE_TYPE, number, &wide) == FIT_OVERFLOWS)
        wide = overflowed_float(DOUBLE_TYPE, number.is_negative);
    uint64_t bits = (uint64_t)wide;
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}
