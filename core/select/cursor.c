#include "core/select/cursor.h"

#include "core/syntax/quoting.h"

const char *skip_rare_trivia(const struct fitter *fitter, const struct goal *goal, const char *at)
{
    struct scanner scanner = goal_scanner(fitter, goal);
    scanner.at = at;
    while (scanner_next(&scanner, LEXEME_TOKENS | LEXEME_LOCATION))
        if (scanner.kind != LEXEME_LOCATION)
            return scanner.text.start;
    return goal->end;
}

/* False for what is no type or attribute. A function type is several units. */
static bool pass_attribute(struct scanner *scanner)
{
    struct unit unit;
    if (!unit_next(scanner, &unit) || unit.kinds & LEXEME_NAME)
        return false;
    if (*unit.text.start == '(')
        return unit_next(scanner, &unit) && text_is(unit.text, "->") && unit_next(scanner, &unit);
    return unit.kind != LEXEME_MARK || unit_is(unit, '?') ||
           (unit.text.length > 1 && !text_is(unit.text, "->"));
}

const char *attribute_end(const struct fitter *fitter, const struct goal *goal,
                          const char **typed_end)
{
    struct scanner scanner = goal_scanner(fitter, goal);
    *typed_end = NULL;
    if (!pass_attribute(&scanner))
        return NULL;
    const char *end = scanner.at;
    if (end < goal->end && scanner_accept(&scanner, ':') && pass_attribute(&scanner))
        *typed_end = scanner.at;
    return end;
}

static bool is_decimal(const char *start, const char *end)
{
    return *start != '0' && bytes_skip(start, BYTE_DIGIT) == end;
}

/* Spares most mismatches their canonical texts. */
static bool plainly_differ(struct text a, struct text b)
{
    if (byte_is(*a.start, BYTE_LETTER) && byte_is(*b.start, BYTE_LETTER))
        return *a.start != *b.start;
    return is_decimal(a.start, text_end(a)) && is_decimal(b.start, text_end(b)) &&
           !text_equal(a, b);
}

/* The type after a literal says what its digits mean. */
bool pass_respelled_literal(struct fitter *fitter, struct goal *goal)
{
    struct text literal = goal->term->text;
    const char *typed_end;
    const char *end = attribute_end(fitter, goal, &typed_end);
    if (!end || plainly_differ(literal, text_between(goal->at, end)))
        return false;
    struct buffer typed = {.context = fitter->document->context};
    if (typed_end) {
        buffer_append(&typed, literal);
        buffer_append(&typed, (struct text){end, (size_t)(typed_end - end)});
        literal = buffer_text(&typed);
    }
    bool is_alike =
        texts_mean_alike(fitter, literal, text_between(goal->at, typed_end ? typed_end : end));
    buffer_release(&typed);
    goal->at = is_alike ? end : goal->at;
    return is_alike;
}

bool note_mismatch(struct fitter *fitter, const struct goal *goal)
{
    if (goal->progress <= fitter->mismatch.progress)
        return false;
    const struct term *term = goal->term != goal->stop ? goal->term : NULL;
    const struct bound *bound =
        term && term->variable ? &fitter->bounds[term->variable->slot] : NULL;
    fitter->mismatch =
        (struct mismatch){term, text_between(goal->at, goal->end),
                          bound && bound->op ? bound->text : NO_TEXT, goal->progress};
    return false;
}

static bool has_key(struct fitter *fitter, const struct term *entry, struct text key)
{
    return entry->kind == TERM_LITERAL &&
           text_equal(unquote(fitter->document->context, entry->text), key);
}

struct text entry_value(struct fitter *fitter, const struct term *key, struct text contents)
{
    struct scanner scanner = scanner_of(fitter->document->context, contents);
    for (struct entry_text entry; entry_next(&scanner, &entry);)
        if (has_key(fitter, key, entry.key))
            return entry.value;
    return NO_TEXT;
}

bool bind_other_entries(struct fitter *fitter, const struct goal *goal, struct text contents)
{
    const struct term *close = goal->term + goal->term->span - 1;
    const struct term *rest = NULL;
    for (const struct term *own = goal->term + 1; own != close; own = next_entry(own, close))
        rest = own->kind == TERM_REST ? own : rest;
    struct buffer others = {.context = fitter->document->context};
    struct scanner scanner = scanner_of(others.context, contents);
    for (struct entry_text entry; entry_next(&scanner, &entry);) {
        const struct term *own = goal->term + 1;
        while (own != close && !has_key(fitter, own, entry.key))
            own = next_entry(own, close);
        if (own != close)
            continue;
        if (!rest)
            return false;
        buffer_separate(&others, others.length);
        buffer_append(&others, entry.whole);
    }
    return !rest ||
           bind_text(fitter, rest, goal->op, others.length ? buffer_finish(&others) : TEXT(""));
}
