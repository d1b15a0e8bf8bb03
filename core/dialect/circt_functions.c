/* The template functions for CIRCT's dialects: the parts of their types, and the names and
 * parameters that their custom forms abbreviate. */
#include "core/dialect/decoder.h"
#include "core/syntax/quoting.h"
#include "core/syntax/types.h"

enum {
    MAX_TYPE_ALIASES = 100 /* around one type: each reads the text again */
};

/* What stands in the angles of `!hw.KIND<...>`, or no text. Inside another of the dialect's types
 * the prefix may be left out. */
static struct text hw_body(struct text type, const char *kind)
{
    if (text_starts_with(type, TEXT("!hw.")))
        type = text_after(type, strlen("!hw."));
    size_t length = strlen(kind);
    return text_starts_with(type, text_from(kind)) && type.start[length] == '<' &&
                   text_ends_with(type, TEXT(">"))
               ? text_between(type.start + length + 1, text_end(type) - 1)
               : NO_TEXT;
}

/* type-alias ::= `!hw.typealias<` symbol-path `,` type `>` */
static struct text without_type_aliases(struct decoder *decoder, struct text type)
{
    type = decoder_resolve(decoder, type);
    for (size_t i = 0; i < MAX_TYPE_ALIASES && hw_body(type, "typealias").start; i++) {
        struct text body = hw_body(type, "typealias");
        take_list_item(decoder->context, &body);
        type = decoder_resolve(decoder, text_trim(body));
    }
    return type;
}

/* Passes a type that stands inside one of the dialect's. No text if there is none. */
static struct text read_inner_type(struct lexer *lexer)
{
    const char *start = lexer->start;
    if (at_type(lexer))
        return skip_type(lexer) ? lexer_since(lexer, start) : NO_TEXT;
    if (!lexer_accept(lexer, TOKEN_IDENTIFIER) || (lexer->kind == '<' && !skip_brackets(lexer)))
        return NO_TEXT;
    struct buffer type = {.context = lexer->context};
    buffer_string(&type, "!hw.");
    buffer_append(&type, lexer_since(lexer, start));
    return buffer_finish(&type);
}

struct array {
    struct text size, element;
};

/* array-body ::= (integer | dialect-attribute) `x` type */
static struct array split_array(struct decoder *decoder, struct text type)
{
    struct text body = hw_body(without_type_aliases(decoder, type), "array");
    struct array array = {0};
    struct lexer lexer;
    if (!body.length)
        return array;
    if (!(array.size = take_dimension(&body)).start) {
        lexer_init(&lexer, decoder->context, body);
        array.size = lexer_text(&lexer);
        lexer_next(&lexer);
        if (lexer.kind != TOKEN_IDENTIFIER || *lexer.start != 'x')
            return array;
        body = text_between(lexer.start + 1, lexer.end);
    }
    lexer_init(&lexer, decoder->context, body);
    array.element = read_inner_type(&lexer);
    return array;
}

static struct text call_hw_element(struct decoder *decoder, const struct text *arguments)
{
    struct text element = split_array(decoder, arguments[0]).element;
    return element.start ? element : decoder_fail(decoder);
}

static bool array_size(struct decoder *decoder, struct text type, size_t *size)
{
    return text_to_size(split_array(decoder, type).size, size);
}

static bool integer_width(struct decoder *decoder, struct text type, size_t *width)
{
    type = without_type_aliases(decoder, type);
    return text_starts_with(type, TEXT("i")) && text_to_size(text_after(type, 1), width);
}

static struct text sum(struct decoder *decoder, struct text types,
                       bool (*measure)(struct decoder *, struct text type, size_t *))
{
    size_t total = 0;
    for (struct text type; (type = take_list_item(decoder->context, &types)).start;) {
        size_t size;
        if (!measure(decoder, type, &size) || size > SIZE_MAX - total)
            return decoder_fail(decoder);
        total += size;
    }
    return arena_format(decoder->context, "%zu", total);
}

static struct text call_hw_size(struct decoder *decoder, const struct text *arguments)
{
    return sum(decoder, arguments[0], array_size);
}

static struct text call_hw_width(struct decoder *decoder, const struct text *arguments)
{
    return sum(decoder, arguments[0], integer_width);
}

static struct text call_address_types(struct decoder *decoder, const struct text *arguments)
{
    struct buffer out = {.context = decoder->context};
    struct text sizes = arguments[0];
    for (struct text item; (item = take_list_item(decoder->context, &sizes)).start;) {
        size_t size;
        size_t width = 0;
        if (!text_to_size(item, &size)) {
            buffer_release(&out);
            return decoder_fail(decoder);
        }
        for (size -= size != 0; size; size >>= 1)
            width++;
        buffer_separate(&out, out.length);
        buffer_byte(&out, 'i');
        buffer_number(&out, width);
    }
    return buffer_finish(&out);
}

static struct text call_hw_fields(struct decoder *decoder, const struct text *arguments)
{
    struct text type = without_type_aliases(decoder, arguments[0]);
    struct text fields = hw_body(type, hw_body(type, "union").start ? "union" : "struct");
    return fields.start ? fields : decoder_fail(decoder);
}

static struct text call_hw_field_types(struct decoder *decoder, const struct text *arguments)
{
    struct text fields = call_hw_fields(decoder, arguments);
    struct buffer out = {.context = decoder->context};
    bool fits = fields.start != NULL;
    for (struct text field; fits && (field = take_list_item(decoder->context, &fields)).start;) {
        struct lexer lexer;
        lexer_init(&lexer, decoder->context, field);
        lexer_next(&lexer);
        struct text type = lexer_accept(&lexer, ':') ? read_inner_type(&lexer) : NO_TEXT;
        fits = type.start != NULL;
        buffer_separate(&out, out.length);
        buffer_append(&out, type);
    }
    struct text types = buffer_finish(&out);
    return fits ? types : decoder_fail(decoder);
}

static struct text first_token(struct context *context, struct text text)
{
    struct lexer lexer;
    lexer_init(&lexer, context, text);
    return lexer_text(&lexer);
}

/* Each item of the list between `before` and `after`, with the word that it starts with quoted. */
static struct text quote_items(struct context *context, struct text list, const char *before,
                               const char *after)
{
    struct buffer out = {.context = context};
    for (struct text item; (item = take_list_item(context, &list)).start;) {
        struct text name = first_token(context, item);
        buffer_separate(&out, out.length);
        buffer_string(&out, before);
        append_quoted(&out, unquote(context, name));
        buffer_append(&out, text_after(item, name.length));
        buffer_string(&out, after);
    }
    return buffer_finish(&out);
}

static struct text call_quote_items(struct decoder *decoder, const struct text *arguments)
{
    return quote_items(decoder->context, arguments[0], "", "");
}

static struct text call_hw_parameters(struct decoder *decoder, const struct text *arguments)
{
    return quote_items(decoder->context, arguments[0], "#hw.param.decl<", ">");
}

static struct text call_hw_path(struct decoder *decoder, const struct text *arguments)
{
    struct buffer out = {.context = decoder->context};
    struct text list = arguments[0];
    for (struct text item; (item = take_list_item(decoder->context, &list)).start;) {
        bool is_inner = first_token(decoder->context, item).length != item.length;
        buffer_separate(&out, out.length);
        buffer_string(&out, is_inner ? "#hw.innerNameRef<" : "");
        buffer_append(&out, item);
        buffer_string(&out, is_inner ? ">" : "");
    }
    return buffer_finish(&out);
}

const struct function circt_functions[] = {
    {"hw_element", 1, call_hw_element},       {"hw_size", 1, call_hw_size},
    {"hw_width", 1, call_hw_width},           {"hw_field_types", 1, call_hw_field_types},
    {"hw_fields", 1, call_hw_fields},         {"hw_path", 1, call_hw_path},
    {"address_types", 1, call_address_types}, {"hw_parameters", 1, call_hw_parameters},
    {"quote_items", 1, call_quote_items},     {0},
};
