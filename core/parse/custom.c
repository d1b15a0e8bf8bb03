/* Custom form, read by its structure: brackets, names and regions. No dialect's grammar is needed,
 * though a definition's traits settle what the text leaves open. */
#include "core/parse/plain.h"
#include "core/parse/reader.h"

enum {
    MAX_UNCLOSED_ANGLES = 64 /* bounds what each line of an op costs */
};

/* A '<' may also be an operator, so any other closing bracket discards it. */
static void discard_angles(struct reader *reader)
{
    while (innermost_bracket(reader) == '<')
        reader->parser->brackets.count--;
}

static void close_bracket(struct reader *reader, char opener)
{
    struct lexer *lexer = &reader->parser->lexer;
    discard_angles(reader);
    if (innermost_bracket(reader) != opener)
        fail_at(lexer->context, lexer->start, "unbalanced '%c'", *lexer->start);
    reader->parser->brackets.count--;
    reader->is_in_signature &= bracket_depth(reader) != 0;
    lexer_next(lexer);
    if (opener == '(')
        mark_defined_list(reader);
}

static void read_symbol(struct reader *reader)
{
    struct lexer *lexer = &reader->parser->lexer;
    struct draft *draft = reader->draft;
    struct text token = lexer_text(lexer);
    if (follows_keyword(reader, "sym") && !bracket_depth(reader) &&
        (!draft_has_format(draft) || format_has_keyword(draft, TEXT("sym"))))
        note_inner_symbol(draft, token);
    struct text head = text_between(draft->name_place, lexer->previous_stop);
    lexer_next(lexer);
    if (bracket_depth(reader) || reader->has_met_symbol || draft->symbol.start)
        return;
    reader->has_met_symbol = true;
    enum symbol_evidence evidence =
        lexer->kind == TOKEN_DOUBLE_COLON || (draft->region_count && !draft->definition)
            ? EVIDENCE_NONE
            : first_symbol_evidence(lexer->context, draft->definition, draft->result_count, head);
    if (!evidence)
        return;
    draft->symbol = token;
    draft->symbol_form = SYMBOL_KEYWORD;
    draft->evidence = evidence;
    draft->has_signature = lexer->kind == '(' || lexer->kind == '<';
    reader->is_in_signature =
        draft->has_signature && (draft->definition || reader->parser->scope->may_hold_symbols);
    bool is_plain =
        reader->is_in_signature && draft_has_format(draft) && draft->definition->names_arguments;
    const char *end =
        is_plain ? SHORTCUT(reader->parser, plain_arguments_end(reader->parser, lexer->start))
                 : NULL;
    if (end) {
        draft->evidence = EVIDENCE_STRONG;
        reader->is_in_signature = false;
        lexer_seek(lexer, end);
    }
}

/* Only in the op's own dictionary or properties. */
NO_INLINE static void note_symbol_key(struct reader *reader)
{
    struct parser *parser = reader->parser;
    struct lexer value = lexer_peek(&parser->lexer);
    if (innermost_bracket(reader) == '{' && lexer_accept(&value, '=') &&
        bracket_depth(reader) - (parser->brackets.items[reader->first_bracket] == '<') == 1)
        note_symbol_attribute(parser, reader->draft, lexer_text(&value));
}

static bool opens_region(struct reader *reader)
{
    char bracket = innermost_bracket(reader);
    return bracket != '<' && !follows_keyword(reader, "attributes") &&
           at_region(reader->parser, reader->draft, reader->previous, bracket != 0);
}

/* Passes the current token or more, and returns the kind that counts as the previous one. */
static int read_token(struct reader *reader)
{
    struct parser *parser = reader->parser;
    struct lexer *lexer = &parser->lexer;
    int kind = lexer->kind;
    switch (kind) {
    case TOKEN_VALUE:
        read_use_or_argument(reader);
        return kind;
    case TOKEN_SYMBOL:
        read_symbol(reader);
        return lexer->previous_stop[-1] == ')' ? ')' : kind;
    case TOKEN_LABEL:
        parse_successor(parser);
        return kind;
    case ')':
    case ']':
    case '}':
        close_bracket(reader, opener_of(*lexer->start));
        return kind;
    case TOKEN_IDENTIFIER:
    case TOKEN_STRING:
        if (text_is(lexer_text(lexer), "sym_name") || text_is(lexer_text(lexer), "\"sym_name\""))
            note_symbol_key(reader);
        break;
    case '<':
    case '(':
    case '[':
    case '{':
        if (!is_operator(lexer->start))
            open_bracket(reader, lexer->start);
        break;
    case '>':
        parser->brackets.count -= innermost_bracket(reader) == '<';
        break;
    case TOKEN_DIALECT_ATTRIBUTE:
        if (bracket_depth(reader) == 1 && reader->previous == '=')
            note_inner_symbol(reader->draft, inner_symbol_in(parser->context, lexer_text(lexer)));
        break;
    case TOKEN_ALIAS:
        if (draft_has_format(reader->draft) &&
            !aliases_find(&parser->document->aliases, lexer_text(lexer)))
            observe_alias(&parser->observer, lexer_text(lexer), true);
        break;
    case TOKEN_ELLIPSIS:
        if (lexer->start[-1] == '{' && *lexer->stop == '}') /* a region that was skipped */
            lexer_fail_expected(lexer, "an operation");
        break;
    case TOKEN_END:
    case TOKEN_METADATA_OPEN:
    case TOKEN_METADATA_CLOSE:
        lexer_fail_expected(lexer, bracket_depth(reader) ? "a closing bracket" : "an operation");
    default:
        break;
    }
    lexer_next(lexer);
    return kind;
}

/* An unclosed '<' must not swallow the ops that follow. Its lines are judged like those after a
 * comma. */
NO_INLINE static bool ends_inside_angles(struct reader *reader)
{
    struct parser *parser = reader->parser;
    size_t depth = bracket_depth(reader);
    if (depth > MAX_UNCLOSED_ANGLES)
        return false;
    for (size_t i = reader->first_bracket; i < parser->brackets.count; i++)
        if (parser->brackets.items[i] != '<')
            return false;
    if (parser->lexer.kind != '}' && !at_next_item(parser, reader->draft, ','))
        return false;
    discard_angles(reader);
    return true;
}

static bool at_end(struct reader *reader)
{
    const struct lexer *lexer = &reader->parser->lexer;
    if (bracket_depth(reader))
        return (lexer->starts_line || lexer->kind == '}') && ends_inside_angles(reader);
    if (lexer->kind < TOKEN_END)
        return lexer->kind == '}';
    return (lexer->starts_line || lexer->kind == TOKEN_END || !continues(reader->previous)) &&
           at_next_item(reader->parser, reader->draft, reader->previous);
}

/* Leaves the lexer at the first token after `at` that the shortcut does not read. */
ALWAYS_INLINE void read_on(struct reader *reader, const char *at)
{
    struct lexer *lexer = &reader->parser->lexer;
    if (!reader->is_in_signature && !reader->parser->avoids_shortcuts)
        at = read_plain_tokens(reader, at);
    if (at != lexer->previous_stop)
        lexer_seek(lexer, at);
}

/* Returns whether it stopped at a region, and not at the op's end. */
NO_INLINE static bool read_to_region(struct reader *reader)
{
    const struct lexer *lexer = &reader->parser->lexer;
    while (!at_end(reader)) {
        if (lexer->kind == '{' && opens_region(reader))
            return true;
        reader->previous = read_token(reader);
        read_on(reader, lexer->previous_stop);
    }
    return false;
}

/* What follows most ops, seen without a call. */
static bool plainly_ends(const struct reader *reader)
{
    const struct lexer *lexer = &reader->parser->lexer;
    return !bracket_depth(reader) && !continues(reader->previous) &&
           (lexer->kind == '}' ||
            (lexer->kind == TOKEN_VALUE && is_assigned_dotted_word(lexer->stop)));
}

bool read_custom(struct reader *reader, const char *at)
{
    read_on(reader, at);
    return !plainly_ends(reader) && read_to_region(reader);
}
