#include "core/syntax/literals.h"

#include "core/syntax/grammar.h"

enum literal_kind literal_kind_at(const struct lexer *lexer)
{
    if (lexer->kind == TOKEN_NUMBER || lexer->kind == '-')
        return LITERAL_NUMBER;
    if (lexer_at_keyword(lexer, "true") || lexer_at_keyword(lexer, "false"))
        return LITERAL_BOOLEAN;
    if (lexer_at_keyword(lexer, "dense") || lexer_at_keyword(lexer, "dense_resource") ||
        lexer_at_keyword(lexer, "sparse"))
        return lexer_peek(lexer).kind == '<' ? LITERAL_ELEMENTS : LITERAL_OTHER;
    return lexer->kind == TOKEN_STRING   ? LITERAL_STRING
           : lexer->kind == TOKEN_SYMBOL ? LITERAL_SYMBOL
           : lexer->kind == '['          ? LITERAL_ARRAY
                                         : LITERAL_OTHER;
}

struct typed_literal read_typed_literal(struct lexer *lexer)
{
    struct typed_literal typed = {.kind = literal_kind_at(lexer)};
    const char *start = lexer->start;
    if (!skip_literal(lexer))
        return typed;
    typed.literal = lexer_since(lexer, start);
    struct lexer ahead = *lexer;
    if (!lexer_accept(&ahead, ':'))
        return typed;
    start = ahead.start;
    if (skip_type(&ahead)) {
        typed.type = lexer_since(&ahead, start);
        *lexer = ahead;
    }
    return typed;
}

struct typed_literal split_typed_literal(struct context *context, struct text text)
{
    struct lexer lexer;
    if (!text.start)
        return (struct typed_literal){0};
    lexer_init(&lexer, context, text);
    return read_typed_literal(&lexer);
}

struct text literal_contents(struct text literal)
{
    return text_trim(text_between(text_find(literal, TEXT("<")) + 1, text_end(literal) - 1));
}
