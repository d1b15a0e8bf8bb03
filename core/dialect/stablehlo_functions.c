/* The template functions that spell out what StableHLO, CHLO and Shardy abbreviate. */
#include "core/dialect/decoder.h"
#include "core/syntax/quoting.h"

/* Where a format leaves out an attribute's name, MLIR also takes an alias or the whole of it. */
static bool is_whole_attribute(struct text text)
{
    return text_starts_with(text, TEXT("#"));
}

/* The result is a copy, since the capture's place would not take just any attribute. */
static struct text call_unstripped(struct decoder *decoder, const struct text *arguments)
{
    return is_whole_attribute(arguments[0]) ? arena_text(decoder->context, arguments[0])
                                            : arguments[1];
}

/* integers ::= `[` (`-`? number (`,` `-`? number)*)? `]` */
static bool append_integers(struct buffer *out, struct lexer *lexer)
{
    if (!lexer_accept(lexer, '['))
        return false;
    for (bool is_first = true; !lexer_accept(lexer, ']'); is_first = false) {
        if (!is_first && !lexer_accept(lexer, ','))
            return false;
        buffer_string(out, is_first ? ": " : ", ");
        buffer_string(out, lexer_accept(lexer, '-') ? "-" : "");
        buffer_append(out, lexer_text(lexer));
        if (!lexer_accept(lexer, TOKEN_NUMBER))
            return false;
    }
    return lexer->kind == TOKEN_END;
}

static struct text call_i64_array(struct decoder *decoder, const struct text *arguments)
{
    if (is_whole_attribute(arguments[0]))
        return arena_text(decoder->context, arguments[0]);
    struct lexer lexer;
    lexer_init(&lexer, decoder->context, arguments[0]);
    struct buffer out = {.context = decoder->context};
    buffer_string(&out, "array<i64");
    if (!append_integers(&out, &lexer)) {
        buffer_release(&out);
        return decoder_fail(decoder);
    }
    buffer_byte(&out, '>');
    return buffer_finish(&out);
}

static void append_enumerator(struct buffer *out, struct text kind, struct text word)
{
    buffer_string(out, "#stablehlo<");
    buffer_append(out, kind);
    buffer_byte(out, ' ');
    buffer_append(out, unquote(out->context, word));
    buffer_byte(out, '>');
}

static struct text call_stablehlo_enums(struct decoder *decoder, const struct text *arguments)
{
    struct buffer out = {.context = decoder->context};
    struct text list = arguments[1];
    for (struct text word; (word = take_list_item(decoder->context, &list)).start;) {
        if (out.length > MAX_EXPANSION) {
            buffer_release(&out);
            return decoder_fail(decoder);
        }
        buffer_separate(&out, out.length);
        if (is_whole_attribute(word))
            buffer_append(&out, word);
        else
            append_enumerator(&out, arguments[0], word);
    }
    return buffer_finish(&out);
}

/* Removes `letter` and the decimal number after it. */
static bool take_lettered_number(struct text *rest, char letter, size_t *number)
{
    if (!take_mark(rest, letter))
        return false;
    struct text digits = {rest->start, 0};
    while (digits.length < rest->length && byte_is(digits.start[digits.length], BYTE_DIGIT))
        digits.length++;
    *rest = text_after(*rest, digits.length);
    return text_to_size(digits, number);
}

/* format ::= `e` digits `m` digits, as one word */
static struct text call_float_bits(struct decoder *decoder, const struct text *arguments)
{
    struct text rest = arguments[0];
    size_t exponent;
    size_t mantissa;
    if (!take_lettered_number(&rest, 'e', &exponent) ||
        !take_lettered_number(&rest, 'm', &mantissa) || rest.length)
        return decoder_fail(decoder);
    return arena_format(decoder->context, "%zu, %zu", exponent, mantissa);
}

static struct text call_difference(struct decoder *decoder, const struct text *arguments)
{
    size_t whole;
    size_t part;
    if (!text_to_size(arguments[0], &whole) || !text_to_size(arguments[1], &part) || part > whole)
        return decoder_fail(decoder);
    return arena_format(decoder->context, "%zu", whole - part);
}

/* Appends `pattern` with `type` in the place of each '@'. */
static void append_with_type(struct buffer *out, const char *pattern, struct text type)
{
    for (; *pattern; pattern++) {
        if (*pattern == '@')
            buffer_append(out, type);
        else
            buffer_byte(out, *pattern);
    }
}

/* A template cannot do this, since it stands for one line. */
static struct text call_reducer_body(struct decoder *decoder, const struct text *arguments)
{
    struct buffer out = {.context = decoder->context};
    append_with_type(&out, "^bb0(%0: @, %1: @):\n%2 = ", arguments[1]);
    append_quoted(&out, arguments[0]);
    append_with_type(&out, "(%0, %1) : (@, @) -> @\n\"stablehlo.return\"(%2) : (@) -> ()",
                     arguments[1]);
    return buffer_finish(&out);
}

const struct function stablehlo_functions[] = {
    {"unstripped", 2, call_unstripped},
    {"i64_array", 1, call_i64_array},
    {"stablehlo_enums", 2, call_stablehlo_enums},
    {"float_bits", 1, call_float_bits},
    {"difference", 2, call_difference},
    {"reducer_body", 2, call_reducer_body},
    {0},
};
