#include "core/lit/owners.h"

#include "core/lit/labels.h"

struct search {
    struct cases *cases;
    struct case_span span;
    size_t *check_counts; /* by case, from the span's first, of those that it is known to own */
    struct interner whole_prefixes; /* whose checks are about the run as a whole */
};

/* The lines between two cases, or between one and an end of its module. Each may be NO_CASE. */
struct gap {
    size_t first, limit;
    size_t above, below, module;
};

static struct test_case *case_at(const struct search *search, size_t index)
{
    return &search->cases->items.items[index];
}

static const struct test_line *line_in(const struct search *search, size_t index)
{
    return &search->cases->lines.items[index];
}

static size_t *check_count(const struct search *search, size_t index)
{
    return &search->check_counts[index - search->span.first_case];
}

static void own(struct search *search, size_t line, size_t owner)
{
    search->cases->roles[line].owner = owner;
    if (owner != NO_CASE && line_in(search, line)->kind == COMMENT_CHECK)
        ++*check_count(search, owner);
}

/* Without a label, checks of anything but a compiler's output are of what a program does. */
static void find_whole_prefixes(struct search *search)
{
    struct context *context = search->cases->context;
    const struct lit_test *test = search->cases->test;
    struct interner named = {0};
    for (size_t i = search->span.first_line; i < search->span.line_limit; i++)
        if (search->cases->roles[i].names_case)
            intern(context, &named, line_in(search, i)->prefix);
    for (size_t n = 0; n < test->checkers.count; n++) {
        const struct checker *checker = &test->checkers.items[n];
        bool is_whole = !checker->reads_compiler;
        for (size_t i = 0; i < checker->prefixes.count; i++)
            is_whole &= !interner_find(context, &named, checker->prefixes.items[i]);
        for (size_t i = 0; is_whole && i < checker->prefixes.count; i++)
            intern(context, &search->whole_prefixes, checker->prefixes.items[i]);
    }
    interner_release(context, &named);
}

/* Checks by their place */

/* The end of the run of lines from `line` on that are not blank, in the gap. */
static size_t paragraph_limit(const struct search *search, struct gap gap, size_t line)
{
    while (line < gap.limit && !line_is_blank(line_in(search, line)))
        line++;
    return line;
}

static size_t either(size_t first, size_t second)
{
    return first != NO_CASE ? first : second;
}

static bool has_part_of_name(const struct search *search, struct text pattern, size_t index)
{
    struct text name = index == NO_CASE ? NO_TEXT : case_at(search, index)->name;
    const char *sigil = memchr(pattern.start, '@', pattern.length);
    struct text rest = sigil ? text_between(sigil, text_end(pattern)) : pattern;
    struct text word = name_take(&rest);
    return name.start && word.start && (text_find(name, word) || name_find_part(word, name));
}

/* Whether some check names the case, stands in it or touches it; with `needs_label`, a label. */
static bool has_own_checks(const struct search *search, size_t index, bool needs_label)
{
    const struct test_case *item = case_at(search, index);
    size_t line = item->first_line;
    if (needs_label ? item->has_label : *check_count(search, index) != 0)
        return true;
    while (line > search->span.first_line && line_in(search, line - 1)->kind &&
           !line_in(search, line - 1)->has_code)
        line--;
    for (; line < search->span.line_limit; line++) {
        const struct test_line *found = line_in(search, line);
        if (line > item->last_line && (!found->kind || found->has_code))
            break;
        if (found->kind == COMMENT_CHECK && (!needs_label || found->check == CHECK_LABEL))
            return true;
    }
    return false;
}

/* For checks that name no case, and follow none that does in their gap. */
static size_t guess_owner(const struct search *search, struct gap gap, size_t line,
                          bool touches_above, bool touches_below)
{
    if (gap.above == NO_CASE || gap.below == NO_CASE)
        return either(either(gap.above, gap.below), gap.module);
    bool is_label = line_in(search, line)->check == CHECK_LABEL;
    bool fits_above = has_part_of_name(search, line_in(search, line)->pattern, gap.above);
    bool fits_below = has_part_of_name(search, line_in(search, line)->pattern, gap.below);
    bool has_above = *check_count(search, gap.above) != 0;
    if (touches_above != touches_below)
        return touches_above ? gap.above : gap.below;
    if (is_label && fits_above != fits_below)
        return fits_above ? gap.above : gap.below;
    if (!touches_below &&
        has_own_checks(search, gap.below, is_label && case_at(search, gap.above)->has_label))
        return gap.above;
    return search->span.has_checks_before || (is_label && has_above) ? gap.below : gap.above;
}

/* The first check in the lines that names a case, or else `limit`. */
static size_t next_naming(const struct search *search, size_t line, size_t limit)
{
    while (line < limit && !search->cases->roles[line].names_case)
        line++;
    return line;
}

/* A closing brace that is less indented than the check which opened the last case closes its
 * module. */
static bool closes_module(const struct search *search, size_t line, size_t opening)
{
    const struct test_line *check = line_in(search, line);
    const struct test_line *first = opening == NO_LINE ? NULL : line_in(search, opening);
    return first && text_starts_with(check->pattern, TEXT("}")) &&
           text_ends_with(first->pattern, TEXT("{")) && first->check != CHECK_LABEL &&
           check->pattern.start - check->text.start < first->pattern.start - first->text.start;
}

/* A walk over the checks of a gap. */
struct reader {
    struct gap gap;
    size_t touched_limit; /* of the paragraph that touches the case above */
    size_t limit;         /* of the paragraph in hand */
    size_t naming;        /* the next check that names a case */
    size_t opening;       /* the latest check that did, or was a label; or NO_LINE */
    size_t owner;         /* of the latest check */
};

/* For a check that leads up to one which names a case. From outside that one's module, it may open
 * the module. */
static size_t owner_led_to(const struct search *search, const struct reader *reader, size_t line)
{
    size_t named = search->cases->roles[reader->naming].owner;
    size_t parent = case_at(search, named)->parent;
    return parent != NO_CASE && parent != reader->gap.module && parent + 1 == named &&
                   text_ends_with(line_in(search, line)->pattern, TEXT("{"))
               ? parent
               : named;
}

/* A check goes with the one before it, unless it is a label, or starts a paragraph that leads up to
 * a label or touches the next case. */
static size_t next_owner(const struct search *search, const struct reader *reader, size_t line,
                         bool starts_paragraph)
{
    enum check_kind kind = line_in(search, line)->check;
    bool touches_above = line < reader->touched_limit;
    bool touches_below = reader->limit == reader->gap.limit && reader->gap.below != NO_CASE;
    bool is_open = reader->opening != NO_LINE;
    bool starts_list = /* of another prefix */
        is_open &&
        !text_equal(line_in(search, reader->opening)->prefix, line_in(search, line)->prefix) &&
        reader->naming < reader->limit &&
        text_equal(line_in(search, reader->naming)->prefix, line_in(search, line)->prefix);
    if (reader->owner != NO_CASE && (kind == CHECK_SAME || kind == CHECK_NEXT))
        return reader->owner;
    if (starts_paragraph && !touches_above && reader->naming < reader->limit &&
        (!is_open || starts_list || kind == CHECK_LABEL))
        return owner_led_to(search, reader, line);
    if (reader->owner != NO_CASE && kind != CHECK_LABEL &&
        (!starts_paragraph || (is_open && (!touches_below || reader->naming < reader->limit))))
        return reader->owner;
    if (reader->owner != NO_CASE && reader->owner == reader->gap.below)
        return reader->owner;
    return guess_owner(search, reader->gap, line, touches_above, touches_below);
}

static void own_checks(struct search *search, struct gap gap, bool *has_named)
{
    struct line_role *roles = search->cases->roles;
    struct reader reader = {gap,       paragraph_limit(search, gap, gap.first),
                            gap.first, next_naming(search, gap.first, gap.limit),
                            NO_LINE,   NO_CASE};
    bool is_shared = false;
    for (size_t i = gap.first; i < gap.limit; i++) {
        const struct test_line *line = line_in(search, i);
        if (line->kind != COMMENT_CHECK ||
            (i != reader.naming &&
             interner_find(search->cases->context, &search->whole_prefixes, line->prefix)))
            continue;
        bool starts_paragraph = i >= reader.limit;
        reader.limit = starts_paragraph ? paragraph_limit(search, gap, i) : reader.limit;
        if (i == reader.naming) {
            reader.owner = roles[reader.opening = i].owner;
            reader.naming = next_naming(search, i + 1, gap.limit);
            *has_named = true;
            is_shared = false;
            continue;
        }
        bool is_label = line->check == CHECK_LABEL;
        bool comes_first = !*has_named && !is_label && reader.naming < gap.limit &&
                           (gap.above == NO_CASE || !*check_count(search, gap.above));
        if (line->check != CHECK_SAME)
            is_shared =
                check_is_of_alias(line) || comes_first || closes_module(search, i, reader.opening);
        if (is_shared)
            continue;
        reader.owner = next_owner(search, &reader, i, starts_paragraph);
        if (is_label && reader.owner != NO_CASE) {
            roles[reader.opening = i].names_case =
                !case_at(search, reader.owner)->has_label ||
                has_part_of_name(search, line->pattern, reader.owner);
            case_at(search, reader.owner)->has_label = *has_named = true;
        }
        own(search, i, reader.owner);
    }
}

/* The comments around a case */

static bool is_free_prose(const struct search *search, size_t line)
{
    return line_in(search, line)->kind == COMMENT_PROSE && !line_in(search, line)->has_code &&
           search->cases->roles[line].owner == NO_CASE && !line_is_banner(line_in(search, line));
}

static bool is_foreign(const struct search *search, size_t line, size_t index)
{
    size_t owner = search->cases->roles[line].owner;
    return owner != NO_CASE && !case_contains(search->cases, index, owner);
}

/* Prose and blank lines between a case's own lines are its own too. */
static void own_between(struct search *search, size_t index, size_t first, size_t limit)
{
    for (size_t line = first; line < limit; line++)
        if (is_free_prose(search, line) || line_is_blank(line_in(search, line)))
            own(search, line, index);
}

static void widen_above(struct search *search, struct gap gap)
{
    struct test_case *item = case_at(search, gap.below);
    for (size_t line = gap.limit; line-- > gap.first && !is_foreign(search, line, gap.below);)
        if (search->cases->roles[line].owner != NO_CASE)
            item->top = line;
    while (item->top > gap.first && is_free_prose(search, item->top - 1))
        item->top--;
    own_between(search, gap.below, item->top, gap.limit);
}

static void widen_below(struct search *search, struct gap gap)
{
    struct test_case *item = case_at(search, gap.above);
    for (size_t line = gap.first; line < gap.limit && !is_foreign(search, line, gap.above); line++)
        if (search->cases->roles[line].owner != NO_CASE)
            item->bottom = line;
    while (item->bottom + 1 < gap.limit && is_free_prose(search, item->bottom + 1))
        item->bottom++;
    own_between(search, gap.above, gap.first, item->bottom + 1);
}

/* In a list of checks, prose between two of one case is that one's. */
static void own_listed_prose(struct search *search, struct gap gap)
{
    const struct line_role *roles = search->cases->roles;
    for (size_t first = gap.first + 1, limit; first < gap.limit; first = limit + 1) {
        for (limit = first; limit < gap.limit && is_free_prose(search, limit);)
            limit++;
        if (limit < gap.limit && roles[limit].owner == roles[first - 1].owner)
            own_between(search, roles[limit].owner, first, limit);
    }
}

static void own_gap(struct search *search, struct gap gap, bool *has_named)
{
    own_checks(search, gap, has_named);
    own_listed_prose(search, gap);
    if (gap.below != NO_CASE)
        widen_above(search, gap);
    if (gap.above != NO_CASE)
        widen_below(search, gap);
}

/* The lines of a case, or of a module the first and the last. */
static void own_inside(struct search *search, size_t first, size_t limit, bool *has_named)
{
    struct line_role *roles = search->cases->roles;
    size_t named = NO_CASE;
    for (size_t i = first; i < limit; i++) {
        named = roles[i].names_case ? roles[i].owner : named;
        bool is_check = line_in(search, i)->kind == COMMENT_CHECK && !line_in(search, i)->has_code;
        *has_named |= roles[i].names_case;
        if (!roles[i].names_case || !is_check)
            own(search, i, is_check ? either(named, roles[i].holder) : roles[i].holder);
    }
}

/* Goes through the text in order, from gap to gap. */
static void own_by_place(struct search *search)
{
    struct gap gap = {search->span.first_line, .above = NO_CASE, .module = NO_CASE};
    bool has_named = false;
    for (size_t next = search->span.first_case;;) {
        size_t limit = gap.module == NO_CASE ? search->cases->items.count
                                             : case_at(search, gap.module)->member_limit;
        gap.below = next < limit ? next : NO_CASE;
        const struct test_case *item = either(gap.below, gap.module) == NO_CASE
                                           ? NULL
                                           : case_at(search, either(gap.below, gap.module));
        gap.limit = !item          ? search->span.line_limit
                    : next < limit ? item->first_line
                                   : item->last_line;
        if (gap.first < gap.limit)
            own_gap(search, gap, &has_named);
        if (!item)
            return;
        bool enters = next < limit && item->is_module;
        size_t end = 1 + (enters ? item->first_line : item->last_line);
        own_inside(search, gap.limit, end, &has_named);
        gap = (struct gap){end, .above = enters ? NO_CASE : either(gap.below, gap.module),
                           .module = enters ? next : item->parent};
        next += next < limit;
    }
}

static void own_expectations(struct search *search)
{
    struct cases *cases = search->cases;
    for (size_t i = search->span.first_line; i < search->span.line_limit; i++) {
        size_t target = line_in(search, i)->kind == COMMENT_EXPECTATION
                            ? expectation_target(&cases->lines, i)
                            : NO_LINE;
        if (target != NO_LINE && line_is_between(cases, i))
            own(search, i, cases->roles[target].holder);
    }
}

void cases_add_with_owners(struct cases *cases, struct document *document)
{
    size_t first = cases->items.count;
    cases_add(cases, document);
    if (first == cases->items.count)
        return;
    struct search search = {
        cases, find_labels(cases, document, first),
        .check_counts = arena_array(cases->context, cases->items.count - first, sizeof(size_t))};
    for (size_t i = search.span.first_line; i < search.span.line_limit; i++)
        own(&search, i, cases->roles[i].owner);
    find_whole_prefixes(&search);
    own_expectations(&search);
    own_by_place(&search);
    interner_release(cases->context, &search.whole_prefixes);
}
