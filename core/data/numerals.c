#include "core/data/numerals.h"

#include "core/syntax/bytes.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    LONGEST_FLOAT = 1100, /* the exact decimal of any double is shorter */
    EXACT_DIGITS = 15,    /* these two fit a double, so one operation on them rounds correctly */
    EXACT_POWER = 22,
};

static bool take_sign(struct text *numeral)
{
    if (!text_starts_with(*numeral, TEXT("-")))
        return false;
    *numeral = text_trim(text_after(*numeral, 1));
    return true;
}

static bool read_digits(struct text digits, number_bits *number)
{
    unsigned base = text_starts_with(digits, TEXT("0x")) ? 16 : 10;
    digits = text_after(digits, base == 16 ? 2 : 0);
    *number = 0;
    for (const char *at = digits.start; at < text_end(digits); at++) {
        unsigned digit = (unsigned)(*at & 15) + (*at > '9' ? 9 : 0);
        if (!byte_is(*at, base == 16 ? BYTE_HEX : BYTE_DIGIT) ||
            (*number >> 64 && *number > (~(number_bits)0 - digit) / base))
            return false;
        *number = *number * base + digit;
    }
    return digits.length != 0;
}

/* The text need not end where the number does, so strtod gets a copy. */
static bool read_any_double(struct text text, double *value)
{
    char copy[LONGEST_FLOAT];
    char *end = copy;
    if (!text.length || text.length >= sizeof copy)
        return false;
    memcpy(copy, text.start, text.length);
    copy[text.length] = 0;
    *value = strtod(copy, &end);
    return !*end;
}

/* Appends the digits at `at` to `number`, and returns their end. */
static const char *add_digits(const char *at, const char *end, uint64_t *number)
{
    for (; at < end && byte_is(*at, BYTE_DIGIT); at++)
        *number = *number * 10 + (uint64_t)(*at - '0');
    return at;
}

/* float ::= digit+ `.` digit* ([eE] [+-]? digit+)? */
static bool read_decimal(struct text text, double *value)
{
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    const char *end = text_end(text);
    uint64_t digits = 0;
    uint64_t exponent = 0;
    const char *point = add_digits(text.start, end, &digits);
    if (point == text.start || point == end || *point != '.')
        return false;
    const char *mark = add_digits(point + 1, end, &digits);
    bool has_sign = end - mark > 2 && (mark[1] == '-' || mark[1] == '+');
    if (mark < end && ((*mark | 0x20) != 'e' || mark + 1 == end ||
                       add_digits(mark + 1 + has_sign, end, &exponent) != end))
        return false;
    if (mark - text.start > EXACT_DIGITS + 1 || end - mark > 5)
        return read_any_double(text, value);
    ptrdiff_t power =
        (has_sign && mark[1] == '-' ? -1 : 1) * (ptrdiff_t)exponent + point + 1 - mark;
    if (power < -EXACT_POWER || power > EXACT_POWER)
        return read_any_double(text, value);
    *value = power < 0 ? (double)digits / powers[-power] : (double)digits * powers[power];
    return true;
}

/* Also gives the bits that MLIR would for one that does not fit. */
static enum fit read_float(struct number_type type, struct text numeral, number_bits *bits)
{
    double value;
    bool is_negative = take_sign(&numeral);
    if (text_starts_with(numeral, TEXT("0x")))
        return !is_negative && read_digits(numeral, bits) && *bits <= low_bits(type.width)
                   ? FIT_OK
                   : FIT_IMPOSSIBLE;
    if (!read_decimal(numeral, &value))
        return FIT_IMPOSSIBLE;
    struct number number = number_of_double(is_negative ? -value : value);
    enum fit fit = number_pack(type, number, bits);
    if (fit == FIT_OVERFLOWS && type.signedness == UNSIGNED && value < 1)
        return is_negative ? FIT_IMPOSSIBLE : FIT_VANISHES;
    if (fit == FIT_OVERFLOWS)
        *bits = overflowed_float(type, is_negative);
    return number.class == NUMBER_INFINITE ? FIT_OVERFLOWS : fit;
}

/* A signless type takes what fits it with a sign or without. */
static enum fit read_integer(struct number_type type, struct text numeral, number_bits *bits)
{
    struct number number = {.is_negative = take_sign(&numeral)};
    if (text_is(numeral, "true") || text_is(numeral, "false")) {
        *bits = *numeral.start == 't';
        return type.width == 1 && !number.is_negative ? FIT_OK : FIT_IMPOSSIBLE;
    }
    if (!read_digits(numeral, &number.significand))
        return FIT_IMPOSSIBLE;
    if (type.signedness == SIGNLESS)
        type.signedness = number.is_negative ? SIGNED : UNSIGNED;
    return number_pack(type, number, bits);
}

static enum fit read_strictly(struct number_type type, struct text numeral, number_bits *bits)
{
    if (type.kind == NUMBER_NONE)
        return FIT_IMPOSSIBLE;
    return type.kind == NUMBER_FLOAT ? read_float(type, numeral, bits)
                                     : read_integer(type, numeral, bits);
}

bool numeral_read(struct number_type type, struct text numeral, number_bits *bits)
{
    return read_strictly(type, numeral, bits) <=
           (type.kind == NUMBER_FLOAT ? FIT_OVERFLOWS : FIT_OK);
}

enum fit numeral_read_leniently(struct number_type type, struct text numeral, number_bits *bits)
{
    enum fit fit = read_strictly(type, numeral, bits);
    double value;
    if (fit != FIT_IMPOSSIBLE || type.kind == NUMBER_NONE || !read_any_double(numeral, &value))
        return fit;
    struct number number = number_of_double(value);
    bool is_word = text_has(numeral, 'n') || text_has(numeral, 'N');
    if (!is_word && text_has(numeral, 'x') && !text_has(numeral, 'p'))
        return FIT_OVERFLOWS; /* they are bits, and too many */
    fit = number_pack(type, number, bits);
    return number.class == NUMBER_INFINITE && !is_word ? FIT_OVERFLOWS : fit;
}

bool numeral_means(struct number_type type, struct text numeral, number_bits bits)
{
    number_bits read;
    return read_strictly(type, numeral, &read) == FIT_OK && read == bits;
}

/* Backwards from the end of the storage. */
static struct text spell_digits(number_bits number, unsigned base, struct text prefix,
                                char storage[NUMERAL_SIZE])
{
    char *at = storage + NUMERAL_SIZE;
    for (; number >> 64; number /= base)
        *--at = "0123456789ABCDEF"[number % base];
    uint64_t rest = (uint64_t)number;
    do
        *--at = "0123456789ABCDEF"[rest % base];
    while (rest /= base);
    memcpy(at -= prefix.length, prefix.start, prefix.length);
    return text_between(at, storage + NUMERAL_SIZE);
}

struct text numeral_spell(struct number_type type, number_bits bits, char storage[NUMERAL_SIZE])
{
    struct number number = number_unpack(type, bits);
    if (is_boolean(type))
        return bits ? TEXT("true") : TEXT("false");
    if (type.kind != NUMBER_FLOAT)
        return spell_digits(number.significand, 10, number.is_negative ? TEXT("-") : TEXT(""),
                            storage);
    static const int precisions[] = {6, 7, 8, 14, 15, 16};
    for (size_t i = 0; i < COUNT_OF(precisions) && number.class == NUMBER_FINITE; i++) {
        snprintf(storage, NUMERAL_SIZE, "%.*e", precisions[i], number_to_double(number));
        if (numeral_means(type, text_from(storage), bits))
            return text_from(storage);
    }
    return spell_digits(bits, 16, TEXT("0x"), storage);
}

struct text numeral_default_type(struct text numeral)
{
    if (byte_is(*numeral.start, BYTE_LETTER))
        return TEXT("i1");
    return text_has(numeral, '.') ? TEXT("f64") : TEXT("i64");
}
