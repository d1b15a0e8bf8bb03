#include "core/lit/key_order.h"

#include "core/lit/lines.h"
#include "core/syntax/bytes.h"

/* A pattern, read from one closing brace to the next. */
struct reader {
    struct context *context;
    struct text rest;
    VECTOR(const char *) marks; /* the open brackets, each with its commas so far */
    text_vector entries;        /* of the latest dictionary */
};

/* Removes a string, a regex or a variable, or else one byte. */
static struct text take_unit(struct text *rest)
{
    static const char *const pairs[][2] = {{"\"", "\""}, {"{{", "}}"}, {"[[", "]]"}};
    struct text unit = {rest->start, 1};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        struct text open = text_from(pairs[i][0]);
        const char *close = text_starts_with(*rest, open)
                                ? text_find(text_after(*rest, open.length), text_from(pairs[i][1]))
                                : NULL;
        unit = close ? text_between(rest->start, close + open.length) : unit;
    }
    *rest = text_after(*rest, unit.length);
    return unit;
}

/* True if the bracket closes a brace. */
static bool close_bracket(struct reader *reader, const char *bracket)
{
    size_t first = reader->marks.count;
    while (first && *reader->marks.items[first - 1] == ',')
        first--;
    if (!first--)
        return false;
    reader->entries.count = 0;
    for (size_t i = first; i < reader->marks.count; i++) {
        const char *end = i + 1 < reader->marks.count ? reader->marks.items[i + 1] : bracket;
        VECTOR_PUSH(reader->context, &reader->entries,
                    text_trim(text_between(reader->marks.items[i] + 1, end)));
    }
    reader->marks.count = first;
    return *bracket == '}' && *reader->marks.items[first] == '{';
}

/* An inner one comes before the one around it. False at the end. */
static bool read_dictionary(struct reader *reader)
{
    while (reader->rest.length) {
        struct text unit = take_unit(&reader->rest);
        if (unit.length == 1 && text_has(TEXT("([{<,"), *unit.start))
            VECTOR_PUSH(reader->context, &reader->marks, unit.start);
        else if (unit.length == 1 && text_has(TEXT(")]}>"), *unit.start) &&
                 !(*unit.start == '>' && unit.start[-1] == '-') &&
                 close_bracket(reader, unit.start))
            return true;
    }
    return false;
}

/* Empty if the entry does not start with one. */
static struct text key_of(struct text entry)
{
    const char *start = entry.start + text_starts_with(entry, TEXT("\""));
    const char *end = *entry.start == '"'
                          ? text_end(take_unit(&(struct text){entry.start, entry.length})) - 1
                          : bytes_skip(start, BYTE_IDENTIFIER);
    return text_between(start, end > start ? end : start);
}

static int compare_entries(const void *a, const void *b)
{
    struct text first = key_of(*(const struct text *)a);
    struct text second = key_of(*(const struct text *)b);
    int order = memcmp(first.start, second.start,
                       first.length < second.length ? first.length : second.length);
    return order ? order : ORDER_OF(first.length, second.length);
}

static bool is_sorted(const text_vector *entries)
{
    for (size_t i = 0; i < entries->count; i++)
        if (!key_of(entries->items[i]).length ||
            (i && compare_entries(&entries->items[i - 1], &entries->items[i]) > 0))
            return false;
    return true;
}

static bool have_same_keys(const text_vector *a, const text_vector *b)
{
    for (size_t i = 0; i < a->count && i < b->count; i++)
        if (compare_entries(&a->items[i], &b->items[i]) != 0)
            return false;
    return true;
}

/* What stands between the entries stays where it is. They lie in `text`. */
static void sort_entries(struct buffer *text, text_vector *entries)
{
    const struct text *places = VECTOR_KEEP(text->context, entries);
    size_t count = entries->count;
    text_vector sorted = {arena_copy(text->context, places, count, sizeof *places), count, count};
    struct buffer out = {.context = text->context};
    VECTOR_SORT(&sorted, compare_entries);
    for (size_t i = 0; i < count; i++) {
        buffer_append(&out, sorted.items[i]);
        if (i + 1 < count)
            buffer_append(&out, text_between(text_end(places[i]), places[i + 1].start));
    }
    if (out.length)
        memcpy(text->bytes + (places->start - text->bytes), out.bytes, out.length);
    buffer_release(&out);
}

/* False unless the renamed keys are now known to be in their places. */
static bool mend_pattern(const struct lit_test *test, struct text old, struct text renamed,
                         struct buffer *text)
{
    struct reader before = {text->context, .rest = old};
    struct reader after = {text->context, .rest = renamed};
    bool has_key = false;
    bool is_mended = true;
    while (read_dictionary(&before) && read_dictionary(&after)) {
        if (have_same_keys(&before.entries, &after.entries))
            continue;
        has_key = true;
        if (is_sorted(&after.entries))
            continue;
        if (is_sorted(&before.entries) && !test->keeps_key_order)
            sort_entries(text, &after.entries);
        else
            is_mended = false;
    }
    VECTOR_RELEASE(text->context, &before.marks);
    VECTOR_RELEASE(text->context, &before.entries);
    VECTOR_RELEASE(text->context, &after.marks);
    VECTOR_RELEASE(text->context, &after.entries);
    return has_key && is_mended;
}

/* Names before an equals sign, and a name that is all of a -SAME check. */
static size_t count_keys(const struct test_line *line)
{
    size_t count = 0;
    struct text rest = line->pattern;
    for (struct text name; (name = name_take(&rest)).start;) {
        struct text after = text_trim(text_after(rest, text_starts_with(rest, TEXT("\""))));
        count += (text_starts_with(after, TEXT("=")) && !text_has(TEXT("%#!"), name.start[-1])) ||
                 (line->check == CHECK_SAME && name.length == line->pattern.length);
    }
    return count;
}

const char *mend_key_order(const struct lit_test *test, struct text old, struct buffer *renamed)
{
    const char *doubted = NULL; /* among the checks of one printed line */
    const char *outdated = NULL;
    size_t key_count = 0; /* in those */
    for (struct text rest = buffer_text(renamed); old.length;) {
        struct test_line before = line_read(renamed->context, test, line_take(&old));
        struct text after = line_take(&rest);
        if (before.kind != COMMENT_CHECK)
            continue;
        doubted = before.check == CHECK_SAME ? doubted : NULL;
        key_count = (before.check == CHECK_SAME ? key_count : 0) + count_keys(&before);
        struct text pattern = line_read(renamed->context, test, after).pattern;
        if (!text_equal(before.pattern, pattern) &&
            !mend_pattern(test, before.pattern, pattern, renamed))
            doubted = before.pattern.start;
        outdated = !outdated && key_count > 1 ? doubted : outdated;
    }
    return outdated;
}
