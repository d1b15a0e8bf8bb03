/* Reads the ops of a rule into terms. The recursion stops at MAX_RULE_NESTING. */
#include "core/pattern/reader.h"

#include "core/syntax/quoting.h"

static void add_term(struct rule_reader *reader, term_vector *terms, struct term term)
{
    if (++reader->term_count > MAX_PATTERN_TERMS && !reader->root)
        fail_at(reader->context, term.text.start, "the pattern is too long: the limit is %d terms",
                MAX_PATTERN_TERMS);
    term.span = 1;
    term.depth = reader->region_depth;
    term.gap = text_has(term.gap, '\n') ? TEXT(" ") : term.gap;
    term.is_in_angles = reader->angle_depth != 0;
    if (terms->count && term_is_list(&term))
        VECTOR_LAST(terms).precedes_list =
            term_is(&VECTOR_LAST(terms), ",") || term_is(&VECTOR_LAST(terms), ":");
    VECTOR_PUSH(reader->context, terms, term);
}

static void add_mark(struct rule_reader *reader, term_vector *terms)
{
    struct token token = take_token(reader);
    char mark = *token.text.start;
    bool is_sigil = token.kind == LEXEME_MARK && text_has(TEXT("%^@#!"), mark);
    if (is_sigil && token.text.start[1] == '$')
        fail_at(reader->context, token.text.start,
                "a variable stands for a whole symbol, type or attribute, so leave out the '%c'",
                mark);
    if (token.kind == LEXEME_MARK && !scanner_is_in_body(&reader->scanner) &&
        (is_sigil || mark <= ' ' || text_has(TEXT("&'\\`~\x7F"), mark)))
        fail_at(reader->context, token.text.start,
                is_sigil ? "expected a name after this" : "this character has no place in MLIR");
    add_term(reader, terms, (struct term){TERM_MARK, token.text, .gap = token.gap});
}

static bool at_closer(const struct rule_reader *reader)
{
    struct token token = peek_token(reader);
    return !token.text.length ||
           (token.kind == LEXEME_MARK && text_has(TEXT(")]}"), *token.text.start));
}

static bool is_closed(struct terms terms)
{
    for (const struct term *term = terms.first; term != terms.stop; term++)
        if (term->kind > TERM_LITERAL)
            return false;
    return true;
}

/* entry ::= key (`=` term+)? | rest, of which there is one at most */
static bool holds_entries(const struct term *open)
{
    const struct term *close = open + open->span - 1;
    size_t rest_count = 0;
    for (const struct term *term = open + 1; term < close; term++)
        if (term->kind >= TERM_OP && term->kind <= TERM_LABEL)
            return false;
    for (const struct term *first = open + 1; first < close; first = entry_stop(first, close) + 1) {
        size_t count = (size_t)(entry_stop(first, close) - first);
        bool is_rest = count == 1 && first->kind == TERM_REST;
        bool has_key = count && first->kind == TERM_LITERAL &&
                       (count == 1 || (count > 2 && term_is(first + 1, "=")));
        rest_count += is_rest;
        if (!is_rest && !has_key)
            return false;
    }
    return rest_count <= 1;
}

/* A value without variables is compared whole, since `2 : i64` is `2`. */
static void join_closed_values(term_vector *terms, size_t open)
{
    const struct term *close = &VECTOR_LAST(terms);
    struct term *to = terms->items + open + 1;
    for (const struct term *first = to; first <= close;) {
        struct terms entry = {first, entry_stop(first, close)};
        size_t count = (size_t)(entry.stop - first);
        struct term separator = *entry.stop;
        struct text last = entry.stop[-1].text;
        bool joins = count > 3 && is_closed(entry);
        memmove(to, first, count * sizeof *to);
        if (joins)
            to[2] = (struct term){TERM_LITERAL, text_between(to[2].text.start, text_end(last)),
                                  to[2].gap, .span = 1};
        to += joins ? 3 : count;
        *to++ = separator;
        first = entry.stop + 1;
    }
    terms->count = (size_t)(to - terms->items);
    terms->items[open].span = terms->count - open;
}

static void settle_braces(term_vector *terms, size_t open)
{
    struct term *first = &terms->items[open];
    if (first->starts_region) {
        VECTOR_LAST(terms).starts_line = true;
    } else if (first->span == 3 && first[1].kind == TERM_REST) {
        first[1].is_body = true;
        first[1].depth = VECTOR_LAST(terms).depth + 1;
    } else if (holds_entries(first)) {
        first->starts_dictionary = true;
        join_closed_values(terms, open);
    }
}

static void read_contents(struct rule_reader *reader, term_vector *terms, char opener)
{
    size_t angle_depth = reader->angle_depth;
    reader->angle_depth = opener == '<' ? angle_depth + 1 : 0;
    while (!at_closer(reader) && !(opener == '<' && text_is(peek_token(reader).text, ">")))
        read_terms(reader, terms);
    reader->angle_depth = angle_depth;
}

static void read_brackets(struct rule_reader *reader, term_vector *terms)
{
    struct text opener = peek_token(reader).text;
    bool is_region = *opener.start == '{' && at_region_of_ops(reader);
    size_t open = terms->count;
    size_t hidden_count = reader->hidden.count;
    if (++reader->nesting > MAX_RULE_NESTING)
        fail_at(reader->context, opener.start, "the nesting is too deep: the limit is %d levels",
                MAX_RULE_NESTING);
    add_mark(reader, terms);
    reader->region_depth += is_region;
    if (is_region) {
        if (!reader->root)
            define_header_names(terms);
        read_statements(reader, terms);
        end_scope(reader, hidden_count);
    } else {
        read_contents(reader, terms, *opener.start);
    }
    reader->region_depth -= is_region;
    struct text closer = peek_token(reader).text;
    if (!closer.length || !text_has(TEXT(")]}>"), *closer.start) ||
        opener_of(*closer.start) != *opener.start)
        fail_at(reader->context, opener.start, "this '%c' is never closed", *opener.start);
    add_mark(reader, terms);
    reader->nesting--;
    terms->items[open].span = terms->count - open;
    terms->items[open].starts_region = is_region;
    if (*opener.start == '{')
        settle_braces(terms, open);
}

/* `ahead` stands after the unit. */
static void read_unit(struct rule_reader *reader, term_vector *terms, struct unit unit,
                      const struct scanner *ahead)
{
    struct token token = peek_token(reader);
    char first = *unit.text.start;
    bool is_bracket = first == '(' || first == '[' || first == '{';
    bool is_open = unit.kinds & (LEXEME_NAME | LEXEME_LOCATION | UNIT_DOLLAR);
    size_t start = terms->count;
    if (is_bracket && (is_open || first == '(' || unit.text.length == 1 ||
                       (first == '{' && at_region_of_ops(reader)))) {
        read_brackets(reader, terms);
    } else if (unit.kind == LEXEME_MARK && unit.text.length == token.text.length) {
        add_mark(reader, terms);
    } else if (is_open) {
        if (first != '<')
            add_mark(reader, terms);
        read_brackets(reader, terms);
        terms->items[start].span = terms->count - start;
    } else {
        reader->scanner = *ahead;
        add_term(reader, terms, (struct term){TERM_LITERAL, unit.text, .gap = token.gap});
    }
    const char *next = reader->scanner.at;
    if (unit.kind & (LEXEME_WORD | LEXEME_DIALECT) && *next == '<' && next[1] != '=')
        fail_at(reader->context, next, "this '<' is never closed");
}

void read_terms(struct rule_reader *reader, term_vector *terms)
{
    struct token token = peek_token(reader);
    struct scanner ahead = reader->scanner;
    struct unit unit;
    if (token.kind == LEXEME_NAME) {
        add_term(reader, terms, read_used_name(reader));
    } else if (text_is(token.text, "$")) {
        add_term(reader, terms, read_dollar_variable(reader));
    } else if (token.kind == LEXEME_LOCATION) {
        take_token(reader);
        if (reader->root)
            add_term(reader, terms, (struct term){TERM_LITERAL, token.text, .gap = token.gap});
    } else if (text_is(token.text, "loc") &&
               text_starts_with(text_between(text_end(token.text), ahead.end), TEXT("($"))) {
        fail_at(reader->context, token.text.start,
                "a pattern ignores locations, and a replacement gets the root's; leave this out");
    } else if (unit_next(&ahead, &unit)) {
        read_unit(reader, terms, unit, &ahead);
    }
}

static void read_results(struct rule_reader *reader, struct pattern_op *op)
{
    do
        read_defined_name(reader, &op->results);
    while (accept_mark(reader, ","));
    if (at_arrow(reader) || !accept_mark(reader, "="))
        fail_expecting(reader, "'=' after the result names");
    for (size_t i = 0; op->results.count > 1 && i < op->results.count; i++)
        if (op->results.items[i].kind == TERM_VALUES)
            fail_at(reader->context, op->results.items[i].text.start,
                    "a list of results must stand alone");
}

static bool at_statement_end(const struct rule_reader *reader)
{
    return at_rule_end(reader) || at_closer(reader) || at_arrow(reader) ||
           text_is(peek_token(reader).text, ";");
}

/* A name that nothing has bound is an argument of the region after it, if one follows. */
static void read_own_terms(struct rule_reader *reader, struct pattern_op *op)
{
    size_t unbound_count = reader->unbound.count;
    while (!at_statement_end(reader) && !at_next_statement(reader)) {
        op->has_location = peek_token(reader).kind == LEXEME_LOCATION;
        size_t first = op->terms.count;
        read_terms(reader, &op->terms);
        for (size_t i = first; i < op->terms.count; i++)
            if (op->terms.items[i].starts_region || op->terms.items[i].is_body)
                while (reader->unbound.count > unbound_count && !pattern_op_is_generic(op) &&
                       VECTOR_LAST(&reader->unbound).start < op->terms.items[i].text.start)
                    reader->unbound.count--;
    }
    if (reader->unbound.count > unbound_count)
        fail_at(reader->context, reader->unbound.items[unbound_count].start,
                "the pattern has no '%.*s', and the replacement has not defined it",
                TEXT_SHOWN(reader->unbound.items[unbound_count]));
}

/* op ::= (defined-name (`,` defined-name)* `=`)? (word | string) term* */
static struct pattern_op *read_op(struct rule_reader *reader)
{
    struct pattern_op *op = ARENA_NEW(reader->context, struct pattern_op);
    struct token first = peek_token(reader);
    if (first.kind == LEXEME_NAME)
        read_results(reader, op);
    struct token name = peek_token(reader);
    if (at_rule_end(reader) || !(name.kind & (LEXEME_WORD | LEXEME_STRING)) ||
        text_is(name.text, "\"\""))
        fail_expecting(reader, "an op's name");
    op->name_token = take_token(reader).text;
    op->name = unquote(reader->context, op->name_token);
    if (name.kind == LEXEME_STRING && !text_is(peek_token(reader).text, "(") &&
        !text_is(peek_token(reader).text, "$"))
        fail_expecting(reader, "'(' and the operands");
    size_t hidden_count = reader->hidden.count;
    read_own_terms(reader, op);
    end_scope(reader, hidden_count);
    op->text = text_between(first.text.start, reader->scanner.at);
    if (!reader->root)
        end_pattern_scope(op);
    define_names(reader, all_terms(&op->results), reader->region_depth ? NULL : op);
    return op;
}

/* label ::= caret-id (`(` (value | term)* `)`)? `:` */
static void read_label(struct rule_reader *reader, term_vector *terms)
{
    add_term(reader, terms, read_used_name(reader));
    if (text_is(peek_token(reader).text, "(")) {
        add_mark(reader, terms);
        while (!at_closer(reader)) {
            if (peek_token(reader).kind != LEXEME_NAME) {
                read_terms(reader, terms);
                continue;
            }
            size_t first = terms->count;
            read_defined_name(reader, terms);
            define_names(reader, (struct terms){terms->items + first, all_terms(terms).stop}, NULL);
        }
        if (!text_is(peek_token(reader).text, ")"))
            fail_expecting(reader, "')'");
        add_mark(reader, terms);
    }
    if (!text_is(peek_token(reader).text, ":"))
        fail_expecting(reader, "':' after the block's label");
    add_mark(reader, terms);
}

static void read_statement(struct rule_reader *reader, term_vector *terms)
{
    struct token token = peek_token(reader);
    size_t first = terms->count;
    bool is_label = reader->region_depth && *token.text.start == '^';
    if (is_label) {
        read_label(reader, terms);
    } else if (text_is(token.text, "$") && (reader->region_depth || reader->root)) {
        add_term(reader, terms, read_dollar_variable(reader));
        VECTOR_LAST(terms).is_body = true;
        if (VECTOR_LAST(terms).kind != TERM_REST)
            fail_at(reader->context, token.text.start, "expected an op, or a variable with '...'");
    } else {
        struct pattern_op *op = read_op(reader);
        add_term(reader, terms, (struct term){TERM_OP, op->text, .op = op});
    }
    terms->items[first].starts_line = true;
    terms->items[first].depth = reader->region_depth - is_label;
}

void read_statements(struct rule_reader *reader, term_vector *terms)
{
    size_t angle_depth = reader->angle_depth;
    reader->angle_depth = 0;
    while (!at_rule_end(reader) && !at_closer(reader) && !at_arrow(reader))
        if (!accept_mark(reader, ";"))
            read_statement(reader, terms);
    reader->angle_depth = angle_depth;
}
