#include "core/data/dictionaries.h"

#include "core/base/vector.h"
#include "core/syntax/lexer.h"
#include "core/syntax/quoting.h"

/* Up to the next comma outside brackets and strings. */
static struct text take_entry(struct context *context, struct text *rest)
{
    const char *start = rest->start;
    const char *end = text_end(*rest);
    const char *at = start;
    for (ptrdiff_t depth = 0; at < end && (depth || *at != ',');) {
        bool is_operator = at[1] == '=' || (*at == '>' && at[-1] == '-');
        depth += text_has(is_operator ? TEXT("([{") : TEXT("([{<"), *at);
        depth -= text_has(is_operator ? TEXT(")]}") : TEXT(")]}>"), *at);
        at = *at == '"' ? lexer_string_end(context, at, end) : at + 1;
    }
    *rest = text_between(at + (at < end), end);
    return text_between(start, at);
}

/* With a bare key where that can be, and without `= unit`. No text if it is no entry. */
static struct text plain_entry(struct context *context, struct text entry)
{
    const char *end = text_end(entry);
    struct text key =
        text_between(entry.start, *entry.start == '"' ? lexer_string_end(context, entry.start, end)
                                                      : bytes_skip(entry.start, BYTE_IDENTIFIER));
    struct text value = text_after(entry, key.length);
    if (!key.length || byte_is(*key.start, BYTE_DIGIT) || (value.length && *value.start != '='))
        return NO_TEXT;
    value.length = text_is(value, "=unit") ? 0 : value.length;
    if (*key.start != '"')
        return (struct text){key.start, key.length + value.length};
    struct buffer plain = {.context = context};
    buffer_append(&plain, quoted_if_needed(context, unquote(context, key)));
    buffer_append(&plain, value);
    return buffer_finish(&plain);
}

static int compare_texts(const void *a, const void *b)
{
    return text_compare(*(const struct text *)a, *(const struct text *)b);
}

/* Custom syntax has ordered lists in braces too, such as `{"x", "y"}`. So mere keys are sorted only
 * if one has a dialect, or where a dictionary must stand. */
void sort_canonical_dictionary(struct buffer *out, size_t start)
{
    struct context *context = out->context;
    struct text before = {buffer_text(out).start, start};
    struct text rest = {out->bytes + start + 1, out->length - start - 2};
    bool is_dictionary = text_ends_with(before, TEXT("attributes")) ||
                         text_ends_with(before, TEXT(")")) || text_ends_with(before, TEXT(")<"));
    text_vector entries = {0};
    while (rest.length && (!entries.count || VECTOR_LAST(&entries).start)) {
        struct text entry = take_entry(context, &rest);
        is_dictionary |= text_has(entry, '=') || (*entry.start != '"' && text_has(entry, '.'));
        VECTOR_PUSH(context, &entries, plain_entry(context, entry));
    }
    if (is_dictionary && entries.count && VECTOR_LAST(&entries).start) {
        struct buffer sorted = {.context = context};
        VECTOR_SORT(&entries, compare_texts);
        for (size_t i = 0; i < entries.count; i++) {
            buffer_append(&sorted, entries.items[i]);
            buffer_byte(&sorted, i + 1 < entries.count ? ',' : '}');
        }
        out->length = start + 1;
        buffer_append(out, buffer_text(&sorted));
        buffer_release(&sorted);
    }
    VECTOR_RELEASE(context, &entries);
}
