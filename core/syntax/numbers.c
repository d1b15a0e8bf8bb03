#include "core/syntax/numbers.h"

#include <stdlib.h>

#include "core/syntax/bytes.h"

static size_t digits_at(struct text text)
{
    size_t length = 0;
    size_t number = 0;
    while (length < text.length && byte_is(text.start[length], BYTE_DIGIT))
        length++;
    return text_to_size((struct text){text.start, length}, &number) ? number : 0;
}

struct number_type number_type_of(struct text type)
{
    static const struct {
        const char *name;
        size_t width, mantissa_width;
    } floats[] = {{"f16", 16, 10}, {"bf16", 16, 7}, {"tf32", 19, 10},  {"f32", 32, 23},
                  {"f64", 64, 52}, {"f80", 80, 63}, {"f128", 128, 112}};
    for (size_t i = 0; i < COUNT_OF(floats); i++)
        if (text_is(type, floats[i].name))
            return (struct number_type){NUMBER_FLOAT, floats[i].width, floats[i].mantissa_width,
                                        true, false};
    if (text_is(type, "index"))
        return (struct number_type){NUMBER_INTEGER, .width = 64};
    const char *mantissa = text_starts_with(type, TEXT("f")) ? text_find(type, TEXT("M")) : NULL;
    if (mantissa && digits_at(text_after(type, 1)))
        return (struct number_type){NUMBER_FLOAT, digits_at(text_after(type, 1)),
                                    digits_at(text_between(mantissa + 1, text_end(type))), true,
                                    false};
    struct number_type integer = {NUMBER_INTEGER, .is_signed = text_starts_with(type, TEXT("si")),
                                  .is_unsigned = text_starts_with(type, TEXT("ui"))};
    type = text_after(type, integer.is_signed || integer.is_unsigned);
    return text_starts_with(type, TEXT("i")) && text_to_size(text_after(type, 1), &integer.width)
               ? integer
               : (struct number_type){0};
}

bool number_fits(struct text literal, struct number_type type)
{
    if (type.kind == NUMBER_NONE || text_has(literal, '.') != (type.kind == NUMBER_FLOAT))
        return false;
    bool is_negative = text_starts_with(literal, TEXT("-"));
    size_t magnitude;
    if (type.kind == NUMBER_FLOAT ||
        !text_to_size(text_trim(text_after(literal, is_negative)), &magnitude))
        return type.kind == NUMBER_FLOAT || type.width > 64;
    if (is_negative && type.is_unsigned)
        return false;
    size_t width = type.width - (type.width && (is_negative || type.is_signed));
    return width >= 64 || (magnitude - (is_negative && magnitude)) >> width == 0;
}

bool float_overflows(struct text literal, struct number_type type)
{
    size_t exponent_width = type.width - 1 - type.mantissa_width;
    if (type.kind != NUMBER_FLOAT || !exponent_width || exponent_width > 8)
        return false;
    /* The narrowest types have no infinity, and use their last exponent for numbers. */
    double limit = type.width < 16 ? 2 : 1;
    for (size_t power = (size_t)1 << (exponent_width - 1); power; power--)
        limit *= 2;
    double number = strtod(literal.start, NULL);
    return number >= limit || number <= -limit;
}

struct text convert_special_float(struct context *context, struct text literal,
                                  struct number_type from, struct number_type to)
{
    size_t bits;
    if (from.kind != NUMBER_FLOAT || to.kind != NUMBER_FLOAT || from.width < 16 ||
        from.width > 64 || to.width < 16 || to.width > 64 || !text_to_size(literal, &bits))
        return NO_TEXT;
    size_t sign = (size_t)1 << (from.width - 1);
    size_t fraction = ((size_t)1 << from.mantissa_width) - 1;
    if (((bits | fraction) & (sign - 1)) != sign - 1)
        return NO_TEXT;
    size_t new_sign = (size_t)1 << (to.width - 1);
    size_t unit = (size_t)1 << to.mantissa_width;
    return arena_format(context, "0x%zX",
                        (bits & sign ? new_sign : 0) | (new_sign - unit) |
                            (bits & fraction ? unit / 2 : 0));
}

/* Floats fill the binades below one, as trained weights do. */
struct text nth_number(struct context *context, struct number_type type, size_t index)
{
    if (type.kind == NUMBER_INTEGER && type.width < 3)
        return type.width == 1 && !type.is_signed && !type.is_unsigned
                   ? text_from(index % 2 ? "false" : "true")
                   : text_from(index % 2 || type.width < 2 ? "0" : "1");
    if (type.kind == NUMBER_INTEGER)
        return arena_format(context, "%zu",
                            2 + index %
                                    (((size_t)1 << (type.width < 32 ? type.width - 1 : 31)) - 2));
    size_t steps = (size_t)1 << (type.mantissa_width < 20 ? type.mantissa_width : 20);
    size_t binades = type.width >= 16 ? 12 : type.width >= 8 ? 2 : 1;
    size_t step = index / binades % steps;
    double number = (1 + (double)step / (double)steps) / (double)((size_t)2 << index % binades);
    return arena_format(context, "%.9e", number);
}
