#include "core/syntax/lexer.h"

void lexer_init(struct lexer *lexer, struct context *context, struct text text)
{
    *lexer = (struct lexer){.end = text_end(text), .context = context};
    lexer_seek(lexer, text.start);
    lexer->starts_line = true;
}

void lexer_fail_expected(const struct lexer *lexer, const char *what)
{
    if (lexer->kind == TOKEN_END)
        fail_at(lexer->context, lexer->previous_stop, "expected %s, but the text ends here", what);
    fail_at(lexer->context, lexer->start, "expected %s", what);
}

void fail_too_deep(struct context *context, const char *place)
{
    fail_at(context, place, "the nesting is too deep: the limit is %d levels", MAX_NESTING);
}

const char *lexer_string_end(struct context *context, const char *quote, const char *end)
{
    for (const char *at = quote + 1;;) {
        at = bytes_find_string_stop(at, end);
        if (at < end && *at == '"')
            return at + 1;
        if (end - at < 2 || *at != '\\')
            fail_at(context, quote, "this string has no closing quote on its line");
        if (at[1] == '"' || at[1] == '\\' || at[1] == 'n' || at[1] == 't')
            at += 2;
        else if (end - at > 2 && byte_is(at[1], BYTE_HEX) && byte_is(at[2], BYTE_HEX))
            at += 3;
        else
            fail_at(context, at, "unknown escape in a string");
    }
}

const char *lexer_comment_end(const char *at, const char *end)
{
    while (at < end && *at != '\n' && *at != '\r')
        at++;
    return at;
}

/* A dialect's body is raw: only brackets, strings and arrows count, and // is no comment. */
NO_INLINE static const char *body_end(const struct lexer *lexer, const char *open)
{
    char closers[MAX_NESTING];
    size_t depth = 0;
    for (const char *at = open; at < lexer->end;) {
        char byte = *at++;
        if (byte_is(byte, BYTE_SHAPE) && byte != '-')
            continue;
        switch (byte) {
        case '<':
        case '(':
        case '[':
        case '{':
            if (depth == MAX_NESTING)
                fail_too_deep(lexer->context, at - 1);
            closers[depth++] = (char)(byte + (byte == '(' ? 1 : 2));
            break;
        case '>':
        case ')':
        case ']':
        case '}':
            if (!depth || closers[--depth] != byte)
                fail_at(lexer->context, at - 1, "unbalanced '%c' in a dialect's body", byte);
            if (!depth)
                return at;
            break;
        case '-':
            at += *at == '>';
            break;
        case '"':
            at = lexer_string_end(lexer->context, at - 1, lexer->end);
            break;
        default:
            break;
        }
    }
    fail_at(lexer->context, open, "this '<' is never closed");
}

NO_INLINE static _Noreturn void fail_no_name(const struct lexer *lexer, const char *sigil)
{
    fail_at(lexer->context, sigil, "expected a name after '%c'", *sigil);
}

static inline const char *name_end(const struct lexer *lexer, const char *sigil)
{
    if (!byte_is(sigil[1], BYTE_SUFFIX))
        fail_no_name(lexer, sigil);
    return byte_is(sigil[1], BYTE_DIGIT) ? bytes_skip_wide(sigil + 1, lexer->end, BYTE_DIGIT)
                                         : bytes_skip_wide(sigil + 1, lexer->end, BYTE_SUFFIX);
}

const char *number_end(const char *start)
{
    const char *at = bytes_skip(start, BYTE_IDENTIFIER);
    bool signed_exponent = (*at == '+' || *at == '-') && (at[-1] | 0x20) == 'e' &&
                           byte_is(at[1], BYTE_DIGIT) && text_has(text_between(start, at), '.');
    return signed_exponent ? bytes_skip(at + 1, BYTE_DIGIT) : at;
}

static inline void set_token(struct lexer *lexer, int kind, const char *stop)
{
    lexer->kind = kind;
    lexer->stop = stop;
}

NO_INLINE static void lex_alias_or_dialect(struct lexer *lexer, const char *at)
{
    if (at[0] == '#' && at[1] == '-' && at[2] == '}') {
        set_token(lexer, TOKEN_METADATA_CLOSE, at + 3);
        return;
    }
    const char *stop = bytes_skip_wide(at + 1, lexer->end, BYTE_WORD);
    if (byte_is(at[1], BYTE_LETTER) && *stop != '<' && !byte_is(*stop, BYTE_SUFFIX)) {
        set_token(lexer, TOKEN_ALIAS, stop);
        return;
    }
    stop = name_end(lexer, at);
    int dialect_kind = *at == '#' ? TOKEN_DIALECT_ATTRIBUTE : TOKEN_DIALECT_TYPE;
    if (byte_is(at[1], BYTE_DIGIT))
        set_token(lexer, TOKEN_ALIAS, stop);
    else if (*stop == '<' && stop < lexer->end)
        set_token(lexer, dialect_kind, body_end(lexer, stop));
    else
        set_token(lexer, text_has(text_between(at, stop), '.') ? dialect_kind : TOKEN_ALIAS, stop);
}

static void lex_symbol(struct lexer *lexer, const char *at)
{
    if (at[1] == '"')
        set_token(lexer, TOKEN_SYMBOL, lexer_string_end(lexer->context, at + 1, lexer->end));
    else if (byte_is(at[1], BYTE_LETTER))
        set_token(lexer, TOKEN_SYMBOL, bytes_skip(at + 1, BYTE_IDENTIFIER));
    else
        fail_at(lexer->context, at, "expected a name or a string after '@'");
}

/* The token `spelling` if it stands here, or else its first byte alone. */
static inline void lex_longest(struct lexer *lexer, struct text spelling, int kind)
{
    if (text_starts_with(text_between(lexer->start, lexer->end), spelling))
        set_token(lexer, kind, lexer->start + spelling.length);
    else
        set_token(lexer, spelling.start[0], lexer->start + 1);
}

static _Noreturn void fail_unexpected(const struct lexer *lexer, const char *at)
{
    if (*at > ' ' && *at < 0x7F)
        fail_at(lexer->context, at, "unexpected character '%c'", *at);
    fail_at(lexer->context, at, "unexpected byte 0x%02X outside a string or comment",
            (unsigned char)*at);
}

NO_INLINE static void lex_rare(struct lexer *lexer, const char *at)
{
    if (*at == '@')
        lex_symbol(lexer, at);
    else if (*at == '^')
        set_token(lexer, TOKEN_LABEL, name_end(lexer, at));
    else if (*at == '.')
        lex_longest(lexer, TEXT("..."), TOKEN_ELLIPSIS);
    else if (*at == '/')
        set_token(lexer, '/', at + 1);
    else if (byte_is(*at, BYTE_DIGIT))
        set_token(lexer, TOKEN_NUMBER, number_end(at));
    else if (byte_is(*at, BYTE_PUNCTUATION))
        set_token(lexer, *at, at + 1);
    else
        fail_unexpected(lexer, at);
}

NO_INLINE static void lex_string(struct lexer *lexer, const char *at)
{
    set_token(lexer, TOKEN_STRING, lexer_string_end(lexer->context, at, lexer->end));
}

NO_INLINE static void lex_after_blanks(struct lexer *lexer, const char *at)
{
    for (; at < lexer->end; at++) {
        if (*at == '\n' || *at == '\r')
            lexer->starts_line = true;
        else if (at[0] == '/' && at[1] == '/')
            at = lexer_comment_end(at, lexer->end) - 1;
        else if (!byte_is(*at, BYTE_BLANK))
            break;
    }
    lexer_read_token(lexer, at);
}

/* Each case is a leaf or a tail call, so the common ones save no registers. */
void lexer_read_token(struct lexer *lexer, const char *at)
{
    if (*at == '\n' && at < lexer->end) {
        lexer->starts_line = true;
        at = bytes_skip_spaces(at + 1, lexer->end);
    }
    lexer->start = at;
    if (at >= lexer->end)
        set_token(lexer, TOKEN_END, lexer->start = lexer->end);
    else if (byte_is(*at, BYTE_LETTER))
        set_token(lexer, TOKEN_IDENTIFIER, bytes_skip_wide(at + 1, lexer->end, BYTE_IDENTIFIER));
    else if (*at == '%')
        set_token(lexer, TOKEN_VALUE, name_end(lexer, at));
    else if (*at == ':')
        lex_longest(lexer, TEXT("::"), TOKEN_DOUBLE_COLON);
    else if (*at == '=')
        lex_longest(lexer, TEXT("=>"), TOKEN_DOUBLE_ARROW);
    else if (byte_is(*at, BYTE_BLANK) || (at[0] == '/' && at[1] == '/'))
        lex_after_blanks(lexer, at);
    else if (*at == '"')
        lex_string(lexer, at);
    else if (*at == '#' || *at == '!')
        lex_alias_or_dialect(lexer, at);
    else if (*at == '-')
        lex_longest(lexer, TEXT("->"), TOKEN_ARROW);
    else if (*at == '{')
        lex_longest(lexer, TEXT("{-#"), TOKEN_METADATA_OPEN);
    else
        lex_rare(lexer, at);
}
