#include "core/data/recoding.h"

#include "core/base/byte_order.h"
#include "core/base/lanes.h"
#include "core/data/hexadecimal.h"
#include "core/data/numerals.h"

#include <stdio.h>

static number_bits convert(const struct recoding *recoding, number_bits bits, size_t index,
                           struct misfit *worst)
{
    if (number_types_equal(recoding->from.type, recoding->type))
        return bits;
    struct number number = number_unpack(recoding->from.type, bits);
    number_bits result;
    enum fit fit = number_pack(recoding->type, number, &result);
    if (fit > worst->fit)
        *worst = (struct misfit){fit, false, index, bits};
    return fit == FIT_VANISHES && recoding->keeps_nonzero
               ? least_float(recoding->type, number.is_negative)
               : result;
}

/* Most numbers are ordinary in both types, and then convert by a few operations on their bits:
 * normal floats, and integers that fit. Their magnitudes run from `least` over `span`. */
struct shortcut {
    uint64_t least, span;
    uint64_t magnitude_mask, extension; /* the second is for an integer's sign */
    uint64_t offset, half, is_rounded;
    unsigned right_shift, left_shift, old_sign, new_sign;
};

static bool is_plain(struct number_type type)
{
    return type.kind == NUMBER_FLOAT ? type.signedness == SIGNED && type.width <= 64
                                     : type.width >= 8 && type.width <= 64 && !(type.width & 7);
}

static struct shortcut float_shortcut(struct number_type from, struct number_type to)
{
    int gain = to.bias - from.bias;
    int first = gain < 0 ? 1 - gain : 1;
    int old_end = (1 << (from.width - 1 - from.mantissa_width)) - 1;
    int new_end = (1 << (to.width - 1 - to.mantissa_width)) - 2 - gain; /* rounding may carry */
    int end = old_end < new_end ? old_end : new_end;
    unsigned lost =
        from.mantissa_width > to.mantissa_width ? from.mantissa_width - to.mantissa_width : 0;
    return (struct shortcut){
        .least = (uint64_t)first << from.mantissa_width,
        .span = end > first ? (uint64_t)(end - first) << from.mantissa_width : 0,
        .magnitude_mask = (uint64_t)low_bits(from.width - 1),
        .offset = (uint64_t)gain << (to.mantissa_width),
        .half = lost ? (uint64_t)low_bits(lost - 1) : 0,
        .is_rounded = lost != 0,
        .right_shift = lost,
        .left_shift = to.mantissa_width + lost - from.mantissa_width,
        .old_sign = from.width - 1,
        .new_sign = to.width - 1,
    };
}

static struct shortcut shortcut_for(struct number_type from, struct number_type to)
{
    if (!is_plain(from) || !is_plain(to) ||
        (from.kind == NUMBER_FLOAT) != (to.kind == NUMBER_FLOAT))
        return (struct shortcut){0};
    if (from.kind == NUMBER_FLOAT)
        return float_shortcut(from, to);
    uint64_t half = (uint64_t)1 << ((from.width < to.width ? from.width : to.width) - 1);
    bool are_signed = from.signedness != UNSIGNED && to.signedness != UNSIGNED;
    return (struct shortcut){are_signed ? -half : 0, are_signed ? 2 * half - 1 : half,
                             .extension = are_signed ? (uint64_t)1 << (from.width - 1) : 0};
}

/* For one number or a vector of them, in words of the given type. */
#define SHORTCUT_FLOAT(word, way, bits, magnitude)                                                 \
    (((((magnitude) + (word)(way).half +                                                           \
        ((magnitude) >> (way).right_shift & (word)(way).is_rounded)) >>                            \
       (way).right_shift << (way).left_shift) +                                                    \
      (word)(way).offset) |                                                                        \
     ((bits) >> (way).old_sign & 1) << (way).new_sign)

ALWAYS_INLINE bool convert_float(struct shortcut way, uint64_t bits, uint64_t *result)
{
    uint64_t magnitude = bits & way.magnitude_mask;
    *result = SHORTCUT_FLOAT(uint64_t, way, bits, magnitude);
    return magnitude - way.least < way.span;
}

typedef uint32_t singles __attribute__((vector_size(LANE_COUNT)));
typedef uint16_t halves __attribute__((vector_size(LANE_COUNT / 2)));

/* Nearly all weights go from 32 bits to 16, so those go four at a time. Returns the index of the
 * first four that the shortcut does not take. */
static size_t halve_floats(struct shortcut way, const char *from, char *to, size_t index,
                           size_t count)
{
    for (singles bits; count - index >= 4; index += 4) {
        memcpy(&bits, from + 4 * index, sizeof bits);
        singles magnitudes = bits & (uint32_t)way.magnitude_mask;
        if (lanes_bits((lane_mask)(magnitudes - (uint32_t)way.least >= (uint32_t)way.span)))
            break;
        halves results =
            __builtin_convertvector(SHORTCUT_FLOAT(uint32_t, way, bits, magnitudes), halves);
        memcpy(to + 2 * index, &results, sizeof results);
    }
    return index;
}

ALWAYS_INLINE bool convert_integer(struct shortcut way, uint64_t bits, uint64_t *result)
{
    *result = (bits ^ way.extension) - way.extension;
    return *result - way.least < way.span;
}

/* The shortcut loads and stores eight bytes for each number, which a block has room for. `first` is
 * the index of the block's first number. */
static void convert_block(const struct recoding *recoding, const char *from, char *to, size_t count,
                          size_t first, struct misfit *worst)
{
    struct number_type type = recoding->from.type;
    struct shortcut way = shortcut_for(type, recoding->type);
    size_t old_size = number_size(type);
    size_t new_size = number_size(recoding->type);
    uint64_t mask = (uint64_t)low_bits(type.width);
    bool halves_floats =
        way.magnitude_mask && old_size == 4 && new_size == 2 && little_endian(1) == 1;
    for (size_t i = 0; i < count; i++) {
        i = halves_floats ? halve_floats(way, from, to, i, count) : i;
        for (uint64_t bits = 0; way.span && i < count; i++) {
            memcpy(&bits, from + i * old_size, sizeof bits);
            if (!(way.magnitude_mask ? convert_float(way, little_endian(bits), &bits)
                                     : convert_integer(way, little_endian(bits) & mask, &bits)))
                break;
            bits = little_endian(bits);
            memcpy(to + i * new_size, &bits, sizeof bits);
        }
        if (i < count)
            number_store(recoding->type, to, i,
                         convert(recoding, number_load(type, from, i), first + i, worst));
    }
}

/* These two write nothing without a sink. */

static struct misfit recode_blocks(const struct recoding *recoding, struct sink *sink)
{
    char read[BLOCK_SIZE];
    char converted[BLOCK_SIZE];
    char digits[2 * BLOCK_SIZE];
    struct misfit worst = {.fit = FIT_OK};
    struct data data = recoding->from;
    bool is_same = number_types_equal(data.type, recoding->type) && !(data.type.width & 7);
    for (size_t count; (count = data_take_block(&data, read));) {
        struct text bytes = {is_same ? read : converted, count * number_size(recoding->type)};
        if (!is_same)
            convert_block(recoding, read, converted, count,
                          recoding->from.count - data.count - count, &worst);
        if (sink && recoding->encoding == ENCODING_HEX) {
            hex_encode(digits, bytes.start, bytes.length);
            bytes = (struct text){digits, 2 * bytes.length};
        }
        if (sink)
            sink->write(sink, bytes);
    }
    return data.count ? (struct misfit){FIT_IMPOSSIBLE, .is_unreadable = true} : worst;
}

static struct misfit recode_list(const struct recoding *recoding, struct sink *sink)
{
    struct misfit worst = {.fit = FIT_OK};
    struct text rest = recoding->from.text;
    const char *written = rest.start;
    struct text numeral;
    for (size_t i = 0; (numeral = take_numeral(&rest)).start; i++) {
        number_bits bits;
        char storage[NUMERAL_SIZE];
        if (!numeral_read(recoding->from.type, numeral, &bits))
            return (struct misfit){FIT_IMPOSSIBLE, .is_unreadable = true};
        bits = convert(recoding, bits, i, &worst);
        if (!sink || numeral_means(recoding->type, numeral, bits))
            continue;
        sink->write(sink, text_between(written, numeral.start));
        sink->write(sink, numeral_spell(recoding->type, bits, storage));
        written = text_end(numeral);
    }
    if (sink)
        sink->write(sink, text_between(written, text_end(recoding->from.text)));
    return worst;
}

static struct misfit recode(const struct recoding *recoding, struct sink *sink)
{
    if (recoding->encoding == ENCODING_LIST)
        return recode_list(recoding, sink);
    if (recoding->from.type.width > MAX_NUMBER_WIDTH || recoding->type.width > MAX_NUMBER_WIDTH)
        return (struct misfit){FIT_IMPOSSIBLE, .is_unreadable = true};
    return recode_blocks(recoding, sink);
}

static void produce(const struct deferred *deferred, struct sink *sink)
{
    const struct recoding *recoding = (const struct recoding *)deferred;
    sink->write(sink, text_from(recoding->opening));
    recode(recoding, sink);
    sink->write(sink, text_from(recoding->closing));
}

struct recoding recoding_of(struct data from, struct number_type type, enum encoding encoding)
{
    return (struct recoding){
        {produce, sizeof(struct recoding), from.text, false}, from, type, .encoding = encoding};
}

void recoding_make_dense(struct recoding *recoding)
{
    bool is_hex = recoding->encoding == ENCODING_HEX;
    snprintf(recoding->opening, sizeof recoding->opening, "dense<%s", is_hex ? "\"0x" : "");
    snprintf(recoding->closing, sizeof recoding->closing, "%s>", is_hex ? "\"" : "");
}

void recoding_make_blob(struct recoding *recoding, size_t alignment)
{
    uint32_t power = 1;
    while (power < number_size(recoding->type) || (power < alignment && power < 1U << 31))
        power *= 2;
    snprintf(recoding->opening, sizeof recoding->opening, "\"0x%08X", __builtin_bswap32(power));
    snprintf(recoding->closing, sizeof recoding->closing, "\"");
}

struct misfit recoding_check(const struct recoding *recoding)
{
    return recode(recoding, NULL);
}

const char *misfit_describe(struct context *context, const struct recoding *recoding,
                            struct misfit misfit)
{
    static const char *const faults[] = {[FIT_VANISHES] = "would become zero in",
                                         [FIT_OVERFLOWS] = "is out of the range of",
                                         [FIT_IMPOSSIBLE] = "is no value of"};
    if (misfit.is_unreadable)
        return "this data does not suit its type, or its integers are wider than 128 bits";
    char storage[NUMERAL_SIZE];
    struct buffer out = {.context = context};
    buffer_string(&out, "the number ");
    buffer_append(&out, numeral_spell(recoding->from.type, misfit.bits, storage));
    if (recoding->from.count > 1)
        buffer_append(&out, arena_format(context, " at index %zu", misfit.index));
    buffer_append(&out, arena_format(context, " %s '", faults[misfit.fit]));
    append_number_type(&out, recoding->type);
    buffer_byte(&out, '\'');
    return buffer_finish(&out).start;
}

struct text recoding_text(struct context *context, const struct recoding *recoding)
{
    struct buffer out = {.context = context};
    append_deferred(&out, &recoding->deferred);
    return buffer_finish(&out);
}
