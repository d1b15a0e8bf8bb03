#include "core/syntax/references.h"

#include "core/syntax/locations.h"

/* The end of the symbol at `at`, or `at` if there is none. */
static const char *symbol_end(struct context *context, const char *at, const char *end)
{
    if (end - at < 2 || *at != '@')
        return at;
    if (at[1] == '"')
        return lexer_string_end(context, at + 1, end);
    return byte_is(at[1], BYTE_LETTER) ? bytes_skip(at + 1, BYTE_IDENTIFIER) : at;
}

/* Past `mark` and the blanks around it; null if it does not come next. */
static const char *skip_mark(const char *at, const char *end, char mark)
{
    while (at < end && byte_is(*at, BYTE_BLANK))
        at++;
    if (at >= end || *at++ != mark)
        return NULL;
    while (at < end && byte_is(*at, BYTE_BLANK))
        at++;
    return at;
}

static const char *skip_double_colon(const char *at, const char *end)
{
    at = skip_mark(at, end, ':');
    return at ? skip_mark(at, end, ':') : NULL;
}

static const char *path_end(const struct reference_scan *scan, const char *at)
{
    const char *stop = at;
    for (const char *next; at && (next = symbol_end(scan->context, at, scan->end)) != at;) {
        stop = next;
        at = skip_double_colon(stop, scan->end);
    }
    return stop;
}

struct text take_path_symbol(struct context *context, struct text *path)
{
    if (!path->length)
        return NO_TEXT;
    const char *end = text_end(*path);
    struct text symbol = text_between(path->start, symbol_end(context, path->start, end));
    const char *next = skip_double_colon(text_end(symbol), end);
    *path = text_between(next ? next : end, end);
    return symbol;
}

static bool found(struct reference_scan *scan, enum reference_kind kind, const char *start)
{
    scan->kind = kind;
    scan->text = text_between(start, scan->at);
    return true;
}

static const char *word_end(const struct reference_scan *scan, const char *at)
{
    return *at == '"' ? lexer_string_end(scan->context, at, scan->end)
                      : bytes_skip(at, BYTE_IDENTIFIER);
}

struct text inner_symbol_in(struct context *context, struct text attribute)
{
    struct text opening = TEXT("#hw<innerSym@");
    if (!text_starts_with(attribute, opening))
        return NO_TEXT;
    const char *name = attribute.start + opening.length - 1;
    const char *end = symbol_end(context, name, text_end(attribute));
    return end != name ? text_between(name, end) : NO_TEXT;
}

static bool scan_inner_symbol(struct reference_scan *scan)
{
    const char *name = scan->at + (*scan->at == ' ');
    const char *end = symbol_end(scan->context, name, scan->end);
    if (end == name)
        return false;
    scan->at = end;
    return found(scan, REFERENCE_INNER_SYMBOL, name);
}

static void note_location(struct reference_scan *scan, const char *start)
{
    const char *before = start;
    while (before > scan->start && byte_is(before[-1], BYTE_BLANK))
        before--;
    if (start < scan->location_end || start < scan->body_end ||
        (before > scan->start && precedes_attribute(before[-1])))
        return;
    const char *at = scan->at;
    for (size_t depth = 0; at < scan->end && (depth || at == scan->at);) {
        depth += (size_t)(*at == '(') - (size_t)(*at == ')');
        at = *at == '"' ? lexer_string_end(scan->context, at, scan->end) : at + 1;
    }
    scan->location_end = at;
}

static bool scan_word(struct reference_scan *scan, const char *start)
{
    scan->at = word_end(scan, start);
    struct text word = text_between(start, scan->at);
    if ((text_is(word, "sym") || text_is(word, "innerSym")) && scan_inner_symbol(scan))
        return true;
    if (text_is(word, "loc") && *scan->at == '(')
        note_location(scan, start);
    if (text_is(word, "dense_resource")) {
        const char *key = skip_mark(scan->at, scan->end, '<');
        if (!key || key == scan->end)
            return false;
        scan->at = word_end(scan, key);
        return found(scan, REFERENCE_RESOURCE, key);
    }
    return start < scan->body_end && found(scan, REFERENCE_POSSIBLE_RESOURCE, start);
}

static bool scan_alias_or_dialect(struct reference_scan *scan, const char *start)
{
    scan->at = bytes_skip(start + 1, BYTE_SUFFIX);
    if (scan->at == start + 1)
        return false;
    if (*scan->at != '<' || scan->at >= scan->end)
        return !text_has(text_between(start, scan->at), '.') && found(scan, REFERENCE_ALIAS, start);
    if (start >= scan->body_end) {
        struct lexer lexer;
        lexer_init(&lexer, scan->context, text_between(start, scan->end));
        scan->body_end = lexer.stop;
    }
    return false;
}

bool reference_next(struct reference_scan *scan)
{
    while (scan->at < scan->end) {
        const char *start = scan->at++;
        if (*start == '"' || byte_is(*start, BYTE_IDENTIFIER)) {
            if (scan_word(scan, start))
                return true;
        } else if (*start == '#' || *start == '!') {
            if (scan_alias_or_dialect(scan, start))
                return true;
        } else if (*start == '@') {
            const char *stop = path_end(scan, start);
            if (stop != start) {
                scan->at = stop;
                return found(scan, REFERENCE_SYMBOL, start);
            }
        } else if (*start == '%' && start >= scan->body_end) {
            scan->at = bytes_skip(scan->at, BYTE_SUFFIX);
        } else if (*start == '/' && start[1] == '/' && start >= scan->body_end) {
            scan->at = lexer_comment_end(start, scan->end);
        }
    }
    return false;
}
