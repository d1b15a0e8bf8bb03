/* The builtin number types, the bits of their values, and conversions between them. */
#ifndef CORE_DATA_NUMBERS_H
#define CORE_DATA_NUMBERS_H

#include "core/base/buffer.h"

enum {
    MAX_NUMBER_WIDTH = 128 /* a wider integer is a number only if its signed value fits in this */
};

/* Zero above the type's width. */
__extension__ typedef unsigned __int128 number_bits;

enum number_kind {
    NUMBER_NONE,
    NUMBER_INTEGER,
    NUMBER_INDEX,
    NUMBER_FLOAT,
};

/* A signless integer has its signed value, except that the `true` of an i1 is one. */
enum signedness {
    SIGNLESS,
    SIGNED,
    UNSIGNED,
};

/* Which bits of a float are no finite number. */
enum float_specials {
    SPECIALS_IEEE,          /* those with the last exponent */
    SPECIALS_ALL_ONES,      /* the one NaN of each sign */
    SPECIALS_NEGATIVE_ZERO, /* is the one NaN */
    SPECIALS_NONE,
};

struct number_type {
    enum number_kind kind;
    enum signedness signedness;
    unsigned width;

    unsigned mantissa_width; /* without the leading bit */
    int bias;
    enum float_specials specials;
};

/* Of kind NUMBER_NONE for any other type. An alias must have been resolved. */
struct number_type number_type_of(struct text type);

void append_number_type(struct buffer *out, struct number_type type);

static inline bool number_types_equal(struct number_type a, struct number_type b)
{
    return a.kind == b.kind && a.signedness == b.signedness && a.width == b.width &&
           a.mantissa_width == b.mantissa_width && a.bias == b.bias && a.specials == b.specials;
}

static inline bool is_boolean(struct number_type type)
{
    return type.width == 1 && type.signedness == SIGNLESS;
}

/* The bytes that one number takes in memory. */
static inline size_t number_size(struct number_type type)
{
    return (type.width + 7) / 8;
}

static inline number_bits low_bits(unsigned count)
{
    return count >= MAX_NUMBER_WIDTH ? ~(number_bits)0 : ((number_bits)1 << count) - 1;
}

/* A value of any type. A finite one is `significand` times two to the `exponent`. */
struct number {
    enum {
        NUMBER_FINITE,
        NUMBER_INFINITE,
        NUMBER_NAN, /* its payload stands at the top of the significand */
    } class;
    bool is_negative;
    int exponent;
    number_bits significand;
};

/* How a value fares in a type, the worst last. */
enum fit {
    FIT_OK,         /* a float is rounded to the nearest, and to the even one of two */
    FIT_VANISHES,   /* it is not zero, and rounds to that */
    FIT_OVERFLOWS,  /* it lies beyond the type's finite values */
    FIT_IMPOSSIBLE, /* it is a fraction for an integer, or a NaN for a type without one */
};

struct number number_unpack(struct number_type type, number_bits bits);

/* One that overflows gets the nearest finite value. */
enum fit number_pack(struct number_type type, struct number number, number_bits *bits);

/* Of a float type: the value next to zero, and what MLIR makes of one that overflows. */
number_bits least_float(struct number_type type, bool is_negative);
number_bits overflowed_float(struct number_type type, bool is_negative);

struct number number_of_double(double value);

/* Rounded if need be, and infinite if it is too large. */
double number_to_double(struct number number);

#endif
