#include "core/lit/check_places.h"

#include "core/ir/operation.h"

enum layout {
    LAYOUT_NONE,
    LAYOUT_ABOVE,
    LAYOUT_SPLIT, /* the label above, and the rest inside */
    LAYOUT_INSIDE,
    LAYOUT_BELOW,
    LAYOUT_APART, /* in a list of the checks of several cases */
};

/* Each is NO_LINE if the case has no such check. */
struct old_checks {
    size_t first, first_inside, last;
};

/* Of the family, or with a null one of any. */
static struct old_checks *find_old_checks(const struct cases *cases, const struct family *family)
{
    struct old_checks *found = arena_array(cases->context, cases->items.count, sizeof *found);
    for (size_t i = 0; i < cases->items.count; i++)
        found[i] = (struct old_checks){NO_LINE, NO_LINE, NO_LINE};
    for (size_t i = cases->lines.count; i--;) {
        const struct test_line *line = &cases->lines.items[i];
        size_t owner = cases->roles[i].owner;
        if (owner == NO_CASE || line->kind != COMMENT_CHECK ||
            (family && !family_prefix_of(family, line)))
            continue;
        found[owner].first = i;
        found[owner].last = found[owner].last == NO_LINE ? i : found[owner].last;
        if (cases->roles[i].holder == owner && !cases->items.items[owner].is_module)
            found[owner].first_inside = i;
    }
    return found;
}

static enum layout layout_of(const struct test_case *item, struct old_checks old)
{
    if (old.first == NO_LINE || item->is_module)
        return LAYOUT_NONE;
    if (old.first < item->top || old.first > item->bottom)
        return LAYOUT_APART;
    if (old.first > item->last_line)
        return LAYOUT_BELOW;
    if (old.first_inside == NO_LINE)
        return LAYOUT_ABOVE;
    return old.first < item->first_line ? LAYOUT_SPLIT : LAYOUT_INSIDE;
}

/* An expectation stays next to the line that it is about. */
static size_t clear_of_expectations(const struct cases *cases, size_t line)
{
    const test_line_vector *lines = &cases->lines;
    size_t start = line;
    while (line < lines->count && lines->items[line].kind == COMMENT_EXPECTATION &&
           !lines->items[line].has_code && expectation_target(lines, line) < start)
        line++;
    while (line && lines->items[line - 1].kind == COMMENT_EXPECTATION &&
           !lines->items[line - 1].has_code && expectation_target(lines, line - 1) >= start)
        line--;
    return line;
}

/* The line after the one that opens the case's body; NO_LINE if there is no room inside. */
static size_t first_body_line(const struct cases *cases, const struct test_case *item)
{
    const struct region *body =
        item->is_run || item->is_module ? NULL : op_region_outlines(item->op);
    size_t line = body ? line_at(&cases->lines, body->start) + 1 : NO_LINE;
    return line <= item->last_line ? line : NO_LINE;
}

static struct text indentation_at(const struct cases *cases, size_t line)
{
    return line_indentation(cases->lines.items[line].text);
}

static struct check_place place_at_lines(const struct cases *cases, size_t head, size_t body)
{
    return (struct check_place){head, body, indentation_at(cases, head),
                                indentation_at(cases, body)};
}

static struct check_place place_by_layout(const struct cases *cases, const struct test_case *item,
                                          enum layout layout)
{
    size_t body = first_body_line(cases, item);
    struct check_place place = place_at_lines(cases, item->first_line, item->first_line);
    if (layout == LAYOUT_BELOW && !item->is_module)
        place.head = place.body = item->last_line + 1;
    else if (body != NO_LINE && (layout == LAYOUT_SPLIT || layout == LAYOUT_INSIDE))
        place = place_at_lines(cases, layout == LAYOUT_SPLIT ? item->first_line : body, body);
    place.head = clear_of_expectations(cases, place.head);
    place.body = clear_of_expectations(cases, place.body);
    return place;
}

static struct check_place place_like(const struct cases *cases, size_t index, size_t model,
                                     const struct old_checks *old)
{
    enum layout layout =
        model == NO_CASE ? LAYOUT_ABOVE : layout_of(&cases->items.items[model], old[model]);
    if (layout != LAYOUT_APART)
        return place_by_layout(cases, &cases->items.items[index], layout);
    struct check_place place = place_at_lines(cases, old[model].first, old[model].first);
    if (model <= index)
        place.head = place.body = old[model].last + 1;
    return place;
}

/* The checks of a whole printout must stand in its order, even if the old ones did not. */
static void put_in_order(const struct cases *cases, struct case_range range,
                         struct check_place *places)
{
    size_t index = range.first + 1;
    while (index < range.limit && places[index].head >= places[index - 1].body)
        index++;
    for (size_t i = range.first; index < range.limit && i < range.limit; i++)
        places[i] = place_by_layout(cases, &cases->items.items[i], LAYOUT_ABOVE);
}

struct check_place *find_check_places(const struct plan *plan, const struct family *family)
{
    const struct cases *cases = &plan->cases;
    const struct test_case *items = cases->items.items;
    const struct old_checks *own = find_old_checks(cases, family);
    const struct old_checks *any = family->is_new ? find_old_checks(cases, NULL) : own;
    struct check_place *places = arena_array(cases->context, cases->items.count, sizeof *places);
    size_t model = 0;
    while (model < cases->items.count && !layout_of(&items[model], any[model]))
        model++;
    model = model < cases->items.count ? model : NO_CASE;
    for (size_t i = 0; i < cases->items.count; i++) {
        model = layout_of(&items[i], any[i]) ? i : model;
        size_t first = own[i].first;
        size_t body = layout_of(&items[i], own[i]) == LAYOUT_SPLIT ? own[i].first_inside : first;
        places[i] = first == NO_LINE || (items[i].is_module && first > items[i].first_line)
                        ? place_like(cases, i, model, any)
                        : place_at_lines(cases, first, body);
    }
    for (size_t i = 0; i < family->portions.count; i++)
        if (family->portions.items[i].approach >= APPROACH_WHOLE)
            put_in_order(cases, family->portions.items[i].range, places);
    return places;
}
