#include "core/rewrite/lists.h"

#include "core/syntax/lexer.h"

const char *mark_before(const struct op *op, const char *place)
{
    while (place > op->start && byte_is(*--place, BYTE_BLANK))
        ;
    return place;
}

const char *mark_after(const struct op *op, const char *place)
{
    for (;;) {
        place = bytes_skip(place, BYTE_BLANK);
        if (place >= op->end)
            return op->end - 1;
        if (place[0] != '/' || place[1] != '/')
            return place;
        place = lexer_comment_end(place, op->end);
    }
}

void cut_with_blanks(struct document *document, struct op *op, struct text text)
{
    const char *start = text.start;
    while (start > op->start && (start[-1] == ' ' || start[-1] == '\t'))
        start--;
    op_patch(document, op, text_between(start, text_end(text)), TEXT(""));
}

/* Where the next item starts, or null. */
static const char *past_comma(const struct op *op, const char *end)
{
    const char *comma = mark_after(op, end);
    return comma >= end && *comma == ',' ? mark_after(op, comma + 1) : NULL;
}

void cut_list_items(struct document *document, struct op *op, text_vector *items)
{
    VECTOR_SORT(items, compare_text_starts);
    size_t whole_count = 0;
    for (size_t i = 0; i < items->count; i++) {
        const char *start = items->items[i].start;
        const char *next = past_comma(op, text_end(items->items[i]));
        while (i + 1 < items->count && next == items->items[i + 1].start)
            next = past_comma(op, text_end(items->items[++i]));
        const char *end = text_end(items->items[i]);
        if (next)
            op_patch(document, op, text_between(start, next), TEXT(""));
        else if (*mark_before(op, start) == ',')
            op_patch(document, op, text_between(mark_before(op, start), end), TEXT(""));
        else
            items->items[whole_count++] = text_between(start, end);
    }
    items->count = whole_count;
}
