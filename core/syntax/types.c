#include "core/syntax/types.h"

#include "core/syntax/grammar.h"

/* dimension ::= digit+ | `?` | `*` | `[` digit+ `]` */
struct text take_dimension(struct text *shape)
{
    const char *end = text_end(*shape);
    const char *start = bytes_skip_blanks(shape->start, end);
    if (start == end)
        return NO_TEXT;
    const char *stop = bytes_skip(start, BYTE_DIGIT);
    if (*start == '?' || *start == '*') {
        stop = start + 1;
    } else if (*start == '[') {
        stop = bytes_skip_blanks(bytes_skip(bytes_skip_blanks(start + 1, end), BYTE_DIGIT), end);
        stop = *stop == ']' ? stop + 1 : start;
    }
    const char *cross = bytes_skip_blanks(stop, end);
    if (stop == start || cross >= end || *cross != 'x')
        return NO_TEXT;
    *shape = text_between(cross + 1, end);
    return text_between(start, stop);
}

bool split_shaped_type(struct context *context, struct text type, struct shaped_type *shaped)
{
    struct lexer lexer;
    lexer_init(&lexer, context, type);
    *shaped = (struct shaped_type){.keyword = lexer_text(&lexer), .is_ranked = true};
    if (lexer.kind != TOKEN_IDENTIFIER || !is_type_keyword(shaped->keyword) ||
        text_is(shaped->keyword, "tuple") || !text_ends_with(type, TEXT(">")))
        return false;
    lexer_next(&lexer);
    if (lexer.kind != '<')
        return false;
    struct text inside = text_between(lexer.stop, text_end(type) - 1);
    for (struct text dimension; (dimension = take_dimension(&inside)).start;) {
        if (text_is(dimension, "*"))
            shaped->is_ranked = false;
        else
            shaped->rank++;
    }
    shaped->shape = text_between(lexer.stop, inside.start);
    lexer_init(&lexer, context, inside);
    const char *element = lexer.start;
    if (!skip_type(&lexer))
        return false;
    shaped->element = lexer_since(&lexer, element);
    bool has_rest = lexer_accept(&lexer, ',');
    shaped->rest = text_trim(text_between(lexer.start, text_end(inside)));
    return has_rest == (shaped->rest.length != 0);
}

struct text type_kind(struct context *context, struct text type)
{
    struct shaped_type shaped;
    if (split_shaped_type(context, type, &shaped))
        return shaped.is_ranked ? shaped.keyword : TEXT("unranked");
    if (type.start[0] == '(')
        return TEXT("function");
    struct text name = text_between(type.start, bytes_skip(type.start + 1, BYTE_SUFFIX));
    if (type.start[0] == '!' || !byte_is(text_end(name)[-1], BYTE_DIGIT))
        return type.start[0] == 'f' ? TEXT("float") : name;
    return text_has(name, 'i') ? TEXT("integer") : TEXT("float");
}

/* Appends the types that stand directly inside `type`. */
static bool read_inner_types(struct context *context, struct text type, text_vector *inner)
{
    struct lexer lexer;
    lexer_init(&lexer, context, type);
    size_t input_count;
    if (lexer.kind == '(')
        return read_function_type(&lexer, inner, &input_count);
    if (lexer_accept_keyword(&lexer, "tuple"))
        return lexer_accept(&lexer, '<') &&
               (lexer.kind == '>' || (read_type_list(&lexer, inner) && lexer.kind == '>'));
    if (lexer.kind != TOKEN_IDENTIFIER || lexer.stop == text_end(type))
        return true;
    struct shaped_type shaped;
    if (!split_shaped_type(context, type, &shaped))
        return false;
    VECTOR_PUSH(context, inner, shaped.element);
    if (text_is(shaped.keyword, "complex"))
        return !shaped.shape.length && !shaped.rest.length;
    if (text_is(shaped.keyword, "vector"))
        return shaped.is_ranked && !shaped.rest.length && !text_has(shaped.shape, '?');
    return (shaped.is_ranked || !shaped.rank) && !text_has(shaped.shape, '[');
}

void check_type(struct context *context, struct text type)
{
    text_vector pending = {0};
    VECTOR_PUSH(context, &pending, type);
    while (pending.count) {
        type = VECTOR_POP(&pending);
        if (!read_inner_types(context, type, &pending))
            fail_at(context, type.start, "'%.*s' is not a valid type", TEXT_SHOWN(type));
    }
    VECTOR_RELEASE(context, &pending);
}
