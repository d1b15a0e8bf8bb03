/* The template functions that any dialect's rules use. */
#include "core/dialect/decoder.h"
#include "core/syntax/printing.h"
#include "core/syntax/quoting.h"
#include "core/syntax/types.h"

static struct text number_text(const struct decoder *decoder, size_t number)
{
    return arena_format(decoder->context, "%zu", number);
}

static struct text call_when(struct decoder *decoder, const struct text *arguments)
{
    (void)decoder;
    return (struct text){arguments[0].start, 0};
}

static struct text call_equal(struct decoder *decoder, const struct text *arguments)
{
    (void)decoder;
    return text_equal(text_trim(arguments[0]), text_trim(arguments[1])) ? TEXT("") : NO_TEXT;
}

static struct text call_attribute(struct decoder *decoder, const struct text *arguments)
{
    struct attribute_list list = {decoder->attributes.items, decoder->attributes.count};
    const struct named_attribute *found = attribute_find(decoder->context, list, arguments[0]);
    if (!found)
        return NO_TEXT;
    return found->value.start ? decoder_resolve(decoder, found->value) : TEXT("unit");
}

static struct text call_resolve(struct decoder *decoder, const struct text *arguments)
{
    return decoder_resolve(decoder, arguments[0]);
}

static struct text call_quote(struct decoder *decoder, const struct text *arguments)
{
    struct buffer out = {.context = decoder->context};
    append_quoted(&out, unquote(decoder->context, arguments[0]));
    return buffer_finish(&out);
}

/* What stands between the first opening bracket and the end's closing one. */
static struct text call_inside(struct decoder *decoder, const struct text *arguments)
{
    struct text text = decoder_resolve(decoder, arguments[0]);
    while (text.length && !text_has(TEXT("<[({"), text.start[0]))
        text = text_after(text, 1);
    if (text.length < 2 || !text_has(TEXT(">])}"), text_end(text)[-1]))
        return decoder_fail(decoder);
    return text_trim((struct text){text.start + 1, text.length - 2});
}

static struct text call_position(struct decoder *decoder, const struct text *arguments)
{
    struct text wanted = unquote(decoder->context, arguments[0]);
    struct text words = arguments[1];
    size_t position = 0;
    for (struct text word; (word = text_take_word(&words)).length; position++)
        if (text_equal(word, wanted))
            return number_text(decoder, position);
    return decoder_fail(decoder);
}

static struct text call_count(struct decoder *decoder, const struct text *arguments)
{
    size_t count = 0;
    for (struct text list = arguments[0]; take_list_item(decoder->context, &list).start;)
        count++;
    return number_text(decoder, count);
}

static struct text call_item(struct decoder *decoder, const struct text *arguments)
{
    struct text list = arguments[0];
    size_t index;
    if (!text_to_size(arguments[1], &index))
        return decoder_fail(decoder);
    struct text item = take_list_item(decoder->context, &list);
    for (; index && item.start; index--)
        item = take_list_item(decoder->context, &list);
    return item;
}

/* What stands between the first '{' and the last '}'. */
static struct text call_braced(struct decoder *decoder, const struct text *arguments)
{
    struct text text = decoder_resolve(decoder, arguments[0]);
    const char *open = text_find(text, TEXT("{"));
    const char *close = text_find_last(text, '}');
    return open && close && open < close ? text_between(open + 1, close) : decoder_fail(decoder);
}

/* Of a list of `name: type`. */
static struct text call_field_number(struct decoder *decoder, const struct text *arguments)
{
    struct context *context = decoder->context;
    struct text fields = arguments[0];
    struct text wanted = unquote(context, arguments[1]);
    size_t number = 0;
    for (struct text field; (field = take_list_item(context, &fields)).start; number++) {
        struct lexer name;
        lexer_init(&name, context, field);
        if (text_equal(unquote(context, lexer_text(&name)), wanted))
            return number_text(decoder, number);
    }
    return decoder_fail(decoder);
}

static struct text call_join(struct decoder *decoder, const struct text *arguments)
{
    if (!arguments[0].length || !arguments[1].length)
        return arguments[arguments[0].length == 0];
    struct buffer out = {.context = decoder->context};
    buffer_append(&out, arguments[0]);
    buffer_separate(&out, 1);
    buffer_append(&out, arguments[1]);
    return buffer_finish(&out);
}

static struct text call_repeat(struct decoder *decoder, const struct text *arguments)
{
    size_t count;
    if (!text_to_size(arguments[1], &count) || count > MAX_EXPANSION / (arguments[0].length + 2))
        return decoder_fail(decoder);
    struct buffer out = {.context = decoder->context};
    for (size_t i = 0; i < count; i++) {
        buffer_separate(&out, i);
        buffer_append(&out, arguments[0]);
    }
    return buffer_finish(&out);
}

static struct text call_array(struct decoder *decoder, const struct text *arguments)
{
    struct buffer out = {.context = decoder->context};
    buffer_string(&out, "array<");
    buffer_append(&out, arguments[0]);
    buffer_string(&out, arguments[1].length ? ": " : "");
    buffer_append(&out, arguments[1]);
    buffer_byte(&out, '>');
    return buffer_finish(&out);
}

static struct text call_function_type(struct decoder *decoder, const struct text *arguments)
{
    text_vector types = {0};
    size_t input_count = 0;
    for (size_t i = 0; i < 2; i++) {
        input_count = types.count;
        struct text list = arguments[i];
        for (struct text type; (type = take_list_item(decoder->context, &list)).start;)
            VECTOR_PUSH(decoder->context, &types, type);
    }
    struct buffer out = {.context = decoder->context};
    append_function_type(&out, types.items, input_count, types.count - input_count);
    VECTOR_RELEASE(decoder->context, &types);
    return buffer_finish(&out);
}

static struct text call_type_of(struct decoder *decoder, const struct text *arguments)
{
    struct text attribute = decoder_resolve(decoder, arguments[0]);
    struct lexer lexer;
    lexer_init(&lexer, decoder->context, attribute);
    bool is_number = lexer.kind == TOKEN_NUMBER || lexer.kind == '-';
    if (text_is(attribute, "true") || text_is(attribute, "false"))
        return TEXT("i1");
    if (skip_literal(&lexer) && lexer_accept(&lexer, ':'))
        return text_between(lexer.start, lexer.end);
    if (is_number)
        return text_has(attribute, '.') ? TEXT("f64") : TEXT("i64");
    return decoder_fail(decoder);
}

static bool split(struct decoder *decoder, struct text type, struct shaped_type *shaped)
{
    return split_shaped_type(decoder->context, decoder_resolve(decoder, type), shaped);
}

static struct text call_element(struct decoder *decoder, const struct text *arguments)
{
    struct shaped_type shaped;
    return split(decoder, arguments[0], &shaped) ? shaped.element : decoder_fail(decoder);
}

static struct text call_rank(struct decoder *decoder, const struct text *arguments)
{
    struct shaped_type shaped;
    return split(decoder, arguments[0], &shaped) && shaped.is_ranked
               ? number_text(decoder, shaped.rank)
               : decoder_fail(decoder);
}

static struct text call_with_element(struct decoder *decoder, const struct text *arguments)
{
    struct text type = decoder_resolve(decoder, arguments[0]);
    struct shaped_type shaped;
    if (!split(decoder, type, &shaped) || text_is(shaped.keyword, "complex"))
        return arguments[1];
    struct buffer out = {.context = decoder->context};
    buffer_append(&out, text_between(type.start, shaped.element.start));
    buffer_append(&out, arguments[1]);
    buffer_append(&out, text_between(text_end(shaped.element), text_end(type)));
    return buffer_finish(&out);
}

static struct text call_kind(struct decoder *decoder, const struct text *arguments)
{
    struct text type = decoder_resolve(decoder, arguments[0]);
    struct shaped_type shaped;
    if (!type.length)
        return NO_TEXT;
    return split(decoder, type, &shaped) ? shaped.keyword : type_kind(decoder->context, type);
}

const struct function basic_functions[] = {
    {"when", 1, call_when},
    {"equal", 2, call_equal},
    {"attribute", 1, call_attribute},
    {"resolve", 1, call_resolve},
    {"quote", 1, call_quote},
    {"inside", 1, call_inside},
    {"position", 2, call_position},
    {"count", 1, call_count},
    {"item", 2, call_item},
    {"braced", 1, call_braced},
    {"field_number", 2, call_field_number},
    {"join", 2, call_join},
    {"repeat", 2, call_repeat},
    {"array", 2, call_array},
    {"function_type", 2, call_function_type},
    {"type_of", 1, call_type_of},
    {"element", 1, call_element},
    {"rank", 1, call_rank},
    {"with_element", 2, call_with_element},
    {"kind", 1, call_kind},
    {0},
};
