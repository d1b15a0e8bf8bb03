#include "core/syntax/grammar.h"

static bool is_container_keyword(struct text word)
{
    return text_is(word, "tensor") || text_is(word, "memref") || text_is(word, "vector") ||
           text_is(word, "complex") || text_is(word, "tuple");
}

static bool is_scalar_keyword(struct text word)
{
    const char *digits = word.start + 1;
    if (text_starts_with(word, TEXT("si")) || text_starts_with(word, TEXT("ui")))
        digits++;
    else if (word.start[0] == 'f')
        return word.length > 1 && byte_is(word.start[1], BYTE_DIGIT);
    else if (word.start[0] != 'i')
        return text_is(word, "bf16") || text_is(word, "tf32") || text_is(word, "none") ||
               text_is(word, "token");
    return (digits < text_end(word) && bytes_skip(digits, BYTE_DIGIT) == text_end(word)) ||
           text_is(word, "index");
}

bool is_type_keyword(struct text word)
{
    return word.length && (is_scalar_keyword(word) || is_container_keyword(word));
}

bool is_visibility(struct text word)
{
    return text_is(word, "private") || text_is(word, "public") || text_is(word, "nested");
}

static bool at_type_alias(const struct lexer *lexer)
{
    return lexer->kind == TOKEN_ALIAS && lexer->start[0] == '!';
}

bool at_type(const struct lexer *lexer)
{
    return lexer->kind == '(' || lexer->kind == TOKEN_DIALECT_TYPE || at_type_alias(lexer) ||
           (lexer->kind == TOKEN_IDENTIFIER && is_type_keyword(lexer_text(lexer)));
}

static inline void pass_token(struct lexer *lexer)
{
    if (lexer->kind == TOKEN_ALIAS && lexer->observer)
        lexer->observer->see(lexer->observer, lexer_text(lexer), false);
    lexer_next(lexer);
}

static bool is_opener(char byte)
{
    return byte == '(' || byte == '[' || byte == '{' || byte == '<';
}

/* An affine set's <= and >= stand inside parentheses, and are no brackets. */
static bool is_comparison(const struct lexer *lexer, const char *angle)
{
    if (*angle != '<' || (!byte_is(angle[1], BYTE_BLANK) && angle[1] != '/'))
        return *angle == '<' && angle[1] == '=';
    struct lexer next = *lexer;
    lexer_seek(&next, angle + 1);
    return next.kind == '=';
}

/* Passes what needs a real token: an alias, a dialect's body, a comment, or a fault. */
static const char *skip_token_at(struct lexer *lexer, const char *at)
{
    lexer_seek(lexer, at);
    if (lexer->kind == TOKEN_ALIAS && lexer->observer)
        lexer->observer->see(lexer->observer, lexer_text(lexer), false);
    return lexer->kind < TOKEN_END && lexer->start != at ? lexer->start : lexer->stop;
}

/* Most of a generic op stands in brackets, so words, numbers and separators are crossed as bytes.
 */
NO_INLINE static bool skip_nested_brackets(struct lexer *lexer)
{
    char closers[MAX_NESTING];
    size_t depth = 0;
    const char *at = lexer->start;
    if (lexer->kind >= TOKEN_END || !is_opener(*at) || is_comparison(lexer, at))
        return false;
    do {
        const char *word = at;
        at = bytes_skip_wide(at, lexer->end, BYTE_SHAPE);
        at -= *at == '>' && at > word && at[-1] == '-'; /* an arrow */
        if (*at == '$') /* inside a word or number, which the lexer must see whole */
            while (at > word && byte_is(at[-1], BYTE_IDENTIFIER))
                at--;
        char byte = *at;
        if (at >= lexer->end || ((byte == ')' || byte == ']' || byte == '}') &&
                                 (!depth || byte != closers[depth - 1]))) {
            lexer_seek(lexer, at < lexer->end ? at : lexer->end);
            return false;
        }
        if (is_opener(byte) && !is_comparison(lexer, at)) {
            if (depth == MAX_NESTING)
                fail_too_deep(lexer->context, at);
            closers[depth++] = (char)(byte + (byte == '(' ? 1 : 2));
        } else if (depth && byte == closers[depth - 1]) {
            depth--;
        } else if (byte == '"') {
            at = lexer_string_end(lexer->context, at, lexer->end) - 1;
        } else {
            at = skip_token_at(lexer, at) - 1;
        }
        at++;
    } while (depth);
    lexer_seek(lexer, at);
    return true;
}

/* The end of brackets as flat as <4x?xf32> or [0, 1] that open at `open`, or null. */
static inline const char *flat_brackets_end(const struct lexer *lexer, const char *open)
{
    if (*open != '<' && *open != '[')
        return NULL;
    const char *close = bytes_skip_wide(open + 1, lexer->end, BYTE_SHAPE);
    return close < lexer->end ? flat_brackets_close(open, close) : NULL;
}

bool skip_brackets(struct lexer *lexer)
{
    const char *flat_end = lexer->kind < TOKEN_END ? flat_brackets_end(lexer, lexer->start) : NULL;
    if (!flat_end)
        return skip_nested_brackets(lexer);
    lexer_seek(lexer, flat_end);
    return true;
}

static bool skip_brackets_of(struct lexer *lexer, int opener)
{
    return lexer->kind == opener && skip_brackets(lexer);
}

static bool skip_non_function_type(struct lexer *lexer)
{
    if (lexer->kind == TOKEN_IDENTIFIER) {
        if (is_container_keyword(lexer_text(lexer))) {
            const char *flat_end =
                *lexer->stop == '<' ? flat_brackets_end(lexer, lexer->stop) : NULL;
            if (flat_end) {
                lexer_seek(lexer, flat_end);
                return true;
            }
            lexer_next(lexer);
            return skip_brackets_of(lexer, '<');
        }
        if (!is_scalar_keyword(lexer_text(lexer)))
            return false;
    } else if (lexer->kind != TOKEN_DIALECT_TYPE && !at_type_alias(lexer)) {
        return false;
    }
    pass_token(lexer);
    return true;
}

bool skip_type(struct lexer *lexer)
{
    if (lexer->kind != '(')
        return skip_non_function_type(lexer);
    if (!skip_brackets(lexer) || !lexer_accept(lexer, TOKEN_ARROW))
        return false;
    return lexer->kind == '(' ? skip_brackets(lexer) : skip_non_function_type(lexer);
}

bool skip_symbol_reference(struct lexer *lexer)
{
    while (lexer_accept(lexer, TOKEN_SYMBOL)) {
        if (lexer->kind == ':' && lexer_peek(lexer).kind == ':')
            lexer_next(lexer);
        else if (lexer->kind != TOKEN_DOUBLE_COLON)
            return true;
        lexer_next(lexer);
    }
    return false;
}

static bool skip_keyword_attribute(struct lexer *lexer, bool *takes_type)
{
    struct text word = lexer_text(lexer);
    if (is_type_keyword(word))
        return skip_type(lexer);
    if (text_is(word, "true") || text_is(word, "false") || text_is(word, "unit"))
        return lexer_accept(lexer, TOKEN_IDENTIFIER);
    int opener = text_is(word, "loc") ? '(' : text_is(word, "distinct") ? '[' : '<';
    if (*lexer->stop != opener && lexer_peek(lexer).kind != opener)
        return false;
    *takes_type =
        text_starts_with(word, TEXT("dense")) || text_is(word, "sparse") || text_is(word, "opaque");
    lexer_next(lexer);
    return skip_brackets(lexer) && (opener != '[' || skip_brackets_of(lexer, '<'));
}

static bool skip_untyped_part(struct lexer *lexer, bool *takes_type)
{
    switch (lexer->kind) {
    case '-':
        lexer_next(lexer);
        return *takes_type = lexer_accept(lexer, TOKEN_NUMBER);
    case TOKEN_NUMBER:
    case TOKEN_STRING:
    case TOKEN_DIALECT_ATTRIBUTE:
        lexer_next(lexer);
        return *takes_type = true;
    case TOKEN_ALIAS:
        pass_token(lexer);
        return true;
    case TOKEN_SYMBOL:
        return skip_symbol_reference(lexer);
    case '[':
    case '{':
        return skip_brackets(lexer);
    case TOKEN_IDENTIFIER:
        return skip_keyword_attribute(lexer, takes_type);
    default:
        return skip_type(lexer);
    }
}

bool skip_literal(struct lexer *lexer)
{
    bool takes_type = false;
    return skip_untyped_part(lexer, &takes_type);
}

bool skip_attribute(struct lexer *lexer)
{
    bool takes_type = false;
    return skip_untyped_part(lexer, &takes_type) &&
           (!takes_type || !lexer_accept(lexer, ':') || skip_type(lexer));
}

struct text read_location(struct lexer *lexer)
{
    if (!lexer_at_keyword(lexer, "loc"))
        return NO_TEXT;
    const char *start = lexer->start;
    if (*lexer->stop != '(' && lexer_peek(lexer).kind != '(')
        return NO_TEXT;
    lexer_next(lexer);
    const char *open = lexer->start;
    lexer_next(lexer);
    if (lexer->kind == TOKEN_ALIAS && lexer->observer) {
        lexer->observer->see(lexer->observer, lexer_text(lexer), true);
        lexer_next(lexer);
        lexer_expect(lexer, ')', "')' after the location");
    } else {
        lexer_seek(lexer, open);
        if (!skip_brackets(lexer))
            lexer_fail_expected(lexer, "')' after the location");
    }
    return lexer_since(lexer, start);
}

/* dictionary ::= `{` (entry (`,` entry)*)? `}`    entry ::= (bare-id | string) (`=` attribute)? */
bool read_dictionary(struct lexer *lexer, attribute_vector *entries)
{
    if (!lexer_accept(lexer, '{'))
        return false;
    if (lexer_accept(lexer, '}'))
        return true;
    do {
        struct named_attribute entry = {.key = lexer_text(lexer)};
        if (!lexer_accept(lexer, TOKEN_IDENTIFIER) && !lexer_accept(lexer, TOKEN_STRING))
            return false;
        if (lexer_accept(lexer, '=')) {
            const char *start = lexer->start;
            if (!skip_attribute(lexer))
                return false;
            entry.value = lexer_since(lexer, start);
        }
        VECTOR_PUSH(lexer->context, entries, entry);
    } while (lexer_accept(lexer, ','));
    return lexer_accept(lexer, '}');
}

static bool read_type(struct lexer *lexer, text_vector *types)
{
    const char *start = lexer->start;
    if (!skip_type(lexer))
        return false;
    VECTOR_PUSH(lexer->context, types, lexer_since(lexer, start));
    return true;
}

bool read_type_list(struct lexer *lexer, text_vector *types)
{
    do {
        if (!read_type(lexer, types))
            return false;
    } while (lexer_accept(lexer, ','));
    return true;
}

bool read_result_types(struct lexer *lexer, text_vector *types)
{
    if (!lexer_accept(lexer, '('))
        return read_type(lexer, types);
    return lexer_accept(lexer, ')') || (read_type_list(lexer, types) && lexer_accept(lexer, ')'));
}

bool read_function_type(struct lexer *lexer, text_vector *types, size_t *input_count)
{
    size_t before = types->count;
    if (lexer->kind != '(' || !read_result_types(lexer, types))
        return false;
    *input_count = types->count - before;
    return lexer_accept(lexer, TOKEN_ARROW) && read_result_types(lexer, types);
}

struct text take_list_item(struct context *context, struct text *list)
{
    if (!list->length)
        return NO_TEXT;
    struct lexer lexer;
    lexer_init(&lexer, context, *list);
    const char *start = lexer.start;
    if (lexer.kind == TOKEN_END)
        return NO_TEXT;
    while (lexer.kind != ',' && lexer.kind != TOKEN_END) {
        if (lexer.kind >= TOKEN_END || !is_opener(*lexer.start) || !skip_brackets(&lexer))
            lexer_next(&lexer);
    }
    *list = text_between(lexer.stop < lexer.end ? lexer.stop : lexer.end, lexer.end);
    return lexer_since(&lexer, start);
}
