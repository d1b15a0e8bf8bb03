/* The tokens of a rule, and the looks ahead that tell where an op ends. */
#include "core/pattern/reader.h"

static struct token next_token(struct scanner *scanner)
{
    const char *from = scanner->at;
    if (!scanner_next(scanner, LEXEME_TOKENS | LEXEME_LOCATION))
        return (struct token){{scanner->end, 0}, LEXEME_MARK, text_between(from, scanner->end)};
    return (struct token){scanner->text, scanner->kind, text_between(from, scanner->text.start)};
}

struct token peek_token(const struct rule_reader *reader)
{
    struct scanner ahead = reader->scanner;
    return next_token(&ahead);
}

struct token take_token(struct rule_reader *reader)
{
    return next_token(&reader->scanner);
}

bool accept_mark(struct rule_reader *reader, const char *mark)
{
    bool is_there = text_is(peek_token(reader).text, mark);
    if (is_there)
        take_token(reader);
    return is_there;
}

static bool has_blank_line(struct text gap)
{
    text_take_line(&gap);
    while (text_has(gap, '\n'))
        if (!text_trim(text_take_line(&gap)).length)
            return true;
    return false;
}

bool at_rule_end(const struct rule_reader *reader)
{
    struct token token = peek_token(reader);
    return !token.text.length || (reader->is_file && !reader->nesting && has_blank_line(token.gap));
}

void fail_expecting(const struct rule_reader *reader, const char *what)
{
    struct token token = peek_token(reader);
    fail_at(reader->context, at_rule_end(reader) ? token.gap.start : token.text.start,
            "expected %s", what);
}

static bool is_arrow(struct token token)
{
    return text_is(token.text, "=") && token.text.start[1] == '>';
}

bool at_arrow(const struct rule_reader *reader)
{
    return is_arrow(peek_token(reader));
}

static bool is_known_op(const struct rule_reader *reader, struct text word)
{
    return registry_bare_name(reader->registry, word) == BARE_ANYWHERE ||
           registry_find(reader->registry, word);
}

/* `ahead` stands after the token. */
static bool is_op_name(const struct rule_reader *reader, struct token token, struct scanner ahead)
{
    struct token next = next_token(&ahead);
    if (token.kind == LEXEME_STRING)
        return text_is(next.text, "(");
    return token.kind == LEXEME_WORD && (!text_is(next.text, "=") || is_arrow(next)) &&
           (text_has(token.text, '.') || is_known_op(reader, token.text));
}

static bool pass_results(struct scanner *ahead)
{
    struct token token;
    do {
        if ((token = next_token(ahead)).kind != LEXEME_NAME || *token.text.start != '%')
            return false;
        do
            token = next_token(ahead);
        while (token.kind == LEXEME_NUMBER || text_is(token.text, ":") || text_is(token.text, "."));
    } while (text_is(token.text, ","));
    return text_is(token.text, "=") && !is_arrow(token);
}

bool at_results(const struct rule_reader *reader)
{
    struct scanner ahead = reader->scanner;
    return pass_results(&ahead);
}

/* A successor can be followed by a colon too, but then a type comes next on its line. */
static bool is_label(struct token token, struct scanner ahead)
{
    struct unit unit;
    return *token.text.start == '^' && unit_next(&ahead, &unit) &&
           (*unit.text.start != '(' || unit_next(&ahead, &unit)) && unit_is(unit, ':');
}

/* `ahead` stands after the token, and is moved past the name. */
static bool is_rest(struct token token, struct scanner *ahead)
{
    return text_is(token.text, "$") && text_ends_with(next_token(ahead).text, TEXT("..."));
}

bool at_next_statement(const struct rule_reader *reader)
{
    struct scanner ahead = reader->scanner;
    char before = ahead.at[-1];
    bool is_continued = before == ',' || before == '=' || (before == '>' && ahead.at[-2] == '-');
    bool starts_line = text_has(peek_token(reader).gap, '\n');
    if (!is_continued && pass_results(&ahead)) {
        struct token name = next_token(&ahead);
        return is_op_name(reader, name, ahead) ||
               (name.kind == LEXEME_WORD &&
                (starts_line || registry_bare_name(reader->registry, name.text) != BARE_UNKNOWN));
    }
    ahead = reader->scanner;
    struct token token = next_token(&ahead);
    return starts_line && !is_continued &&
           (is_op_name(reader, token, ahead) ||
            (reader->region_depth && (is_label(token, ahead) || is_rest(token, &ahead))));
}

bool at_region_of_ops(const struct rule_reader *reader)
{
    struct scanner ahead = reader->scanner;
    next_token(&ahead);
    struct scanner results = ahead;
    if (pass_results(&results))
        return next_token(&results).kind & (LEXEME_WORD | LEXEME_STRING);
    struct token first = next_token(&ahead);
    struct scanner after = ahead;
    bool has_rest = is_rest(first, &after);
    struct token second = next_token(&after);
    if (text_is(second.text, ",") ||
        (text_is(second.text, "}") && !is_known_op(reader, first.text)))
        return false;
    return has_rest || is_label(first, ahead) || is_op_name(reader, first, ahead);
}
