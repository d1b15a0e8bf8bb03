#include "core/compare/hunks.h"

#include "core/compare/large_data.h"
#include "core/syntax/quoting.h"

enum {
    LONGEST_LINE = 500,
    FLUSHED_ABOVE = 1 << 16,
};

/* An empty range stands before the line `first`. */
struct lines {
    size_t first, end;
};

struct change {
    struct lines lines[SIDE_COUNT];
    struct text op_name, symbol;
};

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static size_t larger(size_t a, size_t b)
{
    return a < b ? b : a;
}

static struct lines lines_of(struct source *source, struct text text)
{
    if (!text.start)
        return (struct lines){source->first_line, source->first_line};
    size_t first = source_locate(source, text.start).line;
    return (struct lines){first, source_locate(source, text_end(text)).line + 1};
}

static struct lines pending_lines(const struct hunks *hunks, size_t side)
{
    struct source *source = hunks->sources[side];
    struct lines lines = lines_of(source, hunks->pending.texts[side]);
    if (!hunks->pending.texts[side].start)
        lines.first = lines.end = hunks->passed[side]
                                      ? source_locate(source, hunks->passed[side]).line + 1
                                      : lines_of(source, hunks->bounds[side]).first;
    size_t shown = hunks->changes.count ? VECTOR_LAST(&hunks->changes).lines[side].end : 0;
    return (struct lines){larger(lines.first, shown), larger(lines.end, shown)};
}

static void close_pending(struct hunks *hunks)
{
    const struct step *step = &hunks->pending;
    if (step->differs) {
        struct change change = {{pending_lines(hunks, BEFORE), pending_lines(hunks, AFTER)},
                                step->op_name,
                                step->symbol};
        VECTOR_PUSH(hunks->context, &hunks->changes, change);
    }
    for (size_t side = 0; side < SIDE_COUNT; side++)
        if (step->texts[side].start)
            hunks->passed[side] = text_end(step->texts[side]);
}

static bool share_a_line(struct text first, struct text second)
{
    return first.start && second.start &&
           !text_has(text_between(text_end(first), second.start), '\n');
}

void hunks_add(struct hunks *hunks, struct step step)
{
    struct step *pending = &hunks->pending;
    if (!share_a_line(pending->texts[BEFORE], step.texts[BEFORE]) &&
        !share_a_line(pending->texts[AFTER], step.texts[AFTER])) {
        close_pending(hunks);
        *pending = step;
        return;
    }
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        struct text old = pending->texts[side];
        if (old.start)
            step.texts[side] =
                step.texts[side].start ? text_between(old.start, text_end(step.texts[side])) : old;
        pending->texts[side] = step.texts[side];
    }
    if (!pending->differs)
        *pending = step;
}

bool hunks_finish(struct hunks *hunks)
{
    close_pending(hunks);
    return hunks->changes.count != 0;
}

/* Output */

static void flush(struct diff_output *output)
{
    if (output->buffer.length)
        output->sink->write(output->sink, buffer_text(&output->buffer));
    output->buffer.length = 0;
}

static void set_color(struct diff_output *output, const char *code)
{
    if (!output->uses_color || !code)
        return;
    buffer_string(&output->buffer, "\033[");
    buffer_string(&output->buffer, code);
    buffer_byte(&output->buffer, 'm');
}

static void write_line(struct diff_output *output, const char *color, const char *prefix,
                       struct text text, const char *suffix)
{
    set_color(output, color);
    buffer_string(&output->buffer, prefix);
    if (output->buffer.length + text.length > FLUSHED_ABOVE) {
        flush(output);
        output->sink->write(output->sink, text);
    } else {
        buffer_append(&output->buffer, text);
    }
    buffer_string(&output->buffer, suffix);
    set_color(output, color ? "0" : NULL);
    buffer_byte(&output->buffer, '\n');
}

void write_labels(struct diff_output *output, struct text before, struct text after)
{
    write_line(output, "1", "--- ", before, "");
    write_line(output, "1", "+++ ", after, "");
    flush(output);
}

static void write_lines(struct diff_output *output, const struct hunks *hunks, size_t side,
                        struct lines lines, bool differs)
{
    static const char *const colors[] = {"31", "32"};
    static const char *const signs[] = {"-", "+"};
    for (size_t number = lines.first; number < lines.end; number++) {
        struct text line = source_line(hunks->sources[side], number);
        for (size_t i = hunks->surplus_indentation[side];
             i && line.length && (line.start[0] == ' ' || line.start[0] == '\t'); i--)
            line = text_after(line, 1);
        line = without_large_data(&output->line, line);
        bool is_clipped = line.length > LONGEST_LINE && (!differs || hunks->clips_changes);
        if (is_clipped)
            line.length = LONGEST_LINE;
        while (is_clipped && line.length && (*text_end(line) & 0xC0) == 0x80)
            line.length--;
        write_line(output, differs ? colors[side] : NULL, differs ? signs[side] : " ", line,
                   is_clipped ? "..." : "");
    }
}

static void append_range(struct buffer *buffer, const char *prefix, size_t first, size_t count)
{
    buffer_string(buffer, prefix);
    buffer_number(buffer, count ? first : first - 1);
    buffer_byte(buffer, ',');
    buffer_number(buffer, count);
}

/* `shown` holds the second side's lines, with their context. */
static void write_header(struct diff_output *output, const struct change *first,
                         const struct change *end, struct lines shown)
{
    size_t count = shown.end - shown.first;
    for (const struct change *change = first; change < end; change++)
        count += (change->lines[BEFORE].end - change->lines[BEFORE].first) -
                 (change->lines[AFTER].end - change->lines[AFTER].first);
    size_t lead = smaller(first->lines[AFTER].first - shown.first, first->lines[BEFORE].first - 1);
    struct buffer *buffer = &output->buffer;
    set_color(output, "36");
    append_range(buffer, "@@ -", first->lines[BEFORE].first - lead, count);
    append_range(buffer, " +", shown.first, shown.end - shown.first);
    buffer_string(buffer, " @@");
    set_color(output, "0");
    if (first->symbol.start) {
        buffer_byte(buffer, ' ');
        if (!text_has(first->op_name, '\n'))
            buffer_append(buffer, first->op_name);
        buffer_byte(buffer, ' ');
        append_symbol(buffer, first->symbol);
    }
    buffer_byte(buffer, '\n');
}

static size_t lines_before(const struct change *change, size_t side)
{
    return change->lines[side].first - change[-1].lines[side].end;
}

static struct text text_of_lines(struct source *source, struct lines lines)
{
    if (lines.first == lines.end)
        return TEXT("");
    return text_between(source_line(source, lines.first).start,
                        text_end(source_line(source, lines.end - 1)));
}

/* The nth large constant that goes is held against the nth that comes. */
static void write_summaries(struct diff_output *output, const struct hunks *hunks,
                            const struct change *first, const struct change *last)
{
    struct large_data data[SIDE_COUNT];
    for (size_t side = 0; side < SIDE_COUNT; side++)
        data[side] = large_data_in(
            hunks->blobs[side],
            text_of_lines(hunks->sources[side],
                          (struct lines){first->lines[side].first, last->lines[side].end}));
    while (large_data_next(&data[BEFORE]) && large_data_next(&data[AFTER])) {
        struct text summary = summarise_difference(&data[BEFORE], &data[AFTER]);
        if (summary.start)
            write_line(output, "33", "\\ ", summary, "");
    }
}

/* Of changes with no context between them, all that goes is shown before all that comes. */
static void write_body(struct diff_output *output, const struct hunks *hunks,
                       const struct change *first, const struct change *end, struct lines shown)
{
    while (first < end) {
        const struct change *stop = first + 1;
        while (stop < end && !lines_before(stop, AFTER))
            stop++;
        write_lines(output, hunks, AFTER, (struct lines){shown.first, first->lines[AFTER].first},
                    false);
        for (size_t side = 0; side < SIDE_COUNT; side++)
            for (const struct change *change = first; change < stop; change++)
                write_lines(output, hunks, side, change->lines[side], true);
        if (hunks->blobs[AFTER])
            write_summaries(output, hunks, first, stop - 1);
        shown.first = stop[-1].lines[AFTER].end;
        first = stop;
    }
    write_lines(output, hunks, AFTER, shown, false);
}

static bool starts_hunk(const struct hunks *hunks, const struct change *change)
{
    size_t distance = lines_before(change, AFTER);
    return larger(distance, lines_before(change, BEFORE)) > 2 * hunks->context_lines ||
           (distance && !text_equal(change->symbol, change[-1].symbol));
}

void write_hunks(struct diff_output *output, const struct hunks *hunks)
{
    if (!hunks->changes.count)
        return;
    struct lines free = lines_of(hunks->sources[AFTER], hunks->bounds[AFTER]);
    const struct change *all_end = hunks->changes.items + hunks->changes.count;
    for (const struct change *first = hunks->changes.items, *end; first < all_end; first = end) {
        for (end = first + 1; end < all_end && !starts_hunk(hunks, end);)
            end++;
        struct lines shown = {first->lines[AFTER].first, end[-1].lines[AFTER].end};
        size_t limit = end < all_end ? end->lines[AFTER].first : free.end;
        shown.first -= smaller(hunks->context_lines, shown.first - free.first);
        shown.end += smaller(hunks->context_lines, limit - shown.end);
        write_header(output, first, end, shown);
        write_body(output, hunks, first, end, shown);
        free.first = shown.end;
    }
    flush(output);
}
