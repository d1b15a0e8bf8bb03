#include "core/pattern/rules.h"

#include "core/pattern/reader.h"

static void expect_end(struct rule_reader *reader, const char *at_arrow_says)
{
    if (at_rule_end(reader))
        return;
    struct text next = peek_token(reader).text;
    if (at_arrow(reader))
        fail_at(reader->context, next.start, "%s", at_arrow_says);
    if (text_has(TEXT(")]}"), *next.start))
        fail_at(reader->context, next.start, "unbalanced '%c'", *next.start);
    fail_expecting(reader, "',' or the end of the rule");
}

/* pattern ::= op (`;`? op)* */
static void read_pattern(struct rule_reader *reader, struct pattern *pattern)
{
    term_vector terms = {0};
    read_statements(reader, &terms);
    if (!terms.count)
        fail_expecting(reader, "a pattern");
    if (terms.count > MAX_PATTERN_OPS)
        fail_at(reader->context, terms.items[MAX_PATTERN_OPS].text.start,
                "the pattern is too long: the limit is %d ops", MAX_PATTERN_OPS);
    for (size_t i = 0; i < terms.count; i++) {
        derive_generic_patterns(reader, terms.items[i].op);
        VECTOR_PUSH(reader->context, &pattern->ops, terms.items[i].op);
    }
    VECTOR_RELEASE(reader->context, &terms);
}

/* values ::= value (`,` value)* */
static void read_values(struct rule_reader *reader, struct rewrite_rule *rule)
{
    const term_vector *results = &reader->root->results;
    const char *start = peek_token(reader).text.start;
    bool has_list = results->count && results->items->kind == TERM_VALUES;
    rule->gives_values = true;
    do {
        struct term term = read_used_name(reader);
        if (reader->unbound.count || term.kind == TERM_LABEL)
            fail_at(reader->context, term.text.start, "the pattern has no value '%.*s'",
                    TEXT_SHOWN(term.text));
        has_list |= term.kind == TERM_VALUES;
        VECTOR_PUSH(reader->context, &rule->replacement, term);
    } while (accept_mark(reader, ","));
    if (at_rule_end(reader) && !has_list && rule->replacement.count != results->count)
        fail_at(reader->context, start, "the root has %zu result%s, so expected as many values",
                results->count, results->count == 1 ? "" : "s");
}

static void find_results(struct rule_reader *reader, struct rewrite_rule *rule)
{
    const term_vector *results = &reader->root->results;
    for (size_t i = 0; i < results->count; i++) {
        const struct pattern_variable *made =
            variable_named_like(reader, results->items[i].variable);
        if (!made->group || made->kind != results->items[i].kind)
            fail_with_note(reader->context, rule->replacement_text.start,
                           results->items[i].text.start, "it is a result of the root",
                           "the replacement must define '%.*s' again, or be a list of values",
                           TEXT_SHOWN(results->items[i].text));
        VECTOR_PUSH(reader->context, &rule->results, made);
    }
    rule->heir = results->count ? rule->results.items[0]->definer : NULL;
    for (size_t i = 0; rule->heir && i < results->count; i++)
        if (rule->heir->results.count != results->count ||
            rule->heir->results.items[i].variable != rule->results.items[i])
            rule->heir = NULL;
}

/* rule ::= pattern `=>` (values | (op (`;`? op)*)?) */
static struct rewrite_rule *read_rule(struct rule_reader *reader)
{
    struct rewrite_rule *rule = ARENA_NEW(reader->context, struct rewrite_rule);
    read_pattern(reader, &rule->pattern);
    if (!at_arrow(reader))
        expect_end(reader, "");
    if (at_rule_end(reader))
        fail_expecting(reader, "'=>' and a replacement");
    take_token(reader);
    take_token(reader);
    reader->root = VECTOR_LAST(&rule->pattern.ops);
    struct token first = peek_token(reader);
    const char *start = at_rule_end(reader) ? reader->scanner.at : first.text.start;
    if (!at_rule_end(reader) && first.kind == LEXEME_NAME && !at_results(reader))
        read_values(reader, rule);
    else
        read_statements(reader, &rule->replacement);
    expect_end(reader, reader->is_file ? "a rule has one '=>'; put a blank line between two rules"
                                       : "a rule has one '=>'; give --rewrite once for each rule");
    if (reader->copies_text && reader->ambiguous_name.start)
        fail_at(reader->context, reader->ambiguous_name.start,
                "the pattern has several values named '%.*s', and the text that is copied may use "
                "any; give each its own name",
                TEXT_SHOWN(reader->ambiguous_name));
    rule->replacement_text = text_between(start, reader->scanner.at);
    if (!rule->gives_values)
        find_results(reader, rule);
    rule->group_count = reader->group_count;
    return rule;
}

static void release_reader(struct rule_reader *reader)
{
    interner_release(reader->context, &reader->variables);
    VECTOR_RELEASE(reader->context, &reader->hidden);
    VECTOR_RELEASE(reader->context, &reader->unbound);
}

struct pattern *pattern_read(struct context *context, struct registry *registry, struct text text)
{
    struct rule_reader reader = {context, registry, .scanner = scanner_of(context, text)};
    struct pattern *pattern = ARENA_NEW(context, struct pattern);
    read_pattern(&reader, pattern);
    expect_end(&reader, "a pattern has no '=>'; give a rule to --rewrite");
    release_reader(&reader);
    return pattern;
}

void rules_read(struct context *context, struct registry *registry, struct text text, bool is_file,
                rule_vector *rules)
{
    struct scanner scanner = scanner_of(context, text);
    do {
        struct rule_reader reader = {context, registry, scanner, .is_file = is_file};
        reader.scanner.at = peek_token(&reader).text.start;
        struct rewrite_rule *rule = read_rule(&reader);
        VECTOR_PUSH(context, rules, rule);
        scanner = reader.scanner;
        scanner.at = peek_token(&reader).text.start;
        release_reader(&reader);
    } while (scanner.at != scanner.end);
}
