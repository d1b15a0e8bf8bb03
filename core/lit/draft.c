#include "core/lit/draft.h"

#include "core/lit/variables.h"

void draft_add(struct draft *draft, struct draft_line line)
{
    VECTOR_PUSH(draft->cases->context, &draft->lines, line);
}

void draft_add_old(struct draft *draft, size_t line, bool keeps_comment)
{
    const struct test_line *old = &draft->cases->lines.items[line];
    if (keeps_comment || old->has_code)
        draft_add(draft, (struct draft_line){keeps_comment ? old->text : line_code(old), line,
                                             .place = place_at(line)});
}

void draft_sort(struct draft *draft)
{
    struct context *context = draft->cases->context;
    size_t place_count = place_at(draft->cases->lines.count) + 1;
    size_t *starts = context_resize(context, NULL, place_count + 1, sizeof *starts);
    struct draft_line *sorted =
        context_resize(context, NULL, draft->lines.count + 1, sizeof *sorted);
    memset(starts, 0, (place_count + 1) * sizeof *starts);
    for (size_t i = 0; i < draft->lines.count; i++)
        starts[draft->lines.items[i].place + 1]++;
    for (size_t i = 1; i < place_count; i++)
        starts[i] += starts[i - 1];
    for (size_t i = 0; i < draft->lines.count; i++)
        sorted[starts[draft->lines.items[i].place]++] = draft->lines.items[i];
    context_release(context, starts);
    context_release(context, draft->lines.items);
    draft->lines.items = sorted;
    draft->lines.capacity = draft->lines.count + 1;
}

/* Offsets */

struct mender {
    struct draft *draft;
    const test_line_vector *old;
    struct map positions; /* from 1, by old line and copy */
    test_line_vector lines;
};

#define ANY_COPY SIZE_MAX

static void index_positions(struct mender *mender)
{
    struct context *context = mender->draft->cases->context;
    map_clear(&mender->positions);
    for (size_t i = mender->draft->lines.count; i--;) {
        const struct draft_line *line = &mender->draft->lines.items[i];
        if (line->origin == NO_LINE)
            continue;
        const void *old = &mender->old->items[line->origin];
        *map_place_size(context, &mender->positions, old, line->copy) = i + 1;
        *map_place_size(context, &mender->positions, old, ANY_COPY) = i + 1;
    }
}

/* Where an old line now is for the line at `index`: in the same copy, if it is there. */
static size_t position_of(struct mender *mender, size_t old_line, size_t index)
{
    size_t copies[] = {mender->draft->lines.items[index].copy, 0, ANY_COPY};
    size_t found = 0;
    for (size_t i = 0; i < COUNT_OF(copies) && !found; i++)
        found = *map_place_size(mender->draft->cases->context, &mender->positions,
                                &mender->old->items[old_line], copies[i]);
    return found - 1;
}

/* The old line that the line at `index` expects something of; NO_LINE if it expects nothing. */
static size_t old_target(const struct mender *mender, size_t index)
{
    size_t origin = mender->draft->lines.items[index].origin;
    return origin != NO_LINE && expectation_offset(&mender->old->items[origin]).start
               ? expectation_target(mender->old, origin)
               : NO_LINE;
}

static void drop_idle_expectations(struct mender *mender)
{
    struct draft *draft = mender->draft;
    size_t count = 0;
    for (size_t i = 0; i < draft->lines.count; i++) {
        size_t target = old_target(mender, i);
        if (target == NO_LINE || position_of(mender, target, i) != NO_LINE ||
            !mender->old->items[target].has_code ||
            mender->old->items[draft->lines.items[i].origin].has_code)
            draft->lines.items[count++] = draft->lines.items[i];
    }
    draft->lines.count = count;
}

/* Copies the line as far as `offset`, and then the distance from `from` to `to` in its place. */
static void respell_offset(struct buffer *out, struct text *rest, struct text offset, size_t from,
                           size_t to)
{
    buffer_append(out, text_between(rest->start, offset.start));
    buffer_byte(out, to < from ? '-' : '+');
    buffer_number(out, to < from ? from - to : to - from);
    *rest = text_between(text_end(offset), text_end(*rest));
}

static void mend_line(struct mender *mender, size_t index)
{
    struct draft_line *drafted = &mender->draft->lines.items[index];
    const struct test_line *line = &mender->lines.items[index];
    struct buffer out = {.context = mender->draft->cases->context};
    struct text rest = line->text;
    size_t target = old_target(mender, index);
    target = target == NO_LINE ? NO_LINE : position_of(mender, target, index);
    if (target != NO_LINE && expectation_offset(line).start &&
        target != expectation_target(&mender->lines, index))
        respell_offset(&out, &rest, text_after(expectation_offset(line), 1), index, target);
    struct text pattern = line->pattern;
    while (line->kind == COMMENT_CHECK && drafted->origin != NO_LINE && pattern.length) {
        struct text variable = variable_take(&pattern).text;
        const char *name = text_find(variable, TEXT("@LINE"));
        if (!name)
            continue;
        struct text offset =
            text_trim(text_between(name + strlen("@LINE"), text_end(variable) - 2));
        target = line_at_offset(mender->old, drafted->origin, offset);
        target = target == NO_LINE ? NO_LINE : position_of(mender, target, index);
        if (target != NO_LINE && target != line_at_offset(&mender->lines, index, offset))
            respell_offset(&out, &rest, offset, index, target);
    }
    if (out.length) {
        buffer_append(&out, rest);
        drafted->text = buffer_finish(&out);
    }
}

static bool has_offsets(const test_line_vector *lines)
{
    for (size_t i = 0; i < lines->count; i++)
        if (expectation_offset(&lines->items[i]).start ||
            text_find(lines->items[i].pattern, TEXT("@LINE")))
            return true;
    return false;
}

static void mend_offsets(struct draft *draft)
{
    const struct cases *cases = draft->cases;
    struct mender mender = {draft, .old = &cases->lines};
    index_positions(&mender);
    drop_idle_expectations(&mender);
    index_positions(&mender);
    for (size_t i = 0; i < draft->lines.count; i++)
        VECTOR_PUSH(cases->context, &mender.lines,
                    line_read(cases->context, cases->test, draft->lines.items[i].text));
    for (size_t i = 0; i < draft->lines.count; i++)
        mend_line(&mender, i);
    map_release(cases->context, &mender.positions);
    VECTOR_RELEASE(cases->context, &mender.lines);
}

struct text draft_finish(struct draft *draft)
{
    const test_line_vector *old = &draft->cases->lines;
    draft_sort(draft);
    if (has_offsets(old))
        mend_offsets(draft);
    size_t size = SOURCE_PADDING;
    for (size_t i = 0; i < draft->lines.count; i++)
        size += draft->lines.items[i].text.length + draft->newline.length;
    char *bytes = arena_array(draft->cases->context, size, 1);
    struct buffer out = {draft->cases->context, bytes, 0, size};
    for (size_t i = 0; i < draft->lines.count; i++) {
        buffer_append(&out, draft->lines.items[i].text);
        if (!text_ends_with(draft->lines.items[i].text, TEXT("\n")))
            buffer_append(&out, draft->newline);
    }
    if (out.length && old->count && !text_ends_with(VECTOR_LAST(old).text, TEXT("\n"))) {
        out.length -= text_ends_with((struct text){bytes, out.length}, TEXT("\r\n")) ? 2 : 1;
        memset(bytes + out.length, 0, SOURCE_PADDING);
    }
    return (struct text){bytes, out.length};
}
