#include "core/base/source.h"

#include "core/base/lanes.h"

/* One mark for each stride keeps the index small on files of many short lines. */
enum {
    MARK_STRIDE = 512
};

struct line_mark {
    const char *line_start;
    size_t line;
};

void source_init(struct source *source, struct context *context, const char *name, struct text text)
{
    text = text_without_mark(text);
    const char *newline = memchr(text.start, '\n', text.length);
    bool crlf = newline && newline > text.start && newline[-1] == '\r';
    *source = (struct source){
        .context = context,
        .name = name,
        .text = text,
        .newline = crlf ? TEXT("\r\n") : TEXT("\n"),
        .first_line = 1,
        .recent = {text.start, text.start, 1},
    };
}

void source_init_part(struct source *part, const struct source *whole, struct text text,
                      size_t first_line)
{
    *part = (struct source){
        .context = whole->context,
        .name = whole->name,
        .text = text,
        .newline = whole->newline,
        .first_line = first_line,
        .recent = {text.start, text.start, first_line},
    };
}

static struct line_mark advance(struct line_mark mark, const char *from, const char *to)
{
    for (; from < to; from += LANE_COUNT) {
        uint64_t ends = lanes_bits(lanes_equal(lanes_load(from), '\n'));
        for (; ends && from + lanes_first(ends) < to; ends = lanes_without_first(ends))
            mark = (struct line_mark){from + lanes_first(ends) + 1, mark.line + 1};
    }
    return mark;
}

static void index_through(struct source *source, size_t last)
{
    const char *start = source->text.start;
    if (!source->marks.count)
        VECTOR_PUSH(source->context, &source->marks, (struct line_mark){start, source->first_line});
    for (size_t i = source->marks.count; i <= last; i++) {
        struct text stride = {start + (i - 1) * MARK_STRIDE, MARK_STRIDE};
        struct line_mark mark = source->marks.items[i - 1];
        size_t count = text_count(stride, '\n');
        if (count)
            mark = (struct line_mark){text_find_last(stride, '\n') + 1, mark.line + count};
        VECTOR_PUSH(source->context, &source->marks, mark);
    }
}

struct line_column source_locate(struct source *source, const char *place)
{
    size_t stride = (size_t)(place - source->text.start) / MARK_STRIDE;
    const char *from = source->text.start + stride * MARK_STRIDE;
    struct line_mark mark = {source->recent.line_start, source->recent.line};
    if (source->recent.place <= place && place - source->recent.place < MARK_STRIDE) {
        from = source->recent.place;
    } else {
        index_through(source, stride);
        mark = source->marks.items[stride];
    }
    mark = advance(mark, from, place);
    source->recent = (struct source_cursor){place, mark.line_start, mark.line};
    return (struct line_column){mark.line, (size_t)(place - mark.line_start) + 1};
}

struct text source_line(struct source *source, size_t line)
{
    if (line < source->first_line)
        return NO_TEXT;
    index_through(source, source->text.length / MARK_STRIDE);
    size_t low = 0;
    for (size_t high = source->marks.count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        if (source->marks.items[middle].line <= line)
            low = middle;
        else
            high = middle;
    }
    struct line_mark mark = source->marks.items[low];
    struct text rest = text_between(mark.line_start, text_end(source->text));
    for (size_t number = mark.line; rest.length; number++) {
        struct text text = text_take_line(&rest);
        if (number == line)
            return text;
    }
    return NO_TEXT;
}

struct text source_indentation(struct source *source, const char *place)
{
    if (!source_holds(source, place))
        return TEXT("");
    const char *start = place;
    while (start > source->text.start && (start[-1] == ' ' || start[-1] == '\t'))
        start--;
    if (start == source->text.start || start[-1] == '\n')
        return text_between(start, place);
    start = place - (source_locate(source, place).column - 1);
    return (struct text){start, strspn(start, " \t")};
}
