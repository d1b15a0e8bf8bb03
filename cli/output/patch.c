/* Lines that stand once on each side are paired first, and then what lies between those. */
#include "cli/output/patch.h"

#include "core/base/buffer.h"
#include "core/base/interner.h"

enum {
    CONTEXT_LINES = 3,
    MAX_DEPTH = 8, /* each level takes linear time */
};

struct line {
    struct text text; /* with its line end */
    uint32_t number;  /* among the distinct lines */
    bool is_paired;
};

struct span {
    struct line *start, *end;
};

/* Of one distinct line, within the spans that are being paired. */
struct census {
    size_t counts[2];
    struct line *after;
};

struct anchor {
    struct line *before, *after;
    const struct anchor *previous;
};

struct patch {
    struct context context; /* for all that is below */
    struct sink *sink;
    const char *path;
    struct text texts[2];
    struct span sides[2];
    struct interner distinct;
    struct census *census;
    struct buffer out;
};

static struct span split_lines(struct patch *patch, struct text text)
{
    struct line *lines = arena_array(&patch->context, text_count(text, '\n') + 1, sizeof *lines);
    struct span span = {lines, lines};
    for (; text.length; span.end++) {
        const char *start = text_take_line(&text).start;
        span.end->text = text_between(start, text.start);
        span.end->number = intern(&patch->context, &patch->distinct, span.end->text);
    }
    return span;
}

/* The last of the longest run of lines that stand once in each span, and in the same order. */
static const struct anchor *find_anchors(struct patch *patch, struct span before, struct span after)
{
    for (struct line *line = before.start; line < before.end; line++)
        patch->census[line->number] = (struct census){0};
    for (struct line *line = after.start; line < after.end; line++) {
        patch->census[line->number].counts[1]++;
        patch->census[line->number].after = line;
    }
    for (struct line *line = before.start; line < before.end; line++)
        patch->census[line->number].counts[0]++;
    const struct anchor **ends = /* of the best run of each length */
        arena_array(&patch->context, (size_t)(before.end - before.start) + 1, sizeof *ends);
    size_t longest = 0;
    for (struct line *line = before.start; line < before.end; line++) {
        const struct census *census = &patch->census[line->number];
        if (census->counts[0] != 1 || census->counts[1] != 1)
            continue;
        size_t low = 0;
        for (size_t high = longest; low < high;) {
            size_t middle = high - (high - low) / 2;
            if (ends[middle]->after < census->after)
                low = middle;
            else
                high = middle - 1;
        }
        ends[low + 1] = arena_copy(
            &patch->context, &(struct anchor){line, census->after, ends[low]}, 1, sizeof **ends);
        longest += low == longest;
    }
    return ends[longest];
}

static bool pair_if_same(struct line *before, struct line *after)
{
    if (before->number == after->number)
        before->is_paired = after->is_paired = true;
    return before->is_paired;
}

/* Among lines that repeat: right if lines were only added, only dropped, or changed one for one. */
static void pair_in_order(struct span before, struct span after)
{
    while (before.start < before.end && after.start < after.end) {
        ptrdiff_t surplus = (after.end - after.start) - (before.end - before.start);
        bool is_paired = pair_if_same(before.start, after.start);
        before.start += is_paired || surplus <= 0;
        after.start += is_paired || surplus >= 0;
    }
}

static void pair_lines(struct patch *patch, struct span before, struct span after, size_t depth)
{
    while (before.start < before.end && after.start < after.end &&
           pair_if_same(before.start, after.start))
        before.start++, after.start++;
    while (before.start < before.end && after.start < after.end &&
           pair_if_same(before.end - 1, after.end - 1))
        before.end--, after.end--;
    if (before.start == before.end || after.start == after.end)
        return;
    const struct anchor *anchor = depth < MAX_DEPTH ? find_anchors(patch, before, after) : NULL;
    if (!anchor) {
        pair_in_order(before, after);
        return;
    }
    for (; anchor; anchor = anchor->previous) {
        pair_if_same(anchor->before, anchor->after);
        pair_lines(patch, (struct span){anchor->before + 1, before.end},
                   (struct span){anchor->after + 1, after.end}, depth + 1);
        before.end = anchor->before;
        after.end = anchor->after;
    }
    pair_lines(patch, before, after, depth + 1);
}

/* `patch` reads a name up to a tab, or else in C's quotes. */
static void add_header(struct buffer *out, const char *mark, const char *path)
{
    bool is_plain = *path != ' ' && !text_ends_with(text_from(path), TEXT(" "));
    for (const char *at = path; *at; at++)
        is_plain &= (unsigned char)*at >= ' ' && *at != '"' && *at != '\\';
    buffer_string(out, mark);
    buffer_string(out, is_plain ? path : "\"");
    for (const unsigned char *at = (const unsigned char *)path; !is_plain && *at; at++)
        buffer_append(out, arena_format(out->context,
                                        *at < ' ' || strchr("\"\\", *at) ? "\\%03o" : "%c", *at));
    buffer_string(out, !is_plain ? "\"\n" : strchr(path, ' ') ? "\t\n" : "\n");
}

static void add_line(struct buffer *out, char mark, const struct line *line)
{
    buffer_byte(out, mark);
    buffer_append(out, line->text);
    if (text_end(line->text)[-1] != '\n')
        buffer_string(out, "\n\\ No newline at end of file\n");
}

static void write_hunk(struct patch *patch, struct span before, struct span after)
{
    struct buffer *out = &patch->out;
    for (size_t i = 0; i < 2; i++) {
        struct span span = i ? after : before;
        buffer_string(out, i ? " +" : "@@ -");
        buffer_number(out, (size_t)(span.start - patch->sides[i].start) + (span.start < span.end));
        buffer_byte(out, ',');
        buffer_number(out, (size_t)(span.end - span.start));
    }
    buffer_string(out, " @@\n");
    while (before.start < before.end || after.start < after.end) {
        if (before.start < before.end && !before.start->is_paired)
            add_line(out, '-', before.start++);
        else if (!after.start->is_paired)
            add_line(out, '+', after.start++);
        else
            add_line(out, ' ', before.start++), after.start++;
    }
    patch->sink->write(patch->sink, buffer_text(out));
    out->length = 0;
}

/* Moves both starts past as many pairs as stand there, and returns their number. */
static size_t skip_pairs(struct span *before, struct span *after)
{
    size_t count = 0;
    while (before->start < before->end && after->start < after->end && before->start->is_paired &&
           after->start->is_paired)
        before->start++, after->start++, count++;
    return count;
}

static void write_hunks(struct patch *patch)
{
    struct span before = patch->sides[0];
    struct span after = patch->sides[1];
    struct line *starts[2] = {0};
    for (size_t gap = skip_pairs(&before, &after);
         before.start < before.end || after.start < after.end;) {
        if (!starts[0]) {
            starts[0] = before.start - (gap < CONTEXT_LINES ? gap : CONTEXT_LINES);
            starts[1] = after.start - (before.start - starts[0]);
        }
        while (before.start < before.end && !before.start->is_paired)
            before.start++;
        while (after.start < after.end && !after.start->is_paired)
            after.start++;
        gap = skip_pairs(&before, &after);
        if (gap > 2 * (size_t)CONTEXT_LINES ||
            (before.start == before.end && after.start == after.end)) {
            size_t rest = gap > CONTEXT_LINES ? gap - CONTEXT_LINES : 0;
            write_hunk(patch, (struct span){starts[0], before.start - rest},
                       (struct span){starts[1], after.start - rest});
            starts[0] = NULL;
        }
    }
}

static void compare_and_write(void *argument)
{
    struct patch *patch = argument;
    for (size_t i = 0; i < 2; i++) {
        patch->sides[i] = split_lines(patch, patch->texts[i]);
        add_header(&patch->out, i ? "+++ " : "--- ", patch->path);
    }
    patch->census =
        arena_array(&patch->context, patch->distinct.entries.count, sizeof *patch->census);
    pair_lines(patch, patch->sides[0], patch->sides[1], 0);
    write_hunks(patch);
}

void write_patch(struct host *host, struct sink *sink, const char *path, struct text before,
                 struct text after)
{
    struct patch patch = {
        .sink = sink, .path = path, .texts = {before, after}, .out.context = &patch.context};
    context_init(&patch.context, host, before.length);
    enum status status = host_guard(host, compare_and_write, &patch);
    context_destroy(&patch.context);
    if (status != STATUS_OK)
        host_escape(host, status);
}
