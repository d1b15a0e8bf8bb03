/* The template functions that the LLVM dialect's rules need: parts of its types, and the encodings
 * of its flags and indices. */
#include "core/dialect/decoder.h"
#include "core/syntax/quoting.h"
#include "core/syntax/types.h"

enum {
    MAX_MEMBER_DEPTH = 100 /* each step into an aggregate reads its text again */
};

/* Inside an LLVM type, the dialect's own types may leave out their prefix. */
static struct text with_prefix(struct context *context, struct text type)
{
    struct lexer lexer;
    lexer_init(&lexer, context, type);
    if (lexer.kind != TOKEN_IDENTIFIER || at_type(&lexer))
        return type;
    struct buffer out = {.context = context};
    buffer_string(&out, "!llvm.");
    buffer_append(&out, lexer_text(&lexer));
    lexer_next(&lexer);
    buffer_append(&out, text_between(lexer.start, lexer.end));
    return buffer_finish(&out);
}

/* What stands between `opening` and a final '>'; no text for any other type. */
static struct text type_body(struct text type, struct text opening)
{
    if (!text_starts_with(type, opening) || !text_ends_with(type, TEXT(">")))
        return NO_TEXT;
    return text_between(type.start + opening.length, text_end(type) - 1);
}

/* struct-body ::= (string `,`)? `packed`? `(` type-list `)` */
static struct text struct_member(struct context *context, struct text body, size_t index)
{
    struct lexer lexer;
    lexer_init(&lexer, context, body);
    if (lexer_accept(&lexer, TOKEN_STRING) && !lexer_accept(&lexer, ','))
        return NO_TEXT;
    lexer_accept_keyword(&lexer, "packed");
    const char *first = lexer.stop;
    if (lexer.kind != '(' || !skip_brackets(&lexer))
        return NO_TEXT;
    struct text members = text_between(first, lexer.previous_stop - 1);
    struct text member = take_list_item(context, &members);
    for (; index && member.start; index--)
        member = take_list_item(context, &members);
    return member;
}

/* array-body ::= integer `x` type */
static struct text array_member(struct context *context, struct text body)
{
    return take_dimension(&body).start ? take_list_item(context, &body) : NO_TEXT;
}

static struct text member_at(struct context *context, struct text type, size_t index)
{
    struct text body = type_body(type, TEXT("!llvm.struct<"));
    if (body.start)
        return struct_member(context, body, index);
    body = type_body(type, TEXT("!llvm.array<"));
    return body.start ? array_member(context, body) : NO_TEXT;
}

static struct text call_llvm_member(struct decoder *decoder, const struct text *arguments)
{
    struct context *context = decoder->context;
    struct text type = arguments[0];
    struct text path = arguments[1];
    size_t depth = 0;
    for (struct text step; (step = take_list_item(context, &path)).start;) {
        size_t index;
        if (++depth > MAX_MEMBER_DEPTH || !text_to_size(step, &index))
            return decoder_fail(decoder);
        type = member_at(context, decoder_resolve(decoder, type), index);
        if (!type.length)
            return decoder_fail(decoder);
        type = with_prefix(context, type);
    }
    return type;
}

static struct text call_with_length(struct decoder *decoder, const struct text *arguments)
{
    struct shaped_type vector;
    if (!split_shaped_type(decoder->context, decoder_resolve(decoder, arguments[0]), &vector) ||
        !text_is(vector.keyword, "vector") || vector.rank != 1)
        return decoder_fail(decoder);
    bool is_scalable = text_has(vector.shape, '[');
    struct buffer out = {.context = decoder->context};
    buffer_string(&out, is_scalable ? "vector<[" : "vector<");
    buffer_append(&out, arguments[1]);
    buffer_string(&out, is_scalable ? "]x" : "x");
    buffer_append(&out, vector.element);
    buffer_byte(&out, '>');
    return buffer_finish(&out);
}

static struct text call_string_size(struct decoder *decoder, const struct text *arguments)
{
    struct lexer lexer;
    lexer_init(&lexer, decoder->context, decoder_resolve(decoder, arguments[0]));
    if (lexer.kind != TOKEN_STRING)
        return decoder_fail(decoder);
    struct text bytes = unquote(decoder->context, lexer_text(&lexer));
    return arena_format(decoder->context, "%zu", bytes.length);
}

/* table ::= (word number)* */
static bool find_flag(struct text table, struct text flag, size_t *bits)
{
    for (struct text word; (word = text_take_word(&table)).length;) {
        struct text number = text_take_word(&table);
        if (text_equal(word, flag))
            return text_to_size(number, bits);
    }
    return false;
}

static struct text call_flag_bits(struct decoder *decoder, const struct text *arguments)
{
    struct text flags = arguments[0];
    size_t all = 0;
    for (struct text flag; (flag = take_list_item(decoder->context, &flags)).start;) {
        size_t bits;
        if (!find_flag(arguments[1], flag, &bits))
            return decoder_fail(decoder);
        all |= bits;
    }
    return arena_format(decoder->context, "%zu", all);
}

static struct text call_replace_items(struct decoder *decoder, const struct text *arguments)
{
    struct text list = arguments[0];
    struct buffer out = {.context = decoder->context};
    size_t count = 0;
    for (struct text item; (item = take_list_item(decoder->context, &list)).start;) {
        buffer_separate(&out, count++);
        buffer_append(&out, text_equal(item, arguments[1]) ? arguments[2] : item);
    }
    return buffer_finish(&out);
}

const struct function llvm_functions[] = {
    {"llvm_member", 2, call_llvm_member},     {"with_length", 2, call_with_length},
    {"string_size", 1, call_string_size},     {"flag_bits", 2, call_flag_bits},
    {"replace_items", 3, call_replace_items}, {0},
};
