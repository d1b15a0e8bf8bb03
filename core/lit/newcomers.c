#include "core/lit/newcomers.h"

static const struct test_case *case_at(const struct cases *cases, size_t index)
{
    return &cases->items.items[index];
}

static bool is_blank(const struct cases *cases, size_t line)
{
    return line < cases->lines.count && line_is_blank(&cases->lines.items[line]);
}

/* Blank lines between cases */

static bool is_last(const struct cases *cases, const struct test_case *item)
{
    return item->bottom + 1 ==
           (item->parent == NO_CASE ? cases->lines.count : case_at(cases, item->parent)->last_line);
}

static bool is_first(const struct cases *cases, const struct test_case *item)
{
    return item->parent == NO_CASE ? !item->top
                                   : item->top == case_at(cases, item->parent)->first_line + 1;
}

/* Whether a blank line is to stand between the case and a new one beside it. */
static bool is_spaced(const struct cases *cases, const struct test_case *item, bool is_before)
{
    bool has_blank_above = is_blank(cases, item->top - 1);
    if (is_before && !is_first(cases, item))
        return has_blank_above;
    if (!is_last(cases, item))
        return is_blank(cases, item->bottom + 1);
    return has_blank_above || is_first(cases, item) || item->top < item->first_line ||
           item->bottom > item->last_line || cases->lines.items[item->top - 1].kind == COMMENT_LIT;
}

void drop_spacing(const struct cases *cases, bool *is_kept, const struct test_case *item,
                  bool *is_at_start)
{
    size_t above = item->top - 1;
    size_t below = item->bottom + 1;
    bool is_clear_below = is_blank(cases, below) || is_last(cases, item);
    *is_at_start = is_first(cases, item) || (*is_at_start && !is_kept[above]);
    if (is_clear_below && is_blank(cases, above) && is_kept[above])
        is_kept[above] = false;
    else if (is_blank(cases, below) && *is_at_start)
        is_kept[below] = false;
}

/* Newcomers */

struct draft_line newcomer_line(const struct edited_chunk *chunk, const struct newcomer *newcomer,
                                size_t index)
{
    const struct cases *cases = &chunk->cases;
    struct draft_line line = chunk->trace.lines.items[index].line;
    if (index + 1 < newcomer->line_limit || newcomer->source == NO_CASE)
        return line;
    size_t last = case_at(cases, newcomer->source)->last_line;
    const struct test_line *old = &cases->lines.items[last];
    struct test_line printed = line_read(cases->context, cases->test, line.text);
    if (!old->kind || printed.kind)
        return line;
    struct buffer text = {.context = cases->context};
    buffer_append(&text, line_code(&printed));
    buffer_append(&text, text_between(text_end(line_code(old)), text_end(old->text)));
    return (struct draft_line){buffer_finish(&text), last, .copy = line.copy};
}

static struct text shifted(const struct placer *placer, const struct newcomer *newcomer,
                           struct text text)
{
    struct text from = line_indentation(
        placer->cases->lines.items[case_at(placer->cases, newcomer->source)->first_line].text);
    struct text to =
        line_indentation(placer->chunk->trace.lines.items[newcomer->first_line].line.text);
    if (text_equal(from, to) || !text_starts_with(text, from) || !text_trim(text).length)
        return text;
    return arena_format(placer->cases->context, "%.*s%.*s", (int)to.length, to.start,
                        (int)(text.length - from.length), text.start + from.length);
}

static void copy_comment(struct placer *placer, const struct newcomer *newcomer, size_t line,
                         size_t place)
{
    const struct test_line *old = &placer->cases->lines.items[line];
    struct text text = old->has_code ? old->comment : shifted(placer, newcomer, old->text);
    draft_add(placer->draft,
              (struct draft_line){respell_directive(&placer->chunk->respeller, text, line), line,
                                  newcomer->copy, .place = place});
}

/* Checks that no label ties to the newcomer have to touch it. */
static void copy_comments(struct placer *placer, const struct newcomer *newcomer, size_t first,
                          size_t limit, size_t place)
{
    const struct cases *cases = placer->cases;
    struct text name = case_at(placer->cases, newcomer->source)->name;
    size_t opening = first;
    while (opening < limit && (cases->lines.items[opening].kind != COMMENT_CHECK ||
                               cases->roles[opening].owner == NO_CASE))
        opening++;
    bool keeps_blanks = opening == limit || (cases->roles[opening].names_case && name.start &&
                                             has_name(cases->lines.items[opening].pattern, name));
    for (size_t i = first; i < limit; i++) {
        size_t owner = cases->roles[i].owner;
        if (owner != NO_CASE && case_contains(cases, newcomer->source, owner) &&
            (keeps_blanks || !is_blank(placer->cases, i)))
            copy_comment(placer, newcomer, i, place);
    }
}

/* In a list of the checks of several cases, they go beside those of the neighbour that have their
 * prefix. Without such, they join the newcomer. */
static void copy_far_comments(struct placer *placer, const struct newcomer *newcomer,
                              bool are_above, size_t place)
{
    const struct test_line *lines = placer->cases->lines.items;
    const index_vector *own = &placer->far[newcomer->source];
    const index_vector *others = &placer->far[newcomer->neighbour];
    bool is_before = newcomer->is_before;
    size_t beside = NO_LINE;
    for (size_t i = 0; i < own->count; i++) {
        size_t line = own->items[i];
        if ((line < case_at(placer->cases, newcomer->source)->top) != are_above)
            continue;
        if (beside == NO_LINE || !text_equal(lines[line].prefix, lines[own->items[i - 1]].prefix)) {
            beside = place;
            for (size_t j = 0; j < others->count; j++) {
                size_t other = others->items[is_before ? others->count - 1 - j : j];
                if (text_equal(lines[other].prefix, lines[line].prefix))
                    beside = place_before(other + !is_before);
            }
        }
        copy_comment(placer, newcomer, line, beside);
    }
}

void place_newcomer(struct placer *placer, const struct newcomer *newcomer)
{
    struct respeller *respeller = &placer->chunk->respeller;
    const struct test_case *neighbour = case_at(placer->cases, newcomer->neighbour);
    const struct test_case *source =
        newcomer->source == NO_CASE ? NULL : case_at(placer->cases, newcomer->source);
    bool is_before = newcomer->is_before;
    size_t place = neighbour->is_run
                       ? placer->chunk->trace.lines.items[newcomer->first_line].line.place
                       : place_before(is_before ? neighbour->top : neighbour->bottom + 1);
    struct draft_line blank = {TEXT(""), NO_LINE, .place = place};
    bool has_blank = !neighbour->is_run && is_spaced(placer->cases, neighbour, is_before);
    if (has_blank && !is_before)
        draft_add(placer->draft, blank);
    for (size_t i = 0; i < newcomer->alias_lines.count; i++) {
        struct draft_line line =
            placer->chunk->trace.lines.items[newcomer->alias_lines.items[i]].line;
        line.place = place;
        draft_add(placer->draft, line);
    }
    respeller_enter(respeller, newcomer->source, source ? newcomer->op : NULL,
                    source && respeller->types.count);
    if (source) {
        copy_far_comments(placer, newcomer, true, place);
        copy_comments(placer, newcomer, source->top, source->first_line, place);
    }
    for (size_t i = newcomer->first_line; i < newcomer->line_limit; i++) {
        struct draft_line line = newcomer_line(placer->chunk, newcomer, i);
        line.text = respell_directive(respeller, line.text, line.origin);
        line.place = place;
        draft_add(placer->draft, line);
    }
    if (source) {
        copy_comments(placer, newcomer, source->last_line + 1, source->bottom + 1, place);
        copy_far_comments(placer, newcomer, false, place);
    }
    if (has_blank && is_before)
        draft_add(placer->draft, blank);
}

struct placer placer_begin(struct edited_chunk *chunk, struct draft *draft)
{
    const struct cases *cases = &chunk->cases;
    index_vector *far = arena_array(cases->context, cases->items.count, sizeof *far);
    for (size_t line = 0; line < cases->lines.count; line++)
        for (size_t i = line_has_directive(&cases->lines.items[line]) ? cases->roles[line].owner
                                                                      : NO_CASE;
             i != NO_CASE && (line < case_at(cases, i)->top || line > case_at(cases, i)->bottom);
             i = case_at(cases, i)->parent)
            VECTOR_PUSH(cases->context, &far[i], line);
    return (struct placer){chunk, cases, draft, far};
}
