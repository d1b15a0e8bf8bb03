/* The parts of builtin attributes. */
#ifndef CORE_SYNTAX_LITERALS_H
#define CORE_SYNTAX_LITERALS_H

#include "core/syntax/lexer.h"

enum literal_kind {
    LITERAL_OTHER,
    LITERAL_NUMBER,
    LITERAL_BOOLEAN,
    LITERAL_STRING,
    LITERAL_SYMBOL,
    LITERAL_ARRAY,
    LITERAL_ELEMENTS, /* dense, dense_resource or sparse */
};

struct typed_literal {
    enum literal_kind kind;
    struct text literal;
    struct text type; /* no text if none follows */
};

enum literal_kind literal_kind_at(const struct lexer *lexer);

/* Passes an attribute. The literal is no text if there is none. */
struct typed_literal read_typed_literal(struct lexer *lexer);

/* Of the attribute that `text` starts with. */
struct typed_literal split_typed_literal(struct context *context, struct text text);

/* What stands between the angle brackets of elements. */
struct text literal_contents(struct text literal);

#endif
