#include "core/syntax/scanner.h"

enum {
    /* What these hold must not be taken for lexemes, so they are read even if nobody asks. */
    ENCLOSING = LEXEME_STRING | LEXEME_COMMENT | LEXEME_BODY,
    LOCATIONS = LEXEME_LOCATION | LEXEME_LOCATION_VALUE,
};

/* The lexemes that a byte may start, other than words, numbers and marks. */
static const uint16_t starts[256] = {
    ['"'] = LEXEME_STRING, ['/'] = LEXEME_COMMENT,  ['\n'] = LEXEME_LINE_END,
    ['%'] = LEXEME_NAME,   ['^'] = LEXEME_NAME,     ['@'] = LEXEME_SYMBOL,
    ['#'] = LEXEME_BODY,   ['!'] = LEXEME_BODY,     ['('] = LEXEME_PARENTHESIS,
    ['l'] = LOCATIONS,     ['d'] = LEXEME_ELEMENTS, ['s'] = LEXEME_ELEMENTS,
};

/* Past `mark` and the blanks around it; null if it does not come next, or if `at` is null. */
static const char *skip_mark(const char *at, const char *end, char mark)
{
    at = at ? bytes_skip_blanks(at, end) : end;
    return at < end && *at == mark ? bytes_skip_blanks(at + 1, end) : NULL;
}

/* The place after the last byte before `at` that is no blank. */
static const char *blanks_before(const struct scanner *scanner, const char *at)
{
    while (at > scanner->start && byte_is(at[-1], BYTE_BLANK))
        at--;
    return at;
}

static char mark_before(const struct scanner *scanner, const char *at)
{
    at = blanks_before(scanner, at);
    return (char)(at > scanner->start ? at[-1] : scanner->earlier_mark);
}

/* The end of the symbol at `at`, or `at` if there is none. */
static const char *symbol_end(struct context *context, const char *at, const char *end)
{
    if (end - at < 2 || *at != '@')
        return at;
    if (at[1] == '"')
        return lexer_string_end(context, at + 1, end);
    return byte_is(at[1], BYTE_LETTER) ? bytes_skip(at + 1, BYTE_IDENTIFIER) : at;
}

struct text take_path_symbol(struct context *context, struct text *path)
{
    if (!path->length)
        return NO_TEXT;
    const char *end = text_end(*path);
    struct text symbol = *path->start == '@'
                             ? text_between(path->start, symbol_end(context, path->start, end))
                             : *path;
    const char *next = skip_mark(skip_mark(text_end(symbol), end, ':'), end, ':');
    *path = text_between(next ? next : end, end);
    return symbol;
}

/* Each scan_ function takes the start of a lexeme, moves to its end, and returns its kind. */

static inline enum lexeme found(struct scanner *scanner, enum lexeme kind, const char *end)
{
    scanner->at = end;
    return kind;
}

NO_INLINE static enum lexeme scan_path(struct scanner *scanner, const char *start)
{
    struct text rest = text_between(start, scanner->end);
    const char *end = start;
    for (struct text symbol; text_starts_with(rest, TEXT("@")) &&
                             (symbol = take_path_symbol(scanner->context, &rest)).length;)
        end = text_end(symbol);
    return end == start ? found(scanner, LEXEME_MARK, start + 1)
                        : found(scanner, LEXEME_SYMBOL, end);
}

/* The lexer has matched the brackets, so counting them is enough. */
static const char *body_end(const struct scanner *scanner, const char *open)
{
    static const signed char depth_changes[256] = {
        ['<'] = 1, ['('] = 1, ['['] = 1, ['{'] = 1, ['>'] = -1, [')'] = -1, [']'] = -1, ['}'] = -1};
    const char *at = open + 1;
    for (ptrdiff_t depth = 1; depth && at < scanner->end;) {
        if (*at != '>' || at[-1] != '-')
            depth += depth_changes[(unsigned char)*at];
        at = *at == '"' ? lexer_string_end(scanner->context, at, scanner->end) : at + 1;
    }
    return at;
}

NO_INLINE static enum lexeme scan_alias_or_dialect(struct scanner *scanner, const char *start,
                                                   unsigned wanted)
{
    const char *end = suffix_end(start);
    if (end == start + 1)
        return found(scanner, LEXEME_MARK, end);
    if (byte_is(start[1], BYTE_DIGIT)) {
        bool numbers_result = start > scanner->start && byte_is(start[-1], BYTE_SUFFIX);
        return found(scanner, numbers_result ? LEXEME_MARK : LEXEME_ALIAS,
                     numbers_result ? start + 1 : end);
    }
    if (end >= scanner->end || *end != '<')
        return found(scanner,
                     text_has(text_between(start, end), '.') ? LEXEME_DIALECT : LEXEME_ALIAS, end);
    if (start < scanner->body_end)
        return found(scanner, LEXEME_DIALECT, end);
    scanner->body_end = body_end(scanner, end);
    return wanted & LEXEME_BODY ? found(scanner, LEXEME_BODY, scanner->body_end)
                                : found(scanner, LEXEME_DIALECT, end);
}

static enum lexeme scan_name(struct scanner *scanner, const char *start)
{
    const char *end = suffix_end(start);
    if (end == start + 1)
        return found(scanner, LEXEME_MARK, end);
    bool has_number = end < scanner->end && *end == '#' && byte_is(end[1], BYTE_DIGIT);
    return found(scanner, LEXEME_NAME, has_number ? suffix_end(end) : end);
}

NO_INLINE static enum lexeme scan_slash(struct scanner *scanner, const char *start)
{
    if (start + 1 == scanner->end || start[1] != '/' || start < scanner->body_end)
        return found(scanner, LEXEME_MARK, start + 1);
    scanner->earlier_mark = mark_before(scanner, start);
    scanner->start = lexer_comment_end(start, scanner->end);
    return found(scanner, LEXEME_COMMENT, scanner->start);
}

/* As in `4x?xf32`. */
static bool is_cross(const struct scanner *scanner, const char *at)
{
    if (*at != 'x')
        return false;
    char mark = mark_before(scanner, at);
    return mark == '?' || mark == '*' || mark == ']' ||
           blanks_before(scanner, at) == scanner->number_end;
}

/* `tensor<0xf32>` and `tensor<2x0x4xf32>` hold none. */
static bool is_hexadecimal(const struct scanner *scanner, const char *at)
{
    if (at[0] != '0' || at + 2 >= scanner->end || at[1] != 'x' || !byte_is(at[2], BYTE_HEX))
        return false;
    struct text before = text_between(scanner->start, blanks_before(scanner, at));
    char mark = mark_before(scanner, at);
    return mark != 'x' && (mark != '<' || text_ends_with(before, TEXT("dense<")));
}

/* number ::= `0x` hex-digit+ | digit+ (`.` digit* ([eE] [+-]? digit+)?)? */
static enum lexeme scan_number(struct scanner *scanner, const char *start)
{
    const char *end = bytes_skip(start, BYTE_DIGIT);
    if (is_hexadecimal(scanner, start)) {
        end = bytes_skip(start + 2, BYTE_HEX);
    } else if (end < scanner->end && *end == '.') {
        end = bytes_skip(end + 1, BYTE_DIGIT);
        const char *exponent =
            (*end | 0x20) == 'e' ? end + 1 + (end[1] == '+' || end[1] == '-') : end;
        end = byte_is(*exponent, BYTE_DIGIT) ? bytes_skip(exponent, BYTE_DIGIT) : end;
    }
    return found(scanner, LEXEME_NUMBER, scanner->number_end = end);
}

/* After the keyword `loc`; null if no location follows. A dialect could have a `loc(...)` clause of
 * its own, so the first word must be a location's, and no value may be named. */
static const char *location_end(struct scanner *scanner, const char *keyword_end)
{
    const char *at = skip_mark(keyword_end, scanner->end, '(');
    if (!at || at < scanner->clause_end)
        return NULL;
    if (at == scanner->end)
        return at;
    const char *alias_end = *at == '#' ? suffix_end(at) : scanner->end;
    if (alias_end < scanner->end && *alias_end == ')') /* as nearly all in a dump are */
        return alias_end + 1;
    struct text word = text_between(at, bytes_skip(at, BYTE_IDENTIFIER));
    if (*at != '"' && *at != '#' && *at != '/' && !text_is(word, "unknown") &&
        !text_is(word, "fused") && !text_is(word, "callsite"))
        return NULL;
    for (size_t depth = 1; depth && at < scanner->end;) {
        depth += (size_t)(*at == '(') - (size_t)(*at == ')');
        if (*at == '%' || (*at > 0 && *at < '\t')) {
            scanner->clause_end = at;
            return NULL;
        }
        if (*at == '"')
            at = lexer_string_end(scanner->context, at, scanner->end);
        else if (*at == '#' && *suffix_end(at) == '<')
            at = body_end(scanner, suffix_end(at));
        else if (*at == '#')
            at = suffix_end(at);
        else if (*at == '/' && at[1] == '/' && at >= scanner->body_end)
            at = lexer_comment_end(at, scanner->end);
        else
            at = depth ? bytes_skip_wide(at + 1, scanner->end, BYTE_SHAPE) : at + 1;
    }
    return scanner->clause_end = at < scanner->end ? at : scanner->end;
}

static bool precedes_attribute(char mark)
{
    return mark == '=' || mark == '<' || mark == '[' || mark == '(';
}

/* An op may end in a comma, so after one a location is an attribute only in a list. */
NO_INLINE static enum lexeme scan_location(struct scanner *scanner, struct text keyword,
                                           unsigned wanted)
{
    char before = mark_before(scanner, keyword.start);
    bool is_value = keyword.start < scanner->body_end || precedes_attribute(before);
    const char *end = !is_value || wanted & LEXEME_LOCATION_VALUE
                          ? location_end(scanner, text_end(keyword))
                          : NULL;
    if (end && before == ',') {
        const char *next = bytes_skip_blanks(end, scanner->end);
        is_value |= next < scanner->end && text_has(TEXT(",)]>"), *next);
    }
    enum lexeme kind = is_value ? LEXEME_LOCATION_VALUE : LEXEME_LOCATION;
    return end && wanted & kind ? found(scanner, kind, end)
                                : found(scanner, LEXEME_WORD, text_end(keyword));
}

static enum lexeme scan_word(struct scanner *scanner, const char *start, unsigned wanted)
{
    const char *end = bytes_skip_wide(start, scanner->end, BYTE_IDENTIFIER);
    struct text word = text_between(start, end);
    if (wanted & LEXEME_ELEMENTS &&
        (text_is(word, "dense") || text_is(word, "dense_resource") || text_is(word, "sparse")) &&
        skip_mark(end, scanner->end, '<'))
        return found(scanner, LEXEME_ELEMENTS, end);
    return wanted & LOCATIONS && text_is(word, "loc") ? scan_location(scanner, word, wanted)
                                                      : found(scanner, LEXEME_WORD, end);
}

static inline enum lexeme scan_lexeme(struct scanner *scanner, const char *start, unsigned wanted)
{
    if (byte_is(*start, BYTE_LETTER))
        return is_cross(scanner, start) ? found(scanner, LEXEME_MARK, start + 1)
                                        : scan_word(scanner, start, wanted);
    switch (*start) {
    case '"':
        return found(scanner, LEXEME_STRING,
                     lexer_string_end(scanner->context, start, scanner->end));
    case '/':
        return scan_slash(scanner, start);
    case '\n':
        return found(scanner, LEXEME_LINE_END, start + 1);
    case '%':
    case '^':
        return scan_name(scanner, start);
    case '@':
        return scan_path(scanner, start);
    case '#':
    case '!':
        return scan_alias_or_dialect(scanner, start, wanted);
    case '(':
        return found(scanner, wanted & LEXEME_PARENTHESIS ? LEXEME_PARENTHESIS : LEXEME_MARK,
                     start + 1);
    case '-':
        return found(scanner, LEXEME_MARK,
                     start + 1 + (start + 1 < scanner->end && start[1] == '>'));
    default:
        return byte_is(*start, BYTE_DIGIT) ? scan_number(scanner, start)
                                           : found(scanner, LEXEME_MARK, start + 1);
    }
}

/* Where words are crossed as bytes, a letter that might start a keyword mostly stands inside one.
 */
static inline bool continues_word(const struct scanner *scanner, const char *at)
{
    return byte_is(*at, BYTE_LETTER) && at > scanner->start &&
           (byte_is(at[-1], BYTE_SUFFIX) ||
            starts[(unsigned char)at[-1]] & (LEXEME_NAME | LEXEME_SYMBOL));
}

ALWAYS_INLINE uint64_t possible_starts(const char *at, unsigned kinds)
{
    lanes bytes = lanes_load(at);
    lanes next = lanes_load(at + 1);
    lane_mask stops = lanes_in_range(bytes, '!', '#') | lanes_equal(bytes, '/');
    if (kinds & LEXEME_SYMBOL)
        stops |= lanes_equal(bytes, '@');
    if (kinds & LEXEME_LINE_END)
        stops |= lanes_equal(bytes, '\n');
    if (kinds & LOCATIONS)
        stops |= lanes_equal(bytes, 'l') & lanes_equal(next, 'o');
    if (kinds & LEXEME_ELEMENTS)
        stops |= (lanes_equal(bytes, 'd') & lanes_equal(next, 'e')) |
                 (lanes_equal(bytes, 's') & lanes_equal(next, 'p'));
    return lanes_bits(stops);
}

/* Passes whole runs of bytes in which none of `kinds` can start. */
static inline const char *skip_lanes(const struct scanner *scanner, const char *at, unsigned kinds)
{
    const char *end = scanner->end;
    for (; end - at > LANE_COUNT; at += LANE_COUNT) {
        uint64_t stops = possible_starts(at, kinds);
        if (stops)
            return at + lanes_first(stops);
    }
    if (at >= end || end - scanner->start < LANE_COUNT)
        return at;
    uint64_t stops = lanes_last(possible_starts(end - LANE_COUNT, kinds), (size_t)(end - at));
    return stops ? at + lanes_first(stops) : end;
}

static inline const char *next_start(const struct scanner *scanner, unsigned wanted)
{
    const char *at = scanner->at;
    const char *end = scanner->end;
    unsigned kinds = wanted | ENCLOSING;
    if (wanted & LEXEME_MARK) {
        while (at < end && byte_is(*at, BYTE_BLANK) && !(starts[(unsigned char)*at] & kinds))
            at++;
        return at;
    }
    if (wanted & (LEXEME_WORD | LEXEME_NUMBER | LEXEME_NAME | LEXEME_PARENTHESIS)) {
        kinds |= LEXEME_NAME | LEXEME_SYMBOL;
        while (at < end && !byte_is(*at, BYTE_WORD) && !(starts[(unsigned char)*at] & kinds))
            at++;
        return at;
    }
    while ((at = skip_lanes(scanner, at, kinds)) < end &&
           (!(starts[(unsigned char)*at] & kinds) || continues_word(scanner, at)))
        at++;
    return at;
}

bool scanner_scan(struct scanner *scanner, unsigned wanted)
{
    for (const char *start; (start = next_start(scanner, wanted)) < scanner->end;) {
        scanner->kind = scan_lexeme(scanner, start, wanted);
        if (scanner->kind & wanted) {
            scanner->text = text_between(start, scanner->at);
            return true;
        }
    }
    scanner->at = scanner->end;
    return false;
}

bool scanner_accept(struct scanner *scanner, char mark)
{
    struct scanner ahead = *scanner;
    if (!scanner_next(&ahead, LEXEME_TOKENS) || ahead.kind != LEXEME_MARK ||
        *ahead.text.start != mark)
        return false;
    *scanner = ahead;
    return true;
}

struct text scanner_take_resource_key(struct scanner *scanner)
{
    if (!text_is(scanner->text, "dense_resource"))
        return NO_TEXT;
    struct scanner ahead = *scanner;
    if (!scanner_accept(&ahead, '<') || !scanner_next(&ahead, LEXEME_TOKENS) ||
        !(ahead.kind & (LEXEME_WORD | LEXEME_STRING)))
        return NO_TEXT;
    *scanner = ahead;
    return ahead.text;
}
