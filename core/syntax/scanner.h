/* Finds lexemes in IR text that has been lexed without error. Unlike the lexer it can look inside
 * dialects' bodies, and it crosses whatever the caller does not ask for as mere bytes. A scanner is
 * a small value: copy it to look ahead. */
#ifndef CORE_SYNTAX_SCANNER_H
#define CORE_SYNTAX_SCANNER_H

#include "core/syntax/lexer.h"

enum lexeme {
    LEXEME_WORD = 1 << 0,
    LEXEME_NUMBER = 1 << 1, /* without its sign; each size of a shape is one */
    LEXEME_MARK = 1 << 2,   /* `->`, the 'x' of a shape, or any other byte that is no blank */
    LEXEME_STRING = 1 << 3,
    LEXEME_COMMENT = 1 << 4, /* without its line end; a body has none */
    LEXEME_LINE_END = 1 << 5,
    LEXEME_NAME = 1 << 6,    /* %value, %value#1 or ^label */
    LEXEME_SYMBOL = 1 << 7,  /* a whole path, such as @a::@b */
    LEXEME_ALIAS = 1 << 8,   /* in a body it may name no alias */
    LEXEME_DIALECT = 1 << 9, /* #dialect.name or !dialect.name, without its body */

    /* One of these that is not asked for is scanned as the kinds above. */
    LEXEME_BODY = 1 << 10,           /* an outermost dialect's name with its <body> */
    LEXEME_LOCATION = 1 << 11,       /* `loc(...)` of an op or an argument */
    LEXEME_LOCATION_VALUE = 1 << 12, /* `loc(...)` as an attribute */
    LEXEME_ELEMENTS = 1 << 13,       /* the keyword of `dense<`, `dense_resource<` or `sparse<` */
    LEXEME_PARENTHESIS = 1 << 14,    /* an opening one */

    /* All but blanks and comments, in its smallest parts. */
    LEXEME_TOKENS = LEXEME_WORD | LEXEME_NUMBER | LEXEME_MARK | LEXEME_STRING | LEXEME_NAME |
                    LEXEME_SYMBOL | LEXEME_ALIAS | LEXEME_DIALECT,
};

struct scanner {
    enum lexeme kind;
    struct text text;
    const char *at, *end; /* what is left; a caller may move `at` on to the end of a lexeme */

    struct context *context;
    const char *start; /* of the text, or of what follows the last comment */
    char earlier_mark; /* the last byte before `start` that is no blank; zero if none is known */
    const char *body_end, *number_end;
    const char *clause_end; /* of the last `loc(...)`: one inside it is no location of its own */
};

/* The byte after `text` must be readable and must not continue a word. */
static inline struct scanner scanner_of(struct context *context, struct text text)
{
    return (struct scanner){.at = text.start,
                            .end = text_end(text),
                            .context = context,
                            .start = text.start,
                            .body_end = text.start,
                            .clause_end = text.start};
}

/* For scanner_next: reads whatever is no simple punctuation. */
bool scanner_scan(struct scanner *scanner, unsigned wanted);

/* Goes to the next lexeme of one of the `wanted` kinds; false at the end. A body or a location that
 * the text does not close runs to its end. */
ALWAYS_INLINE bool scanner_next(struct scanner *scanner, unsigned wanted)
{
    if ((wanted & (LEXEME_MARK | LEXEME_PARENTHESIS)) != LEXEME_MARK ||
        scanner->at >= scanner->end || !byte_is(*scanner->at, BYTE_PUNCTUATION))
        return scanner_scan(scanner, wanted);
    scanner->kind = LEXEME_MARK;
    scanner->text = (struct text){scanner->at++, 1};
    return true;
}

/* Whether what follows the current lexeme stands in a dialect's body. */
static inline bool scanner_is_in_body(const struct scanner *scanner)
{
    return scanner->at < scanner->body_end;
}

/* Passes the next token if it is `mark`. */
bool scanner_accept(struct scanner *scanner, char mark);

/* At the keyword `dense_resource`, passes its key and returns it. No text at any other lexeme. */
struct text scanner_take_resource_key(struct scanner *scanner);

/* Removes the first symbol of a path and returns it; no text at the end. A name without an '@' is
 * a whole path. */
struct text take_path_symbol(struct context *context, struct text *path);

#endif
