/* The state of reading one op in custom form. Internal to core/parse/. */
#ifndef CORE_PARSE_READER_H
#define CORE_PARSE_READER_H

#include "core/parse/parser.h"

struct reader {
    struct parser *parser;
    struct draft *draft;
    size_t first_bracket;
    int previous;        /* the kind of the last token; 0 for the op's name */
    size_t list_start;   /* the first mention since the last opening parenthesis */
    bool has_met_symbol; /* outside brackets */
    bool is_in_signature;
};

static inline size_t bracket_depth(const struct reader *reader)
{
    return reader->parser->brackets.count - reader->first_bracket;
}

static inline char innermost_bracket(const struct reader *reader)
{
    return (char)(bracket_depth(reader) ? VECTOR_LAST(&reader->parser->brackets) : 0);
}

static inline bool follows_keyword(const struct reader *reader, const char *keyword)
{
    const struct lexer *lexer = &reader->parser->lexer;
    struct text before = text_between(reader->draft->name_place, lexer->previous_stop);
    size_t length = strlen(keyword);
    return reader->previous == TOKEN_IDENTIFIER && text_ends_with(before, text_from(keyword)) &&
           !byte_is(*(lexer->previous_stop - length - 1), BYTE_IDENTIFIER);
}

/* In `a <= b` and `a <- b` the '<' is no bracket. */
static inline bool is_operator(const char *opener)
{
    return opener[0] == '<' && (opener[1] == '=' || (opener[1] == '-' && opener[2] == ' '));
}

static inline void open_bracket(struct reader *reader, const char *place)
{
    struct parser *parser = reader->parser;
    if (bracket_depth(reader) == MAX_NESTING)
        fail_too_deep(parser->context, place);
    VECTOR_PUSH(parser->context, &parser->brackets, *place);
    reader->list_start = parser->mentions.count;
}

/* custom.c: reads on from `at`, where the op's name or a region ends. The lexer may lag. Returns
 * whether it stopped at a region, and not at the op's end. */
bool read_custom(struct reader *reader, const char *at);

/* boundaries.c. The second stands after a closing parenthesis. */
void read_use_or_argument(struct reader *reader);
void mark_defined_list(struct reader *reader);

/* plain_custom.c: reads on from `at`, the end of a token, for as long as the line raises none of
 * the questions that custom.c and boundaries.c answer. Returns the end of the last token that it
 * read, and leaves the lexer alone. */
const char *read_plain_tokens(struct reader *reader, const char *at);

#endif
