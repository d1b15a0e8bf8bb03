#include "core/lit/view.h"

#include "core/lit/entry_points.h"
#include "core/lit/newcomers.h"
#include "core/lit/variables.h"

struct viewer {
    struct edited_chunk *chunk;
    const struct cases *cases;
    struct view view;
    struct draft draft;
    bool *is_kept;    /* by old line: its comment, or the line itself if it is blank */
    bool *is_cut_off; /* by old line: a -NEXT check that has lost the one before it */
};

static const struct test_case *case_at(const struct viewer *viewer, size_t index)
{
    return &viewer->cases->items.items[index];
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
    for (size_t n = 0; n < trace->newcomers.count; n++) {
        const struct newcomer *newcomer = &trace->newcomers.items[n];
        if (newcomer->source != NO_CASE && is_shown(viewer, newcomer))
            memset(is_copied + newcomer->source, true,
                   case_at(viewer, newcomer->source)->member_limit - newcomer->source);
    }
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
            drop_spacing(cases, viewer->is_kept, item, &is_at_start);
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
    if (origin != NO_LINE && viewer->cases->lines.items[origin].kind == COMMENT_LIT)
        return respell_entry_points(&chunk->respeller, &chunk->entry_points, text);
    if (origin == NO_LINE || !line_has_directive(&viewer->cases->lines.items[origin]))
        return text;
    size_t owner = viewer->cases->roles[origin].owner;
    if (viewer->is_cut_off[origin])
        text = check_with_kind(viewer->cases->context, viewer->cases->test, text, CHECK_PLAIN);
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
    for (size_t n = 0; n < trace->lines.count; n++) {
        const struct traced_line *line = &trace->lines.items[n];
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

static void add_stand_in(struct viewer *viewer, const struct newcomer *newcomer)
{
    for (size_t i = newcomer->first_line; i < newcomer->line_limit; i++) {
        struct draft_line line = newcomer_line(viewer->chunk, newcomer, i);
        line.place = place_at(case_at(viewer, newcomer->source)->first_line);
        add_printed_line(viewer, line);
    }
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
    struct placer placer = placer_begin(chunk, &viewer.draft);
    for (size_t n = 0; n < trace->newcomers.count; n++) {
        const struct newcomer *newcomer = &trace->newcomers.items[n];
        if (newcomer == view.stand_in)
            add_stand_in(&viewer, newcomer);
        else if (is_shown(&viewer, newcomer))
            place_newcomer(&placer, newcomer);
    }
    if (view.is_excerpt)
        squeeze_blank_lines(&viewer);
    struct text text = draft_finish(&viewer.draft);
    VECTOR_RELEASE(cases->context, &viewer.draft.lines);
    return text;
}
