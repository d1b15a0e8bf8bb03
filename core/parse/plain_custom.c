/* The shortcut through custom form. As in plain.h, null leaves a token to the grammar. */
#include "core/parse/plain.h"
#include "core/parse/reader.h"

static inline bool may_start_op(const struct reader *reader, int previous)
{
    return !bracket_depth(reader) && !continues(previous);
}

/* The first byte of the next token if that is on this line, or else zero. */
static inline char next_on_line(const char *at)
{
    at += *at == ' ';
    return (char)(byte_is(*at, BYTE_BLANK) || *at == '/' ? 0 : *at);
}

/* Whether what follows a name leaves it a plain use. In a list that may start an op, that rules out
 * a result list too. */
static inline bool ends_use(const char *at, bool may_be_result)
{
    if (is_spelled(at, " : "))
        return !may_be_result || byte_is(at[3], BYTE_LETTER) || at[3] == '(' || at[3] == '!';
    char next = next_on_line(at);
    return next && next != '=' && next != '#' && !(may_be_result && (next == ',' || next == ':'));
}

/* %a, %b: a name in scope is a use whatever the op. */
static inline const char *uses_end(struct reader *reader, const char *at, bool may_be_results)
{
    struct parser *parser = reader->parser;
    size_t first = parser->mentions.count;
    const char *certain_end = NULL;
    const char *end;
    while ((end = plain_use_end(parser, at)) && is_spelled(end, ", %")) {
        certain_end = end;
        at = end + strlen(", ");
    }
    if (end && ends_use(end, may_be_results))
        return end;
    parser->mentions.count = may_be_results ? first : parser->mentions.count - (end != NULL);
    return may_be_results ? NULL : certain_end;
}

static inline const char *word_end(struct reader *reader, const char *at, int previous)
{
    const char *end = bytes_skip_padded(at + 1, BYTE_WORD);
    if (byte_is(*end, BYTE_IDENTIFIER) || is_spelled(at, "sym_name") ||
        (may_start_op(reader, previous) &&
         registry_bare_name(reader->parser->document->registry, text_between(at, end)) ==
             BARE_ANYWHERE))
        return NULL;
    return end;
}

/* A brace before `key = ` on its line opens no region. */
static inline bool opens_dictionary(const char *brace)
{
    return byte_is(brace[1], BYTE_LETTER) &&
           is_spelled(bytes_skip_padded(brace + 1, BYTE_IDENTIFIER), " = ");
}

/* Before `=` or `in`, the names in parentheses may be definitions. */
static inline const char *closer_end(struct reader *reader, const char *at)
{
    char next = next_on_line(at + 1);
    if (innermost_bracket(reader) != opener_of(*at) ||
        (*at == ')' && (!next || next == '=' || next == 'i')))
        return NULL;
    reader->parser->brackets.count--;
    return at + 1;
}

/* Flat brackets count as their closing one. */
static inline const char *opener_end(struct reader *reader, const char *at, int *kind)
{
    if (is_operator(at))
        return NULL;
    const char *end = at[1] == '%' || at[1] == '[' ? NULL : plain_list_end(at);
    if (end) {
        *kind = (unsigned char)end[-1];
        return end;
    }
    open_bracket(reader, at);
    return at + 1;
}

ALWAYS_INLINE const char *token_end(struct reader *reader, const char *at, int previous, int *kind)
{
    *kind = (unsigned char)*at;
    if (*at == '%') {
        *kind = TOKEN_VALUE;
        return uses_end(reader, at, may_start_op(reader, previous));
    }
    if (byte_is(*at, BYTE_LETTER)) {
        const char *end = starts_shaped_type(at) ? plain_list_end(at + strlen("tensor")) : NULL;
        *kind = end ? '>' : TOKEN_IDENTIFIER;
        return end ? end : word_end(reader, at, previous);
    }
    switch (*at) {
    case ',':
        return at + 1;
    case ':':
    case '=':
        return at[1] == ' ' ? at + 1 : NULL;
    case '-':
        *kind = TOKEN_ARROW;
        return at[1] == '>' ? at + 2 : NULL;
    case '<':
    case '[':
        return opener_end(reader, at, kind);
    case '{':
        *kind = '}';
        return opens_dictionary(at) ? plain_dictionary_end(reader->parser, at) : NULL;
    case '(':
        open_bracket(reader, at);
        return at + 1;
    case '>':
    case ']':
    case '}':
    case ')':
        return closer_end(reader, at);
    case '"':
        *kind = TOKEN_STRING;
        return may_start_op(reader, previous) || is_spelled(at + 1, "sym_name")
                   ? NULL
                   : plain_string_end(reader->parser, at);
    case '#':
    case '!':
        *kind = TOKEN_ALIAS;
        return may_start_op(reader, previous) ? NULL : plain_reference_end(reader->parser, at);
    default:
        *kind = TOKEN_NUMBER;
        return byte_is(*at, BYTE_DIGIT) ? number_end(at) : NULL;
    }
}

const char *read_plain_tokens(struct reader *reader, const char *at)
{
    int previous = reader->previous;
    int kind;
    for (;; previous = kind) {
        /* The commonest marks need no turn of their own. */
        if (is_spelled(at, ", ") || is_spelled(at, " : ")) {
            at += 1 + (*at == ' ');
            previous = (unsigned char)at[-1];
        }
        const char *end = token_end(reader, at + (*at == ' '), previous, &kind);
        if (!end)
            break;
        at = end;
    }
    reader->previous = previous;
    return at;
}
