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

/* Whether the check opens the source, whose checks are known to reach its last line because the
 * next case opens with a -NEXT. A clone between the two carries that chain on. */
static bool joins_chain(const struct cases *cases, const struct newcomer *newcomer, size_t line)
{
    const struct test_line *check = &cases->lines.items[line];
    if (newcomer->neighbour != newcomer->source || newcomer->is_before ||
        !cases->roles[line].names_case || cases->roles[line].owner != newcomer->source ||
        check->check != CHECK_PLAIN)
        return false;
    for (line++; line < cases->lines.count; line++) {
        size_t owner = cases->roles[line].owner;
        if (text_equal(cases->lines.items[line].prefix, check->prefix) &&
            (owner == NO_CASE || !case_contains(cases, newcomer->source, owner)))
            return cases->roles[line].names_case && cases->lines.items[line].check == CHECK_NEXT;
    }
    return false;
}

static void copy_comment(struct placer *placer, const struct newcomer *newcomer, size_t line,
                         size_t place)
{
    const struct test_line *old = &placer->cases->lines.items[line];
    struct text text = old->has_code ? old->comment : shifted(placer, newcomer, old->text);
    if (joins_chain(placer->cases, newcomer, line))
        text = check_with_kind(placer->cases->context, placer->cases->test, text, CHECK_NEXT);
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

/* Whether a directive stands between two lines. */
static bool are_apart(const struct cases *cases, size_t a, size_t b)
{
    for (size_t line = (a < b ? a : b) + 1; line < (a < b ? b : a); line++)
        if (line_has_directive(&cases->lines.items[line]))
            return true;
    return false;
}

/* Beside the neighbour's block of far comments that has the prefix; NO_LINE if it has none. */
static size_t place_in_list(const struct placer *placer, const struct newcomer *newcomer,
                            struct text prefix)
{
    const index_vector *others = &placer->far[newcomer->neighbour];
    size_t edge = NO_LINE;
    for (size_t i = 0; i < others->count; i++) {
        size_t line = others->items[newcomer->is_before ? others->count - 1 - i : i];
        if (text_equal(placer->cases->lines.items[line].prefix, prefix) ||
            (edge != NO_LINE && !are_apart(placer->cases, edge, line)))
            edge = line;
    }
    return edge == NO_LINE ? NO_LINE : place_before(edge + !newcomer->is_before);
}

/* In a list of the checks of several cases, each block of them stays in one piece, and goes beside
 * the neighbour's. Without such, it joins the newcomer. */
static void copy_far_comments(struct placer *placer, const struct newcomer *newcomer,
                              bool are_above, size_t place)
{
    const struct cases *cases = placer->cases;
    const index_vector *own = &placer->far[newcomer->source];
    size_t beside = NO_LINE;
    for (size_t i = 0; i < own->count; i++) {
        size_t line = own->items[i];
        if ((line < case_at(cases, newcomer->source)->top) != are_above)
            continue;
        if (beside == NO_LINE || are_apart(cases, own->items[i - 1], line))
            beside = place_in_list(placer, newcomer, cases->lines.items[line].prefix);
        beside = beside == NO_LINE ? place : beside;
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
        for (size_t i = cases->lines.items[line].kind ? cases->roles[line].owner : NO_CASE;
             i != NO_CASE && (line < case_at(cases, i)->top || line > case_at(cases, i)->bottom);
             i = case_at(cases, i)->parent)
            VECTOR_PUSH(cases->context, &far[i], line);
    return (struct placer){chunk, cases, draft, far};
}
