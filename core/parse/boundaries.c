/* The three questions that custom form leaves open: where an op ends, whether a brace opens a
 * region, and whether a name is an operand or an argument of that region. Line ends and indentation
 * are evidence of last resort, since MLIR ignores them. */
#include "core/dialect/record.h"
#include "core/parse/plain.h"
#include "core/parse/reader.h"

enum {
    LOOKAHEAD_BYTES = 4096 /* bounds a search that nested braces would make quadratic */
};

static bool is_dotted(const struct lexer *lexer)
{
    return lexer->kind == TOKEN_IDENTIFIER && word_is_dotted(lexer_text(lexer));
}

/* Moves from a result list to the token after its '='. */
static bool skip_result_list(struct lexer *ahead, bool spans_lines)
{
    do {
        if (!lexer_accept(ahead, TOKEN_VALUE) ||
            (lexer_accept(ahead, ':') && !lexer_accept(ahead, TOKEN_NUMBER)))
            return false;
    } while (lexer_accept(ahead, ',') && (spans_lines || !ahead->starts_line));
    return lexer_accept(ahead, '=');
}

/* string `(` value-use-list? `)`, and then what only generic form puts there. */
static bool at_generic_op(const struct lexer *lexer)
{
    struct lexer ahead = lexer_peek(lexer);
    struct text name;
    size_t number;
    if (!lexer_accept(&ahead, '('))
        return false;
    while (read_value_use(&ahead, &name, &number) && lexer_accept(&ahead, ','))
        continue;
    if (!lexer_accept(&ahead, ')'))
        return false;
    int next = lexer_peek(&ahead).kind;
    return ahead.kind == '{' || ahead.kind == '<' || (ahead.kind == '[' && next == TOKEN_LABEL) ||
           (ahead.kind == '(' && next == '{') ||
           (ahead.kind == ':' && (next == '(' || next == TOKEN_ALIAS));
}

/* A successor can be followed by a colon too, but then a type comes next. */
static bool at_label(const struct lexer *lexer)
{
    struct lexer ahead = lexer_peek(lexer);
    if (ahead.kind == '(' && !skip_brackets(&ahead))
        return false;
    return lexer_accept(&ahead, ':') && !at_type(&ahead) && ahead.kind != TOKEN_NUMBER;
}

static bool is_keyword_of(const struct draft *draft, struct text word)
{
    return format_has_keyword(draft, word) || text_is(word, "attributes") || text_is(word, "loc");
}

static enum bare_name bare_name(const struct parser *parser, const struct lexer *lexer)
{
    return registry_bare_name(parser->document->registry, lexer_text(lexer));
}

/* A word without a dialect has the default one. */
static bool is_defined_op(struct parser *parser, const struct lexer *lexer)
{
    struct text word = lexer_text(lexer);
    return registry_find(parser->document->registry,
                         is_dotted(lexer) ? word : with_default_dialect(parser, word)) != NULL;
}

static size_t indentation(const struct parser *parser, const char *place)
{
    const char *start = place;
    while (start != parser->document->root->start && (start[-1] == ' ' || start[-1] == '\t'))
        start--;
    return (size_t)(place - start);
}

/* Of a token that starts a line. Printers and people indent the lines that continue an op. */
static bool is_indented_further(const struct parser *parser, const struct draft *draft)
{
    return indentation(parser, parser->lexer.start) > indentation(parser, draft->start);
}

/* For a line that may start an op, and is read as a part of the op before it. */
static bool leave_in_doubt(struct parser *parser)
{
    VECTOR_PUSH(parser->context, &parser->document->doubtful_words, lexer_text(&parser->lexer));
    return false;
}

static bool at_results_of_op(struct parser *parser, const struct draft *draft, int previous)
{
    const struct lexer *lexer = &parser->lexer;
    if (is_assigned_dotted_word(lexer->stop))
        return true;
    struct lexer ahead = *lexer;
    /* Operands may fill several lines too, and end in a comma before the next op's results. */
    if (!skip_result_list(&ahead, lexer->starts_line && !continues(previous)))
        return false;
    if (ahead.kind == TOKEN_STRING)
        return lexer_peek(&ahead).kind == '(';
    if (ahead.kind != TOKEN_IDENTIFIER || is_dotted(&ahead))
        return ahead.kind == TOKEN_IDENTIFIER;
    if (draft_has_format(draft) && is_keyword_of(draft, lexer_text(&ahead)))
        return false;
    if (!lexer->starts_line)
        return previous && bare_name(parser, &ahead) != BARE_UNKNOWN;
    return !continues(previous) || !is_indented_further(parser, draft) ||
           bare_name(parser, &ahead) != BARE_UNKNOWN || is_defined_op(parser, &ahead) ||
           leave_in_doubt(parser);
}

static bool is_written_bare(const struct draft *draft)
{
    const char *end = bytes_skip(draft->name_place, BYTE_IDENTIFIER);
    return !text_has(text_between(draft->name_place, end), '.');
}

/* visibility? symbol, after a word */
static bool starts_definition(struct lexer next)
{
    if (next.kind == TOKEN_IDENTIFIER && is_visibility(lexer_text(&next)))
        lexer_next(&next);
    return next.kind == TOKEN_SYMBOL && !next.starts_line;
}

/* A word that starts a line, and that no table knows: an op of the parent's default dialect, or a
 * keyword of the op being read. */
static bool at_unknown_bare_op(struct parser *parser, const struct draft *draft, int previous)
{
    const struct lexer *lexer = &parser->lexer;
    const struct definition *parent = parser->scope->dialect_owner;
    if (is_indented_further(parser, draft) || (parent && !parent->default_dialect.length))
        return false;
    struct lexer next = lexer_peek(lexer);
    /* A header may go on after its op's name, and a keyword before a symbol belongs to it. */
    bool lacks_symbol = !draft->symbol.start &&
                        (draft_has_trait(draft, TRAIT_SYMBOL) || is_visibility(lexer_text(lexer)));
    if (next.kind == '=' || next.kind == ',' || (lacks_symbol && !draft->region_count))
        return false;
    if (continues(previous))
        return leave_in_doubt(parser);
    if ((!draft->definition && is_written_bare(draft)) ||
        (draft->symbol.start && starts_definition(next)))
        return true;
    if (parent)
        return !parent->format || (draft_has_format(draft) && next.kind != '<');
    return draft_has_format(draft) || next.kind == TOKEN_VALUE || next.kind == TOKEN_SYMBOL ||
           next.kind == TOKEN_STRING || next.kind == '}' || next.starts_line ||
           leave_in_doubt(parser);
}

/* Empty unless the previous token is a word. */
static struct text previous_word(const struct parser *parser, int previous)
{
    const char *end = parser->lexer.previous_stop;
    const char *start = end;
    while (previous == TOKEN_IDENTIFIER && byte_is(start[-1], BYTE_IDENTIFIER))
        start--;
    return text_between(start, end);
}

/* As in `applies stablehlo.add`. A type, which is a word too, may well end an op. */
static bool follows_some_keyword(const struct parser *parser, int previous)
{
    struct text word = previous_word(parser, previous);
    return word.length && !is_type_keyword(word) && !text_is(word, "true") &&
           !text_is(word, "false");
}

/* Such a word is more likely a keyword or an operand of the op than the next op. */
static bool is_loose_word(const struct parser *parser, int previous)
{
    return !parser->lexer.starts_line && (!previous || follows_some_keyword(parser, previous));
}

static bool format_takes_op_name(const struct parser *parser, const struct draft *draft,
                                 int previous)
{
    return draft_has_format(draft) && draft->definition->op_name_keyword.start &&
           text_equal(previous_word(parser, previous), draft->definition->op_name_keyword);
}

static bool at_dotted_op(struct parser *parser, const struct draft *draft, int previous)
{
    const struct lexer *lexer = &parser->lexer;
    if (format_takes_op_name(parser, draft, previous))
        return false;
    if (lexer->starts_line && !continues(previous))
        return true;
    if (is_loose_word(parser, previous) &&
        !(draft_has_format(draft) && is_defined_op(parser, lexer)))
        return false;
    if (lexer_peek(lexer).kind == '=')
        return false;
    return !continues(previous) || previous == ':' || !is_indented_further(parser, draft) ||
           is_defined_op(parser, lexer) || leave_in_doubt(parser);
}

static bool at_bare_op(struct parser *parser, const struct draft *draft, int previous)
{
    const struct lexer *lexer = &parser->lexer;
    struct text word = lexer_text(lexer);
    enum bare_name known = bare_name(parser, lexer);
    if ((!lexer->starts_line && known != BARE_ANYWHERE) || is_keyword_of(draft, word) ||
        is_type_keyword(word))
        return false;
    struct lexer next = lexer_peek(lexer);
    if (lexer->starts_line && next.kind != '=' && known != BARE_ANYWHERE &&
        is_defined_op(parser, lexer))
        return true;
    if (known != BARE_ANYWHERE)
        return known == BARE_UNKNOWN && at_unknown_bare_op(parser, draft, previous);
    return (!is_loose_word(parser, previous) || draft_has_format(draft)) && next.kind != '(' &&
           next.kind != '=' && next.kind != '<';
}

/* An op may end in a comma or a colon, where a list of types is empty. So only within a line does
 * such a mark show that the op goes on. */
bool at_next_item(struct parser *parser, const struct draft *draft, int previous)
{
    const struct lexer *lexer = &parser->lexer;
    if (lexer->kind == TOKEN_END || lexer->kind == TOKEN_METADATA_OPEN)
        return true;
    if (continues(previous) && !lexer->starts_line)
        return false;
    switch (lexer->kind) {
    case TOKEN_VALUE:
        return at_results_of_op(parser, draft, previous);
    case TOKEN_IDENTIFIER:
        return is_dotted(lexer) ? at_dotted_op(parser, draft, previous)
                                : at_bare_op(parser, draft, previous);
    case TOKEN_STRING:
        /* A format may go on like an op in generic form, as that of llvm.call_intrinsic does. */
        if (!previous && draft_has_format(draft))
            return !format_starts_with(draft->definition, "string") && at_generic_op(lexer);
        return (previous || lexer->starts_line) && at_generic_op(lexer);
    case TOKEN_LABEL:
        return at_label(lexer);
    case TOKEN_ALIAS:
        return !parser->scope->owner && lexer_peek(lexer).kind == '=';
    default:
        return false;
    }
}

/* Whether a line directly inside the braces starts as only an op does. */
static bool holds_op_line(const struct parser *parser, struct lexer ahead)
{
    const char *start = ahead.start;
    for (size_t depth = 0; ahead.kind != TOKEN_END && ahead.start - start < LOOKAHEAD_BYTES;) {
        struct lexer name = ahead;
        if (!depth && ahead.starts_line && ahead.previous_stop[-1] != ',' &&
            (is_dotted(&ahead) || bare_name(parser, &ahead) == BARE_ANYWHERE ||
             (ahead.kind == TOKEN_STRING && at_generic_op(&ahead)) ||
             (skip_result_list(&name, true) &&
              (name.kind == TOKEN_IDENTIFIER || name.kind == TOKEN_STRING))))
            return true;
        if (ahead.kind == '{')
            depth++;
        else if (ahead.kind == '}' && !depth--)
            break;
        lexer_next(&ahead);
    }
    return false;
}

/* `{dotted.word}` is a region with one op, or a dictionary with one unit attribute. */
static bool is_lone_op(struct parser *parser, const struct draft *draft, int previous,
                       const struct lexer *word)
{
    struct text text = lexer_text(word);
    struct lexer close = lexer_peek(word);
    struct lexer after = lexer_peek(&close);
    if (!word->starts_line &&
        (after.kind == '{' || (!previous && after.kind == TOKEN_IDENTIFIER && *after.stop == '(')))
        return false;
    if (word->starts_line || is_defined_op(parser, word) ||
        registry_ends_lone_op(parser->document->registry, text))
        return true;
    if (!draft_has_format(draft))
        VECTOR_PUSH(parser->context, &parser->document->doubtful_words, text);
    return draft_has_format(draft) && previous && after.kind != ':';
}

static bool at_region_of_word(struct parser *parser, const struct draft *draft, int previous,
                              const struct lexer *word)
{
    struct lexer next = lexer_peek(word);
    if (next.kind == '=' || next.kind == ',') /* an op's own syntax may begin with '=' */
        return draft->definition && draft->definition->default_dialect.length &&
               !draft_has_format(draft) && word->starts_line && is_dotted(word) &&
               text_starts_with(lexer_text(word), draft->definition->default_dialect);
    if (!previous && draft_has_trait(draft, TRAIT_PAYLOAD))
        return false;
    if (is_dotted(word))
        return next.kind != '}' || is_lone_op(parser, draft, previous, word);
    if (bare_name(parser, word) == BARE_ANYWHERE)
        return next.kind != '}' || word->starts_line ||
               registry_ends_lone_op(parser->document->registry, lexer_text(word));
    if (next.kind == '}' && !word->starts_line)
        return false;
    bool has_default_dialect = draft->definition && draft->definition->default_dialect.length;
    return (has_default_dialect && next.kind != ':') || holds_op_line(parser, *word) ||
           (word->starts_line && (next.kind == TOKEN_SYMBOL ||
                                  (next.kind == TOKEN_VALUE && lexer_peek(&next).starts_line)));
}

bool at_region(struct parser *parser, const struct draft *draft, int previous, bool is_nested)
{
    /* Text that leaves its format must still be read rightly, so a format only settles doubts. */
    bool may_have_more =
        !draft_has_format(draft) || draft->region_count < draft->definition->written_region_count;
    struct lexer first = lexer_peek(&parser->lexer);
    switch (first.kind) {
    case '}':
        return may_have_more && previous != '=' && (!is_nested || previous == '(');
    case TOKEN_LABEL:
        return (first.starts_line && draft_has_format(draft)) || at_label(&first);
    case TOKEN_VALUE:
        return (is_spelled(first.stop, " = ") && byte_is(first.stop[3], BYTE_LETTER)) ||
               (skip_result_list(&first, true) &&
                (first.kind == TOKEN_IDENTIFIER ||
                 (first.kind == TOKEN_STRING && lexer_peek(&first).kind == '(')));
    case TOKEN_STRING:
        return lexer_peek(&first).kind == '(';
    case TOKEN_IDENTIFIER:
        if (lexer_peek(&first).kind == '}' && (!may_have_more || (is_nested && previous != '(')))
            return false;
        return at_region_of_word(parser, draft, previous, &first);
    default:
        return false;
    }
}

/* A name in scope is a use, since MLIR forbids shadowing. Patterns only rank the others. */
void read_use_or_argument(struct reader *reader)
{
    struct parser *parser = reader->parser;
    struct draft *draft = reader->draft;
    bool has_format = draft_has_format(draft);
    if (has_format && !draft->definition->names_arguments) {
        parse_mention(parser);
        return;
    }
    bool is_introduced = (follows_keyword(reader, "as") ||
                          (reader->previous == TOKEN_ARROW && bracket_depth(reader)));
    const char *stop = parser->lexer.stop;
    struct mention *mention = parse_mention(parser);
    bool is_annotated = reader->is_in_signature && parser->lexer.kind == ':';
    if (parser->lexer.previous_stop != stop || (reader->previous == '=' && !is_annotated))
        return;
    bool is_parameter = is_annotated && bracket_depth(reader) == 1 && reader->previous != ':' &&
                        reader->previous != '=';
    bool is_assigned = parser->lexer.kind == '=';
    if (mention->value &&
        !(has_format && (is_parameter || (is_assigned && !bracket_depth(reader)))))
        return;
    mention->value = NULL;
    if (is_parameter) {
        mention->role = MENTION_DEFINITION;
        draft->evidence = draft->evidence ? EVIDENCE_STRONG : EVIDENCE_NONE;
    } else {
        bool is_typed = has_format && *stop == ':' && bracket_depth(reader);
        mention->role =
            is_introduced || is_assigned || is_typed ? MENTION_PATTERN : MENTION_CANDIDATE;
    }
}

/* (%i, %j) = ...    (%i, %j) in ... */
void mark_defined_list(struct reader *reader)
{
    struct parser *parser = reader->parser;
    if (parser->lexer.kind != '=' && !lexer_at_keyword(&parser->lexer, "in"))
        return;
    for (size_t i = reader->list_start; i < parser->mentions.count; i++) {
        struct mention *mention = &parser->mentions.items[i];
        if (mention->role == MENTION_CANDIDATE && !mention->value)
            mention->role = MENTION_PATTERN;
    }
    reader->list_start = parser->mentions.count;
}
