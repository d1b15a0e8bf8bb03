/* The template functions for structured ops: their results, iterators and indexing maps. */
#include "core/dialect/linalg_body.h"
#include "core/syntax/quoting.h"
#include "core/syntax/types.h"

enum {
    MAX_LOOPS = 256
};

/* The ranked tensors in a list of types. */
static struct text call_tensors(struct decoder *decoder, const struct text *arguments)
{
    struct buffer out = {.context = decoder->context};
    struct text list = arguments[0];
    for (struct text type; (type = take_list_item(decoder->context, &list)).start;) {
        struct shaped_type shaped;
        if (!split_shaped_type(decoder->context, decoder_resolve(decoder, type), &shaped) ||
            !text_is(shaped.keyword, "tensor") || !shaped.is_ranked)
            continue;
        buffer_separate(&out, out.length);
        buffer_append(&out, type);
    }
    return buffer_finish(&out);
}

static struct text trailing_word(struct text text)
{
    const char *start = text_end(text);
    while (start > text.start && byte_is(start[-1], BYTE_LETTER))
        start--;
    return text_between(start, text_end(text));
}

/* The word in `#dialect.enum<word>`, or in `#dialect<enum<word>>`. */
static struct text call_enumerator(struct decoder *decoder, const struct text *arguments)
{
    struct text text = decoder_resolve(decoder, arguments[0]);
    while (text_ends_with(text, TEXT(">")))
        text = text_trim((struct text){text.start, text.length - 1});
    struct text word = trailing_word(text);
    return word.length ? word : decoder_fail(decoder);
}

static void append_loops(struct buffer *out, size_t count)
{
    buffer_byte(out, '(');
    for (size_t i = 0; i < count; i++) {
        buffer_separate(out, i);
        buffer_byte(out, 'd');
        buffer_number(out, i);
    }
    buffer_byte(out, ')');
}

static void open_map(struct buffer *out, size_t loop_count)
{
    buffer_string(out, "affine_map<");
    append_loops(out, loop_count);
    buffer_string(out, " -> ");
}

static struct text call_identity_map(struct decoder *decoder, const struct text *arguments)
{
    size_t rank;
    if (!text_to_size(arguments[0], &rank) || rank > MAX_LOOPS)
        return decoder_fail(decoder);
    struct buffer out = {.context = decoder->context};
    open_map(&out, rank);
    append_loops(&out, rank);
    buffer_byte(&out, '>');
    return buffer_finish(&out);
}

/* Element `index` of `dense<[1, 2]>`, or the one value of `dense<1>`. No text for other forms. */
static struct text dense_element(struct decoder *decoder, struct text dense, size_t index)
{
    struct lexer lexer;
    lexer_init(&lexer, decoder->context, decoder_resolve(decoder, dense));
    if (!lexer_accept_keyword(&lexer, "dense") || !lexer_accept(&lexer, '<'))
        return NO_TEXT;
    if (lexer_accept(&lexer, '['))
        for (; index; index--)
            if (!lexer_accept(&lexer, TOKEN_NUMBER) || !lexer_accept(&lexer, ','))
                return NO_TEXT;
    return lexer.kind == TOKEN_NUMBER ? lexer_text(&lexer) : NO_TEXT;
}

struct map_writer {
    struct decoder *decoder;
    struct lexer lexer;
    struct buffer out;
    struct text strides, dilations;
    size_t window_count;
};

/* Passes a loop's name, and scales it by the current window's element of `factors`. */
static bool write_loop(struct map_writer *writer, struct text factors)
{
    buffer_append(&writer->out, lexer_text(&writer->lexer));
    struct text factor =
        factors.start ? dense_element(writer->decoder, factors, writer->window_count) : TEXT("1");
    if (factor.start && !text_is(factor, "1")) {
        buffer_string(&writer->out, " * ");
        buffer_append(&writer->out, factor);
    }
    return factor.start && lexer_accept(&writer->lexer, TOKEN_IDENTIFIER);
}

/* subscript ::= loop | loop `+` loop     A sum is a window that slides. */
static bool write_subscript(struct map_writer *writer)
{
    if (writer->lexer.kind != TOKEN_IDENTIFIER || lexer_peek(&writer->lexer).kind != '+')
        return write_loop(writer, NO_TEXT);
    if (writer->window_count == MAX_LOOPS || !write_loop(writer, writer->strides))
        return false;
    lexer_next(&writer->lexer);
    buffer_string(&writer->out, " + ");
    bool fits = write_loop(writer, writer->dilations);
    writer->window_count++;
    return fits;
}

/* map ::= `(` (subscript (`,` subscript)*)? `)` */
static bool write_map(struct map_writer *writer, size_t loop_count)
{
    struct lexer *lexer = &writer->lexer;
    if (!lexer_accept(lexer, '('))
        return false;
    open_map(&writer->out, loop_count);
    buffer_byte(&writer->out, '(');
    for (size_t i = 0; !lexer_accept(lexer, ')'); i++) {
        buffer_separate(&writer->out, i);
        if ((i && !lexer_accept(lexer, ',')) || !write_subscript(writer))
            return false;
    }
    buffer_string(&writer->out, ")>");
    return true;
}

/* indexing_maps(loop count, map*, strides, dilations) */
static struct text call_indexing_maps(struct decoder *decoder, const struct text *arguments)
{
    struct map_writer writer = {.decoder = decoder,
                                .out.context = decoder->context,
                                .strides = arguments[2],
                                .dilations = arguments[3]};
    size_t loop_count;
    bool fits = text_to_size(arguments[0], &loop_count) && loop_count <= MAX_LOOPS;
    lexer_init(&writer.lexer, decoder->context, arguments[1]);
    buffer_byte(&writer.out, '[');
    for (size_t i = 0; fits && writer.lexer.kind != TOKEN_END; i++) {
        buffer_separate(&writer.out, i);
        fits = i < MAX_LOOPS && write_map(&writer, loop_count);
    }
    buffer_byte(&writer.out, ']');
    struct text maps = buffer_finish(&writer.out);
    return fits ? maps : decoder_fail(decoder);
}

const struct function linalg_functions[] = {
    {"tensors", 1, call_tensors},
    {"enumerator", 1, call_enumerator},

    {"identity_map", 1, call_identity_map},
    {"indexing_maps", 4, call_indexing_maps},
    {"scalar_body", 2, call_scalar_body},
    {"payload_body", 4, call_payload_body},
    {0},
};
