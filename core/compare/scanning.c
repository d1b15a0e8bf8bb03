#include "core/compare/scanning.h"

#include "core/syntax/bytes.h"

const char *scan_blanks(const char *at, const char *end)
{
    while (at < end && byte_is(*at, BYTE_BLANK))
        at++;
    return at;
}

const char *scan_name(const char *sigil)
{
    return bytes_skip(sigil + 1, byte_is(sigil[1], BYTE_DIGIT) ? BYTE_DIGIT : BYTE_SUFFIX);
}

const char *scan_string(const char *quote, const char *end)
{
    const char *at = quote + 1;
    while ((at = bytes_find_string_stop(at, end)) < end && *at != '"')
        at += *at == '\\' && at + 1 < end ? 2 : 1;
    return at < end ? at + 1 : end;
}

const char *scan_mark(const char *at, const char *end, char mark)
{
    at = at ? scan_blanks(at, end) : end;
    return at < end && *at == mark ? scan_blanks(at + 1, end) : NULL;
}

struct text scan_resource_key(struct text text)
{
    const char *end = text_end(text);
    const char *key = scan_mark(text.start, end, '<');
    if (!key || key == end)
        return NO_TEXT;
    const char *stop = *key == '"' ? scan_string(key, end) : bytes_skip(key, BYTE_IDENTIFIER);
    return scan_mark(stop, end, '>') ? text_between(key, stop) : NO_TEXT;
}

/* A dialect could have a `loc(...)` clause of its own, so the first word must be a location's. */
static const char *location_inside(const char *at, const char *end)
{
    at = scan_mark(at, end, '(');
    if (!at || at == end)
        return NULL;
    struct text word = text_between(at, bytes_skip(at, BYTE_IDENTIFIER));
    bool fits = *at == '"' || *at == '#' || text_is(word, "unknown") || text_is(word, "fused") ||
                text_is(word, "callsite");
    return fits ? at : NULL;
}

bool starts_location(struct text text)
{
    return text_starts_with(text, TEXT("loc")) && location_inside(text.start + 3, text_end(text));
}

const char *scan_location(const char *at, const char *end)
{
    at = location_inside(at, end);
    for (size_t depth = 1; at && at < end && *at != '/' && *at != '%' && *at != MARK_USE;) {
        depth += *at == '(';
        if (*at == ')' && !--depth)
            return at + 1;
        at = *at == '"' ? scan_string(at, end) : at + 1;
    }
    return NULL;
}
