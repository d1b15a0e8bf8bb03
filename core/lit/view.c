#include "core/lit/view.h"

#include "core/lit/variables.h"

struct viewer {
    struct edited_chunk *chunk;
    const struct cases *cases;
    struct view view;
    struct draft draft;
    bool *is_kept;     /* by old line: its comment, or the line itself if it is blank */
    bool *is_cut_off;  /* by old line: a -NEXT check that has lost the one before it */
    index_vector *far; /* by case: its directives that stand apart from it, as in a list of all */
};

static const struct test_case *case_at(const struct viewer *viewer, size_t index)
{
    return &viewer->cases->items.items[index];
}

static bool is_blank(const struct viewer *viewer, size_t line)
{
    return line < viewer->cases->lines.count && line_is_blank(&viewer->cases->lines.items[line]);
}

static enum showing showing_of(const struct viewer *viewer, size_t index)
{
    return index == NO_CASE ? SHOW_ALL : viewer->view.showings[index];
}

static bool is_shown(const struct viewer *viewer, const struct newcomer *newcomer)
{
    const bool *hides = viewer->view.hides;
    return !hides || !hides[newcomer - viewer->chunk->trace.newcomers.items];
}

/* Blank lines between cases */

static bool is_last(const struct viewer *viewer, const struct test_case *item)
{
    return item->bottom + 1 == (item->parent == NO_CASE ? viewer->cases->lines.count
                                                        : case_at(viewer, item->parent)->last_line);
}

static bool is_first(const struct viewer *viewer, const struct test_case *item)
{
    return item->parent == NO_CASE ? !item->top
                                   : item->top == case_at(viewer, item->parent)->first_line + 1;
}

/* Whether a blank line is to stand between the case and a new one beside it. */
static bool is_spaced(const struct viewer *viewer, const struct test_case *item, bool is_before)
{
    bool has_blank_above = is_blank(viewer, item->top - 1);
    if (is_before && !is_first(viewer, item))
        return has_blank_above;
    if (!is_last(viewer, item))
        return is_blank(viewer, item->bottom + 1);
    return has_blank_above || is_first(viewer, item) || item->top < item->first_line ||
           item->bottom > item->last_line ||
           viewer->cases->lines.items[item->top - 1].kind == COMMENT_LIT;
}

/* A case that goes takes the blank line that is_spaced would have given it. */
static void drop_spacing(struct viewer *viewer, const struct test_case *item, bool *is_at_start)
{
    size_t above = item->top - 1;
    size_t below = item->bottom + 1;
    bool is_clear_below = is_blank(viewer, below) || is_last(viewer, item);
    *is_at_start = is_first(viewer, item) || (*is_at_start && !viewer->is_kept[above]);
    if (is_clear_below && is_blank(viewer, above) && viewer->is_kept[above])
        viewer->is_kept[above] = false;
    else if (is_blank(viewer, below) && *is_at_start)
        viewer->is_kept[below] = false;
}

/* Which of the old lines stay */

static bool keeps_line(const struct viewer *viewer, size_t index)
{
    const struct test_line *line = &viewer->cases->lines.items[index];
    struct line_role role = viewer->cases->roles[index];
    if (line->kind == COMMENT_LIT)
        return true;
    if (showing_of(viewer, role.holder) == SHOW_NOTHING)
        return false;
    if (role.owner == NO_CASE)
        return !viewer->view.is_excerpt || line->kind != COMMENT_PROSE || line->has_code;
    return showing_of(viewer, role.owner) == SHOW_ALL ||
           (showing_of(viewer, role.owner) == SHOW_CODE && !line_has_directive(line) &&
            !line_is_between(viewer->cases, index));
}

/* The checks of a case that moves still use their variables. */
static void drop_orphans(struct viewer *viewer)
{
    const struct cases *cases = viewer->cases;
    const struct trace *trace = &viewer->chunk->trace;
    bool *is_copied = arena_array(cases->context, cases->items.count, sizeof *is_copied);
    bool *counts = arena_copy(cases->context, viewer->is_kept, cases->lines.count, sizeof *counts);
    for (const struct newcomer *newcomer = trace->newcomers.items;
         newcomer < trace->newcomers.items + trace->newcomers.count; newcomer++)
        if (newcomer->source != NO_CASE && is_shown(viewer, newcomer))
            memset(is_copied + newcomer->source, true,
                   case_at(viewer, newcomer->source)->member_limit - newcomer->source);
    for (size_t i = 0; i < cases->lines.count; i++)
        counts[i] |= cases->roles[i].owner != NO_CASE && is_copied[cases->roles[i].owner];
    size_t lost = drop_orphaned_checks(cases, counts, viewer->view.is_excerpt);
    for (size_t i = 0; i < cases->lines.count; i++)
        viewer->is_kept[i] &= counts[i];
    if (lost < viewer->chunk->outdated_line)
        viewer->chunk->outdated_line = lost;
}

/* In a list where each case follows the one before on the next line, one may go without harm. */
static void find_cut_off_checks(struct viewer *viewer)
{
    const struct cases *cases = viewer->cases;
    bool follows_kept = true;
    bool is_broken = false;
    for (size_t i = 0; i < cases->lines.count; i++) {
        bool is_next = cases->lines.items[i].check == CHECK_NEXT;
        if (cases->lines.items[i].kind != COMMENT_CHECK)
            continue;
        if (follows_kept)
            is_broken = !viewer->is_kept[i] && (viewer->view.is_excerpt || !is_next);
        viewer->is_cut_off[i] =
            is_broken && is_next && viewer->is_kept[i] && cases->roles[i].names_case;
        follows_kept = viewer->is_kept[i];
    }
}

static struct text without_suffix(struct context *context, struct text text)
{
    const char *suffix = text_find(text, TEXT("-NEXT:"));
    if (!suffix)
        return text;
    struct buffer out = {.context = context};
    buffer_append(&out, text_between(text.start, suffix));
    buffer_string(&out, ":     ");
    buffer_append(&out, text_between(suffix + strlen("-NEXT:"), text_end(text)));
    return buffer_finish(&out);
}

static void choose_lines(struct viewer *viewer)
{
    const struct cases *cases = viewer->cases;
    bool drops = viewer->view.is_excerpt;
    bool is_at_start = false;
    for (size_t i = 0; i < cases->lines.count; i++)
        viewer->is_kept[i] = keeps_line(viewer, i);
    for (size_t i = 0; i < cases->items.count; i++) {
        const struct test_case *item = case_at(viewer, i);
        drops |= showing_of(viewer, i) != SHOW_ALL;
        if (showing_of(viewer, i) == SHOW_NOTHING &&
            showing_of(viewer, item->parent) != SHOW_NOTHING && !item->shares_lines)
            drop_spacing(viewer, item, &is_at_start);
        else
            is_at_start = false;
    }
    if (drops)
        drop_orphans(viewer);
    find_cut_off_checks(viewer);
}

/* Lines in place */

static struct text respell_in_place(struct viewer *viewer, struct text text, size_t origin)
{
    struct edited_chunk *chunk = viewer->chunk;
    const struct newcomer *stand_in = viewer->view.stand_in;
    if (origin == NO_LINE || !line_has_directive(&viewer->cases->lines.items[origin]))
        return text;
    size_t owner = viewer->cases->roles[origin].owner;
    text = viewer->is_cut_off[origin] ? without_suffix(viewer->cases->context, text) : text;
    if (stand_in && (owner == NO_CASE || case_contains(viewer->cases, stand_in->source, owner) ||
                     case_contains(viewer->cases, owner, stand_in->source)))
        respeller_enter(&chunk->respeller, stand_in->source, stand_in->op,
                        chunk->respeller.types.count != 0);
    else if (owner == NO_CASE || !chunk->ops[owner])
        respeller_enter(&chunk->respeller, NO_CASE, NULL, false);
    else
        respeller_enter(&chunk->respeller, owner, chunk->ops[owner], chunk->maps_types[owner]);
    return respell_directive(&chunk->respeller, text, origin);
}

static void add_comments(struct viewer *viewer)
{
    const struct cases *cases = viewer->cases;
    const struct newcomer *stand_in = viewer->view.stand_in;
    for (size_t i = 0; i < cases->lines.count; i++) {
        size_t holder = cases->roles[i].holder;
        bool is_printed =
            stand_in && holder != NO_CASE && case_contains(cases, stand_in->source, holder);
        if (viewer->is_kept[i] && line_is_between(cases, i) && !is_printed)
            draft_add(&viewer->draft,
                      (struct draft_line){respell_in_place(viewer, cases->lines.items[i].text, i),
                                          i, .place = place_at(i)});
    }
}

static void add_printed_line(struct viewer *viewer, struct draft_line line)
{
    const struct cases *cases = viewer->cases;
    if (line.origin != NO_LINE && line_has_directive(&cases->lines.items[line.origin]) &&
        !viewer->is_kept[line.origin]) {
        struct test_line printed = line_read(cases->context, cases->test, line.text);
        if (!printed.has_code)
            return;
        line.text = line_code(&printed);
    }
    line.text = respell_in_place(viewer, line.text, line.origin);
    draft_add(&viewer->draft, line);
}

static struct draft_line retyped(struct viewer *viewer, const struct traced_line *traced)
{
    struct respeller *respeller = &viewer->chunk->respeller;
    const struct newcomer *stand_in = viewer->view.stand_in;
    struct draft_line line = traced->line;
    if (stand_in && respeller->types.count && traced->holder != NO_CASE &&
        case_at(viewer, traced->holder)->is_script) {
        respeller_enter(respeller, stand_in->source, stand_in->op, true);
        line.text = respell_script(respeller, line.text);
    }
    return line;
}

static void add_code(struct viewer *viewer)
{
    const struct trace *trace = &viewer->chunk->trace;
    const struct newcomer *stand_in = viewer->view.stand_in;
    for (const struct traced_line *line = trace->lines.items;
         line < trace->lines.items + trace->lines.count; line++) {
        bool is_replaced = stand_in && line->holder != NO_CASE &&
                           case_contains(viewer->cases, stand_in->source, line->holder);
        bool is_new_alias =
            line->is_new && line->holder == NO_CASE && text_has(TEXT("#!"), *line->line.text.start);
        if (line->entry == NO_ENTRY && !is_replaced &&
            !(is_new_alias && viewer->view.hides_new_aliases) &&
            (showing_of(viewer, line->holder) != SHOW_NOTHING ||
             case_at(viewer, line->holder)->shares_lines))
            add_printed_line(viewer, retyped(viewer, line));
    }
}

/* Newcomers */

/* The printer leaves a clone's last line without its comment. */
static struct draft_line printed_line(const struct viewer *viewer, const struct newcomer *newcomer,
                                      size_t index)
{
    const struct cases *cases = viewer->cases;
    struct draft_line line = viewer->chunk->trace.lines.items[index].line;
    if (index + 1 < newcomer->line_limit || newcomer->source == NO_CASE)
        return line;
    size_t last = case_at(viewer, newcomer->source)->last_line;
    const struct test_line *old = &cases->lines.items[last];
    struct test_line printed = line_read(cases->context, cases->test, line.text);
    if (!old->kind || printed.kind)
        return line;
    struct buffer text = {.context = cases->context};
    buffer_append(&text, line_code(&printed));
    buffer_append(&text, text_between(text_end(line_code(old)), text_end(old->text)));
    return (struct draft_line){buffer_finish(&text), last, .copy = line.copy};
}

static void add_stand_in(struct viewer *viewer, const struct newcomer *newcomer)
{
    for (size_t i = newcomer->first_line; i < newcomer->line_limit; i++) {
        struct draft_line line = printed_line(viewer, newcomer, i);
        line.place = place_at(case_at(viewer, newcomer->source)->first_line);
        add_printed_line(viewer, line);
    }
}

static struct text shifted(const struct viewer *viewer, const struct newcomer *newcomer,
                           struct text text)
{
    struct text from = line_indentation(
        viewer->cases->lines.items[case_at(viewer, newcomer->source)->first_line].text);
    struct text to =
        line_indentation(viewer->chunk->trace.lines.items[newcomer->first_line].line.text);
    if (text_equal(from, to) || !text_starts_with(text, from) || !text_trim(text).length)
        return text;
    return arena_format(viewer->cases->context, "%.*s%.*s", (int)to.length, to.start,
                        (int)(text.length - from.length), text.start + from.length);
}

static void copy_comment(struct viewer *viewer, const struct newcomer *newcomer, size_t line,
                         size_t place)
{
    const struct test_line *old = &viewer->cases->lines.items[line];
    struct text text = old->has_code ? old->comment : shifted(viewer, newcomer, old->text);
    draft_add(&viewer->draft,
              (struct draft_line){respell_directive(&viewer->chunk->respeller, text, line), line,
                                  newcomer->copy, .place = place});
}

/* Checks that no label ties to the newcomer have to touch it. */
static void copy_comments(struct viewer *viewer, const struct newcomer *newcomer, size_t first,
                          size_t limit, size_t place)
{
    const struct cases *cases = viewer->cases;
    struct text name = case_at(viewer, newcomer->source)->name;
    size_t opening = first;
    while (opening < limit && (cases->lines.items[opening].kind != COMMENT_CHECK ||
                               cases->roles[opening].owner == NO_CASE))
        opening++;
    bool keeps_blanks = opening == limit || (cases->roles[opening].names_case && name.start &&
                                             has_name(cases->lines.items[opening].pattern, name));
    for (size_t i = first; i < limit; i++) {
        size_t owner = cases->roles[i].owner;
        if (owner != NO_CASE && case_contains(cases, newcomer->source, owner) &&
            (keeps_blanks || !is_blank(viewer, i)))
            copy_comment(viewer, newcomer, i, place);
    }
}

/* In a list of the checks of several cases, they go beside those of the neighbour that have their
 * prefix. Without such, they join the newcomer. */
static void copy_far_comments(struct viewer *viewer, const struct newcomer *newcomer,
                              bool are_above, size_t place)
{
    const struct test_line *lines = viewer->cases->lines.items;
    const index_vector *own = &viewer->far[newcomer->source];
    const index_vector *others = &viewer->far[newcomer->neighbour];
    bool is_before = newcomer->is_before;
    size_t beside = NO_LINE;
    for (size_t i = 0; i < own->count; i++) {
        size_t line = own->items[i];
        if ((line < case_at(viewer, newcomer->source)->top) != are_above)
            continue;
        if (beside == NO_LINE || !text_equal(lines[line].prefix, lines[own->items[i - 1]].prefix)) {
            beside = place;
            for (size_t j = 0; j < others->count; j++) {
                size_t other = others->items[is_before ? others->count - 1 - j : j];
                if (text_equal(lines[other].prefix, lines[line].prefix))
                    beside = place_before(other + !is_before);
            }
        }
        copy_comment(viewer, newcomer, line, beside);
    }
}

static void add_newcomer(struct viewer *viewer, const struct newcomer *newcomer)
{
    struct respeller *respeller = &viewer->chunk->respeller;
    const struct test_case *neighbour = case_at(viewer, newcomer->neighbour);
    const struct test_case *source =
        newcomer->source == NO_CASE ? NULL : case_at(viewer, newcomer->source);
    bool is_before = newcomer->is_before;
    size_t place = neighbour->is_run
                       ? viewer->chunk->trace.lines.items[newcomer->first_line].line.place
                       : place_before(is_before ? neighbour->top : neighbour->bottom + 1);
    struct draft_line blank = {TEXT(""), NO_LINE, .place = place};
    bool has_blank = !neighbour->is_run && is_spaced(viewer, neighbour, is_before);
    if (has_blank && !is_before)
        draft_add(&viewer->draft, blank);
    for (size_t i = 0; i < newcomer->alias_lines.count; i++) {
        struct draft_line line =
            viewer->chunk->trace.lines.items[newcomer->alias_lines.items[i]].line;
        line.place = place;
        draft_add(&viewer->draft, line);
    }
    respeller_enter(respeller, newcomer->source, source ? newcomer->op : NULL,
                    source && respeller->types.count);
    if (source) {
        copy_far_comments(viewer, newcomer, true, place);
        copy_comments(viewer, newcomer, source->top, source->first_line, place);
    }
    for (size_t i = newcomer->first_line; i < newcomer->line_limit; i++) {
        struct draft_line line = printed_line(viewer, newcomer, i);
        line.text = respell_directive(respeller, line.text, line.origin);
        line.place = place;
        draft_add(&viewer->draft, line);
    }
    if (source) {
        copy_comments(viewer, newcomer, source->last_line + 1, source->bottom + 1, place);
        copy_far_comments(viewer, newcomer, false, place);
    }
    if (has_blank && is_before)
        draft_add(&viewer->draft, blank);
}

static void find_far_comments(struct viewer *viewer)
{
    const struct cases *cases = viewer->cases;
    viewer->far = arena_array(cases->context, cases->items.count, sizeof *viewer->far);
    for (size_t line = 0; line < cases->lines.count; line++)
        for (size_t i = line_has_directive(&cases->lines.items[line]) ? cases->roles[line].owner
                                                                      : NO_CASE;
             i != NO_CASE && (line < case_at(viewer, i)->top || line > case_at(viewer, i)->bottom);
             i = case_at(viewer, i)->parent)
            VECTOR_PUSH(cases->context, &viewer->far[i], line);
}

/* Of the blank lines that are left where much has gone, one is enough. */
static void squeeze_blank_lines(struct viewer *viewer)
{
    struct draft *draft = &viewer->draft;
    size_t count = 0;
    draft_sort(draft);
    for (size_t i = 0; i < draft->lines.count; i++) {
        size_t origin = draft->lines.items[i].origin;
        bool is_spare = origin != NO_LINE && !text_trim(draft->lines.items[i].text).length &&
                        line_is_between(viewer->cases, origin) &&
                        (!count || !text_trim(draft->lines.items[count - 1].text).length);
        if (!is_spare)
            draft->lines.items[count++] = draft->lines.items[i];
    }
    draft->lines.count = count;
}

struct text view_chunk(struct edited_chunk *chunk, struct view view)
{
    const struct cases *cases = &chunk->cases;
    const struct trace *trace = &chunk->trace;
    struct viewer viewer = {chunk,
                            cases,
                            view,
                            {cases, .newline = chunk->newline},
                            .is_kept =
                                arena_array(cases->context, cases->lines.count, sizeof(bool))};
    viewer.is_cut_off = arena_array(cases->context, cases->lines.count, sizeof(bool));
    VECTOR_RESERVE(cases->context, &viewer.draft.lines,
                   trace->lines.count + cases->lines.count / 2);
    choose_lines(&viewer);
    add_comments(&viewer);
    add_code(&viewer);
    find_far_comments(&viewer);
    for (const struct newcomer *newcomer = trace->newcomers.items;
         newcomer < trace->newcomers.items + trace->newcomers.count; newcomer++) {
        if (newcomer == view.stand_in)
            add_stand_in(&viewer, newcomer);
        else if (is_shown(&viewer, newcomer))
            add_newcomer(&viewer, newcomer);
    }
    if (view.is_excerpt)
        squeeze_blank_lines(&viewer);
    struct text text = draft_finish(&viewer.draft);
    VECTOR_RELEASE(cases->context, &viewer.draft.lines);
    return text;
}
