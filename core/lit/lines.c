#include "core/lit/lines.h"

#include "core/syntax/bytes.h"

static const char *const suffixes[] = {"",     "-LABEL", "-SAME",  "-NEXT",
                                       "-NOT", "-DAG",   "-EMPTY", "-COUNT"};

const char *check_suffix(enum check_kind kind)
{
    return suffixes[kind];
}

bool is_name_byte(char byte)
{
    return byte_is(byte, BYTE_IDENTIFIER);
}

struct text name_take(struct text *rest)
{
    const char *end = text_end(*rest);
    const char *start = rest->start;
    while (start < end && !is_name_byte(*start))
        start++;
    const char *at = start;
    while (at < end && is_name_byte(*at))
        at++;
    *rest = text_between(at, end);
    return start < end ? text_between(start, at) : NO_TEXT;
}

bool name_is_distinctive(struct text name)
{
    for (const char *at = name.start; at < text_end(name); at++)
        if (*at == '_' || (*at >= 'A' && *at <= 'Z'))
            return true;
    return false;
}

bool has_name(struct text text, struct text name)
{
    for (struct text word; (word = name_take(&text)).start;)
        if (text_equal(word, name))
            return true;
    return false;
}

const char *name_find_part(struct text whole, struct text part)
{
    const char *end = text_end(whole);
    for (const char *at = whole.start; part.length && (at = text_find(text_between(at, end), part));
         at++)
        if ((at == whole.start || text_has(TEXT("_.$"), at[-1])) &&
            (at + part.length == end || text_has(TEXT("_.$"), at[part.length])))
            return at;
    return NULL;
}

struct text line_take(struct text *rest)
{
    const char *start = rest->start;
    text_take_line(rest);
    return text_between(start, rest->start);
}

struct text line_indentation(struct text line)
{
    size_t length = 0;
    while (length < line.length && (line.start[length] == ' ' || line.start[length] == '\t'))
        length++;
    return (struct text){line.start, length};
}

struct text line_code(const struct test_line *line)
{
    struct text code =
        line->kind ? text_between(line->text.start, line->comment.start) : line->text;
    while (code.length && byte_is(code.start[code.length - 1], BYTE_BLANK))
        code.length--;
    return code;
}

static struct text find_comment(struct text line)
{
    const char *end = text_end(line);
    bool is_in_string = false;
    for (const char *at = text_has(line, '/') ? line.start : end; at + 1 < end; at++) {
        if (!is_in_string && at[0] == '/' && at[1] == '/')
            return text_between(at, end);
        is_in_string ^= *at == '"';
        at += is_in_string && *at == '\\';
    }
    return NO_TEXT;
}

static bool is_directive_byte(char byte)
{
    return byte_is(byte, BYTE_WORD) || byte == '-';
}

/* Takes the suffix off the name of a directive. */
static enum check_kind take_suffix(struct text *name)
{
    struct text counted = *name;
    while (counted.length && byte_is(counted.start[counted.length - 1], BYTE_DIGIT))
        counted.length--;
    if (text_ends_with(counted, TEXT("-COUNT-"))) {
        name->length = counted.length - strlen("-COUNT-");
        return CHECK_COUNT;
    }
    for (size_t kind = CHECK_LABEL; kind < CHECK_COUNT; kind++) {
        if (text_ends_with(*name, text_from(suffixes[kind]))) {
            name->length -= strlen(suffixes[kind]);
            return (enum check_kind)kind;
        }
    }
    return CHECK_PLAIN;
}

/* The word before the colon, which may have `{LITERAL}` after it. */
static struct text directive_name(struct text head)
{
    head.length -= text_ends_with(head, TEXT("{LITERAL}")) ? strlen("{LITERAL}") : 0;
    const char *start = text_end(head);
    while (start > head.start && is_directive_byte(start[-1]))
        start--;
    return text_between(start, text_end(head));
}

static bool is_first_word(struct text comment, struct text word)
{
    const char *at = comment.start;
    while (at < word.start && (*at == '/' || byte_is(*at, BYTE_BLANK)))
        at++;
    return at == word.start;
}

static bool is_lit_keyword(struct text name)
{
    static const char *const keywords[] = {"REQUIRES", "UNSUPPORTED", "XFAIL",
                                           "DEFINE",   "REDEFINE",    "ALLOW_RETRIES"};
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (text_is(name, keywords[i]))
            return true;
    return false;
}

/* Like FileCheck, it takes the first directive, wherever in the comment that stands. */
static enum comment_kind read_directive(const struct context *context, const struct lit_test *test,
                                        struct test_line *line)
{
    struct text rest = line->comment;
    for (const char *colon; (colon = memchr(rest.start, ':', rest.length));) {
        struct text name = directive_name(text_between(rest.start, colon));
        bool is_first = rest.start == line->comment.start && is_first_word(rest, name);
        rest = text_between(colon + 1, text_end(rest));
        if (text_ends_with(name, TEXT("RUN")) || (is_first && is_lit_keyword(name)))
            return line->has_code ? COMMENT_PROSE : COMMENT_LIT;
        if (text_is(name, "COM"))
            break;
        enum check_kind kind = take_suffix(&name);
        if (name.length && (interner_find(context, &test->prefixes, name) ||
                            (is_first && (kind || text_starts_with(name, TEXT("CHECK")))))) {
            line->prefix = name;
            line->check = kind;
            line->pattern = text_trim(rest);
            return COMMENT_CHECK;
        }
    }
    return COMMENT_PROSE;
}

static bool read_expectation(struct test_line *line)
{
    static const char *const kinds[] = {"error", "warning", "remark", "note"};
    const char *found = text_find(line->comment, TEXT("expected-"));
    if (!found)
        return false;
    struct text rest = text_between(found + strlen("expected-"), text_end(line->comment));
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (text_starts_with(rest, text_from(kinds[i])) && text_find(rest, TEXT("{{"))) {
            rest = text_after(rest, strlen(kinds[i]));
            line->pattern =
                text_trim(text_after(rest, text_starts_with(rest, TEXT("-re")) ? 3 : 0));
            return true;
        }
    }
    return false;
}

struct test_line line_read(const struct context *context, const struct lit_test *test,
                           struct text text)
{
    struct text solid = text_trim(text);
    struct test_line line = {text, find_comment(solid), .pattern = {text.start, 0}};
    line.has_code = solid.length && line.comment.start != solid.start;
    if (line.comment.start)
        line.kind = read_directive(context, test, &line);
    if (line.kind == COMMENT_PROSE && read_expectation(&line))
        line.kind = COMMENT_EXPECTATION;
    return line;
}

test_line_vector lines_read(struct context *context, const struct lit_test *test, struct text text)
{
    test_line_vector lines = {0};
    VECTOR_RESERVE(context, &lines, text_count(text, '\n') + 1);
    while (text.length)
        lines.items[lines.count++] = line_read(context, test, line_take(&text));
    return lines;
}

size_t line_at(const test_line_vector *lines, const char *place)
{
    size_t low = 0;
    for (size_t high = lines->count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        *(lines->items[middle].text.start <= place ? &low : &high) = middle;
    }
    return low;
}

struct text expectation_offset(const struct test_line *line)
{
    if (line->kind != COMMENT_EXPECTATION || !text_starts_with(line->pattern, TEXT("@")))
        return NO_TEXT;
    const char *at = line->pattern.start + 1;
    while (at < text_end(line->pattern) && (is_directive_byte(*at) || *at == '+'))
        at++;
    return text_between(line->pattern.start, at);
}

size_t line_at_offset(const test_line_vector *lines, size_t index, struct text offset)
{
    size_t distance;
    if (!offset.length || !text_to_size(text_trim(text_after(offset, 1)), &distance))
        return NO_LINE;
    if (*offset.start == '+')
        return distance < lines->count - index ? index + distance : NO_LINE;
    return *offset.start == '-' && distance <= index ? index - distance : NO_LINE;
}

/* `@above` and `@below` mean the nearest line that has no expectation. */
size_t expectation_target(const test_line_vector *lines, size_t index)
{
    struct text offset = expectation_offset(&lines->items[index]);
    bool is_below = text_is(offset, "@below");
    if (!offset.start)
        return index;
    if (!is_below && !text_is(offset, "@above"))
        return line_at_offset(lines, index, text_after(offset, 1));
    while (index < lines->count && lines->items[index].kind == COMMENT_EXPECTATION)
        index = is_below ? index + 1 : index - 1;
    return index < lines->count ? index : NO_LINE;
}

bool expects_error(const struct context *context, const struct lit_test *test, struct text text)
{
    while (text.length) {
        struct test_line line = line_read(context, test, line_take(&text));
        if (line.kind == COMMENT_EXPECTATION && text_find(line.comment, TEXT("expected-error")))
            return true;
    }
    return test->checks_errors;
}

struct text check_with_kind(struct context *context, const struct lit_test *test, struct text text,
                            enum check_kind kind)
{
    struct test_line line = line_read(context, test, text);
    if (line.kind != COMMENT_CHECK)
        return text;
    struct text tail = text_trim(
        text_between(text_end(line.prefix) + strlen(suffixes[line.check]), line.pattern.start));
    size_t column = (size_t)(line.pattern.start - text.start);
    struct buffer out = {.context = context};
    buffer_append(&out, text_between(text.start, text_end(line.prefix)));
    buffer_string(&out, suffixes[kind]);
    buffer_append(&out, tail);
    do
        buffer_byte(&out, ' ');
    while (out.length < column);
    buffer_append(&out, text_between(line.pattern.start, text_end(text)));
    return buffer_finish(&out);
}

bool check_is_of_alias(const struct test_line *line)
{
    struct text rest = line->pattern;
    if (line->kind != COMMENT_CHECK ||
        (line->check != CHECK_PLAIN && line->check != CHECK_DAG && line->check != CHECK_NEXT))
        return false;
    struct text name = text_take_word(&rest);
    if (!name.length || !text_is(text_take_word(&rest), "=") || text_has(name, '%'))
        return false;
    return *name.start == '#' || *name.start == '!' ||
           (text_starts_with(name, TEXT("[[")) &&
            (text_find(name, TEXT(":#")) || text_find(name, TEXT(":!")) || name.start[2] == '$'));
}
