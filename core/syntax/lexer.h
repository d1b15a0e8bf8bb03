/* MLIR's tokens. A lexer is a small value: copy it to look ahead, and assign it to go back.
 * Text that is no token fails through the context. */
#ifndef CORE_SYNTAX_LEXER_H
#define CORE_SYNTAX_LEXER_H

#include "core/base/context.h"
#include "core/syntax/bytes.h"

enum {
    MAX_NESTING = 12000 /* of regions, and of brackets */
};

/* A punctuation mark of one byte is its own kind. */
enum {
    TOKEN_END = 256,
    TOKEN_IDENTIFIER,
    TOKEN_NUMBER, /* with any letters that touch it, as in 4x8xf32 */
    TOKEN_STRING,
    TOKEN_VALUE,             /* %name */
    TOKEN_LABEL,             /* ^name */
    TOKEN_SYMBOL,            /* @name or @"name" */
    TOKEN_ALIAS,             /* #name or !name */
    TOKEN_DIALECT_ATTRIBUTE, /* #dialect.name, with its raw <body> */
    TOKEN_DIALECT_TYPE,      /* !dialect.name, likewise */
    TOKEN_ARROW,
    TOKEN_DOUBLE_ARROW,
    TOKEN_DOUBLE_COLON,
    TOKEN_ELLIPSIS,
    TOKEN_METADATA_OPEN,
    TOKEN_METADATA_CLOSE,
    TOKEN_KIND_LIMIT,
};

struct lexer {
    int kind;
    bool starts_line;
    const char *start, *stop;  /* of the current token */
    const char *previous_stop; /* of the token before it */
    const char *end;
    struct context *context;
    struct alias_observer *observer; /* see grammar.h; may be null */
};

/* Reads the first token. The byte after `text` must be readable and must not continue a token. */
void lexer_init(struct lexer *lexer, struct context *context, struct text text);

/* For lexer_next: reads whatever is no simple punctuation. */
void lexer_read_token(struct lexer *lexer, const char *at);

ALWAYS_INLINE void lexer_next(struct lexer *lexer)
{
    const char *at = lexer->previous_stop = lexer->stop;
    at += *at == ' ';
    lexer->starts_line = false;
    if (at < lexer->end && byte_is(*at, BYTE_PUNCTUATION)) {
        lexer->kind = (unsigned char)*at;
        lexer->start = at;
        lexer->stop = at + 1;
    } else {
        lexer_read_token(lexer, at);
    }
}

/* Goes on at `place`, as if a token had just ended there. */
static inline void lexer_seek(struct lexer *lexer, const char *place)
{
    lexer->stop = place;
    lexer_next(lexer);
}

static inline struct text lexer_text(const struct lexer *lexer)
{
    return text_between(lexer->start, lexer->stop);
}

/* The text from `start` to the end of the last token passed. */
static inline struct text lexer_since(const struct lexer *lexer, const char *start)
{
    return text_between(start, lexer->previous_stop > start ? lexer->previous_stop : start);
}

static inline bool lexer_accept(struct lexer *lexer, int kind)
{
    if (lexer->kind != kind)
        return false;
    lexer_next(lexer);
    return true;
}

ALWAYS_INLINE bool lexer_at_keyword(const struct lexer *lexer, const char *keyword)
{
    return lexer->kind == TOKEN_IDENTIFIER && text_is(lexer_text(lexer), keyword);
}

static inline bool lexer_accept_keyword(struct lexer *lexer, const char *keyword)
{
    return lexer_at_keyword(lexer, keyword) && lexer_accept(lexer, TOKEN_IDENTIFIER);
}

/* A lexer one token further on, which tells no observer what it passes. */
static inline struct lexer lexer_peek(const struct lexer *lexer)
{
    struct lexer next = *lexer;
    next.observer = NULL;
    lexer_next(&next);
    return next;
}

/* Fails with "expected `what`" at the current token. */
_Noreturn void lexer_fail_expected(const struct lexer *lexer, const char *what);

static inline void lexer_expect(struct lexer *lexer, int kind, const char *what)
{
    if (!lexer_accept(lexer, kind))
        lexer_fail_expected(lexer, what);
}

_Noreturn void fail_too_deep(struct context *context, const char *place);

/* For ')', ']', '}' and '>'. */
static inline char opener_of(char closer)
{
    return (char)(closer - (closer == ')' ? 1 : 2));
}

/* The end of the name after '%', '^', '#' or '!'.
 * suffix-id ::= digit+ | (letter | [$._-]) (letter | digit | [$._-])* */
static inline const char *suffix_end(const char *sigil)
{
    return bytes_skip(sigil + 1, byte_is(sigil[1], BYTE_DIGIT) ? BYTE_DIGIT : BYTE_SUFFIX);
}

/* The end of the number that starts at `start`. */
const char *number_end(const char *start);

/* The end of the string whose quote is at `quote`. */
const char *lexer_string_end(struct context *context, const char *quote, const char *end);

/* The end of the comment that starts at `at`, before its line ending. */
const char *lexer_comment_end(const char *at, const char *end);

#endif
