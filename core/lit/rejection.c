#include "core/lit/rejection.h"

#include "core/lit/variables.h"
#include "core/syntax/bytes.h"

/* Removes all through the next `PATH:LINE:COLUMN: error` from the report, and returns the index of
 * that line; NO_LINE at the end. */
static size_t take_error(struct text *report, struct text path)
{
    while (report->length) {
        struct text line = text_take_line(report);
        if (!text_starts_with(line, path) || !text_find(line, TEXT(": error")))
            continue;
        const char *digits = line.start + path.length + 1;
        size_t number;
        if (text_to_size(text_between(digits, bytes_skip(digits, BYTE_DIGIT)), &number) && number)
            return number - 1;
    }
    return NO_LINE;
}

static struct portion *portion_at(const struct family *family, size_t line)
{
    size_t low = 0;
    for (size_t high = family->portions.count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        *(family->portions.items[middle].first_line <= line ? &low : &high) = middle;
    }
    return &family->portions.items[low];
}

/* A script is written anew only if it has checks. */
static void write_cases(const struct rejection *rejection, const struct portion *portion)
{
    const struct cases *cases = &rejection->plan->cases;
    enum fate *fates = rejection->family->fates;
    for (size_t i = portion->range.first; i < portion->range.limit; i++)
        if (fates[i] == FATE_KEPT && !cases->items.items[i].is_script)
            fates[i] = FATE_WRITTEN;
    for (size_t i = portion->first_line; i < portion->line_limit; i++)
        if (family_prefix_of(rejection->family, &cases->lines.items[i]) &&
            cases->roles[i].owner != NO_CASE && fates[cases->roles[i].owner] == FATE_KEPT)
            fates[cases->roles[i].owner] = FATE_WRITTEN;
}

static bool has_aliases(const struct family *family, const struct portion *portion)
{
    const struct printout *printout = portion->readings[set_first(family->checkers)].printout;
    return printout && printout->aliases.count;
}

static bool try_next_approach(const struct rejection *rejection, struct portion *portion)
{
    bool can_drop_aliases =
        approach_captures_aliases(portion->approach) && has_aliases(rejection->family, portion);
    if ((!can_drop_aliases && portion->approach >= APPROACH_WHOLE) ||
        portion->range.first == portion->range.limit)
        return false;
    portion->approach = can_drop_aliases ? portion->approach + 1 : APPROACH_WHOLE;
    if (portion->approach == APPROACH_WHOLE)
        write_cases(rejection, portion);
    return true;
}

/* The added case that stands nearest to the line, and rather before it than after. */
static bool withdraw_nearest(const struct rejection *rejection, size_t line)
{
    const struct draft *draft = rejection->draft;
    for (size_t distance = 0; distance < 2 * draft->lines.count; distance++) {
        size_t index = distance % 2 ? line + distance / 2 : line - distance / 2;
        size_t copy = index < draft->lines.count ? draft->lines.items[index].copy : 0;
        if (copy && rejection->family->fates[copy - 1] == FATE_ADDED) {
            rejection->family->fates[copy - 1] = FATE_WITHDRAWN;
            return true;
        }
    }
    return false;
}

/* The members of a module that have no checks are checked by its own. */
static void write_case(const struct rejection *rejection, size_t index)
{
    const struct test_case *items = rejection->plan->cases.items.items;
    enum fate *fates = rejection->family->fates;
    fates[index] = FATE_WRITTEN;
    for (size_t i = index + 1; i < items[index].member_limit; i++)
        if (fates[i] == FATE_KEPT && !items[i].has_label && !items[i].is_script)
            fates[i] = FATE_WRITTEN;
}

/* With the checks on the same line of the printout. */
static void drop_shared_check(const struct rejection *rejection, size_t line)
{
    const struct cases *cases = &rejection->plan->cases;
    const struct test_line *lines = cases->lines.items;
    while (line && lines[line].check == CHECK_SAME && lines[line - 1].kind == COMMENT_CHECK)
        line--;
    do
        rejection->family->is_dropped[line++] = true;
    while (line < cases->lines.count && lines[line].check == CHECK_SAME);
}

/* A check of an alias may fail because a new one has taken its line. If it fails without the new
 * ones too, it is stale. */
static bool mend_shared_check(const struct rejection *rejection, struct portion *portion,
                              size_t line)
{
    const struct cases *cases = &rejection->plan->cases;
    bool has_labels = false;
    for (size_t i = portion->first_line; i < portion->line_limit; i++)
        has_labels |= cases->roles[i].names_case &&
                      family_prefix_of(rejection->family, &cases->lines.items[i]);
    if (!has_labels && !check_is_of_alias(&cases->lines.items[line]))
        return try_next_approach(rejection, portion);
    if (portion->approach == APPROACH_CASES && has_aliases(rejection->family, portion)) {
        portion->approach = APPROACH_CASES_WITHOUT_ALIASES;
        return true;
    }
    portion->approach = APPROACH_CASES;
    drop_shared_check(rejection, line);
    if (portion->preamble == FATE_KEPT && !check_is_of_alias(&cases->lines.items[line])) {
        portion->preamble = FATE_WRITTEN;
        portion->preamble_line = line;
    }
    return true;
}

static bool mend_first_error(struct rejection *rejection, size_t index)
{
    const struct cases *cases = &rejection->plan->cases;
    const struct draft_line *line = &rejection->draft->lines.items[index];
    size_t owner = line->copy ? line->copy - 1 : cases->roles[line->origin].owner;
    struct portion *portion = portion_at(
        rejection->family, line->copy ? cases->items.items[owner].first_line : line->origin);
    if (rejection->is_adding) {
        bool may_be_alias = line->copy || owner == NO_CASE;
        if (may_be_alias && portion->approach == APPROACH_CASES &&
            has_aliases(rejection->family, portion))
            return try_next_approach(rejection, portion);
        return withdraw_nearest(rejection, index);
    }
    if (line->copy && portion->preamble == FATE_WRITTEN &&
        line->place == place_before(portion->preamble_line)) {
        portion->preamble = FATE_WITHDRAWN;
        return true;
    }
    if (line->copy)
        return try_next_approach(rejection, portion);
    rejection->stuck_line = line->origin;
    if (!family_prefix_of(rejection->family, &cases->lines.items[line->origin]))
        return false;
    if (owner == NO_CASE)
        return mend_shared_check(rejection, portion, line->origin);
    if (rejection->family->fates[owner] != FATE_KEPT)
        return false;
    write_case(rejection, owner);
    return true;
}

/* After an error FileCheck passes over some checks, and so lacks their variables. A later error
 * counts only if its case's checks use no variables but their own. */
static bool stands_alone(const struct cases *cases, size_t line)
{
    size_t owner = cases->roles[line].owner;
    struct interner defined = {0};
    if (owner == NO_CASE)
        return false;
    size_t first = line;
    while (first && !cases->roles[first].names_case)
        first--;
    bool is_alone = cases->roles[first].names_case && cases->roles[first].owner == owner;
    first = cases->items.items[owner].top < first && line <= cases->items.items[owner].bottom
                ? cases->items.items[owner].top
                : first;
    for (size_t i = first; is_alone && i <= line; i++) {
        struct text rest = cases->roles[i].owner == owner ? cases->lines.items[i].pattern : NO_TEXT;
        for (struct check_variable variable;
             rest.length && (variable = variable_take(&rest)).text.start;) {
            if (variable.is_definition)
                intern(cases->context, &defined, variable.name);
            is_alone &= interner_find(cases->context, &defined, variable.name) != NULL;
        }
    }
    interner_release(cases->context, &defined);
    return is_alone;
}

void rewrite_failed_cases(const struct rejection *rejection, struct text path, struct text report)
{
    const struct cases *cases = &rejection->plan->cases;
    const struct draft *draft = rejection->draft;
    for (size_t index; (index = take_error(&report, path)) < draft->lines.count;) {
        size_t line = draft->lines.items[index].origin;
        if (line != NO_LINE && stands_alone(cases, line) &&
            rejection->family->fates[cases->roles[line].owner] == FATE_KEPT)
            write_case(rejection, cases->roles[line].owner);
    }
}

bool mend_plan(struct rejection *rejection, struct text path, struct text report)
{
    size_t index = take_error(&report, path);
    if (index >= rejection->draft->lines.count || !mend_first_error(rejection, index))
        return false;
    if (!rejection->is_adding)
        rewrite_failed_cases(rejection, path, report);
    return true;
}
