#include "core/lit/owners.h"

struct search {
    struct cases *cases;
    struct document *document;
    size_t first_line, line_limit, first_case;
    struct interner names;          /* each with a vector of the cases that have it */
    struct interner whole_prefixes; /* whose checks are about the run as a whole */
    size_t *check_counts;    /* by case, from `first_case`, of those that it is known to own */
    struct map label_counts; /* by case, and the number of a prefix here: */
    struct interner label_prefixes;
    size_t latest_named;    /* or NO_CASE */
    bool has_checks_before; /* the first case; if not, the file has its checks below */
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
    return &search->check_counts[index - search->first_case];
}

static void own(struct search *search, size_t line, size_t owner)
{
    search->cases->roles[line].owner = owner;
    if (owner != NO_CASE && line_in(search, line)->kind == COMMENT_CHECK)
        ++*check_count(search, owner);
}

/* Checks that name a case */

static void index_names(struct search *search)
{
    struct context *context = search->cases->context;
    for (size_t i = search->first_case; i < search->cases->items.count; i++) {
        if (!case_at(search, i)->name.start)
            continue;
        struct interned *entry = intern_entry(context, &search->names, case_at(search, i)->name);
        entry->data = entry->data ? entry->data : ARENA_NEW(context, index_vector);
        VECTOR_PUSH(context, (index_vector *)entry->data, i);
    }
}

/* The position among the namesakes of the first that does not end above the line. */
static size_t first_from(const struct search *search, const index_vector *namesakes, size_t line)
{
    size_t low = 0;
    for (size_t high = namesakes->count - 1; low < high;) {
        size_t middle = low + (high - low) / 2;
        bool is_above = case_at(search, namesakes->items[middle])->last_line < line;
        *(is_above ? &low : &high) = middle + is_above;
    }
    return low;
}

/* Of several with one name, the one in the module whose checks the line goes on with, or in the
 * line's own module, or else the nearest. */
static size_t case_named(const struct search *search, struct text name, size_t line)
{
    const index_vector *found = interner_data(search->cases->context, &search->names, name);
    if (!found)
        return NO_CASE;
    size_t module = search->cases->roles[line].holder;
    size_t latest = search->latest_named;
    if (latest != NO_CASE) {
        size_t scope =
            case_at(search, latest)->is_module ? latest : case_at(search, latest)->parent;
        size_t member =
            found->items[first_from(search, found, case_at(search, latest)->first_line)];
        if (scope != NO_CASE && member > latest && case_contains(search->cases, scope, member) &&
            (module == NO_CASE || module < scope))
            return member;
    }
    size_t position = first_from(search, found, line);
    size_t next = found->items[position];
    if (!position || case_at(search, next)->first_line <= line)
        return next;
    size_t previous = found->items[position - 1];
    if ((case_at(search, next)->parent == module) != (case_at(search, previous)->parent == module))
        return case_at(search, next)->parent == module ? next : previous;
    return search->has_checks_before ? next : previous;
}

static struct text last_part(struct text name)
{
    const char *dot = text_find_last(name, '.');
    return dot ? text_between(dot + 1, text_end(name)) : name;
}

/* Whether the text before a symbol is like the start of its definition, and unlike a use. */
static bool may_define(const struct search *search, struct text head, size_t index)
{
    struct text kind = last_part(op_name(search->document, case_at(search, index)->op)->text);
    bool has_other_word = false;
    if (text_has(head, '=') || text_has(head, '%'))
        return false;
    for (struct text word; (word = name_take(&head)).start;) {
        if (text_equal(last_part(word), kind))
            return true;
        has_other_word |= !text_is(word, "private") && !text_is(word, "public");
    }
    return !has_other_word;
}

/* A label may give the name bare or in quotes. Any other check must have it after its first `@`, as
 * a definition would; so must a label that stands inside another case. */
static size_t case_named_by(const struct search *search, size_t index, size_t around)
{
    const struct test_line *line = line_in(search, index);
    struct text rest = line->pattern;
    const char *sigil = memchr(rest.start, '@', rest.length);
    bool is_label = line->check == CHECK_LABEL;
    size_t found = NO_CASE;
    for (struct text word; is_label && !sigil && (word = name_take(&rest)).start;) {
        size_t named = case_named(search, word, index);
        found = named != NO_CASE && (found == NO_CASE || word.start[-1] == '"') ? named : found;
    }
    if (!sigil || line->check == CHECK_NOT || line->check == CHECK_SAME)
        return around == NO_CASE ? found : NO_CASE;
    rest = text_between(sigil + 1, text_end(rest));
    const char *quote =
        rest.length && *rest.start == '"' ? memchr(rest.start + 1, '"', rest.length - 1) : NULL;
    struct text name = quote ? text_between(rest.start + 1, quote) : name_take(&rest);
    found = name.start ? case_named(search, name, index) : NO_CASE;
    if (found == NO_CASE || (is_label && around == NO_CASE))
        return found;
    return (is_label || around == NO_CASE || around == found) &&
                   may_define(search, text_between(line->pattern.start, sigil), found)
               ? found
               : NO_CASE;
}

static size_t *label_count(struct search *search, size_t index, struct text prefix)
{
    struct context *context = search->cases->context;
    return map_place_size(context, &search->label_counts, case_at(search, index),
                          intern(context, &search->label_prefixes, prefix));
}

/* The label `@f` matches `@f_f16` too. It is that case's if it stands at that one, which has no
 * other, and `@f` has had its label or comes only later. `below` is the next case to start. */
static size_t case_with_longer_name(struct search *search, size_t line, size_t named, size_t below)
{
    const struct test_line *label = line_in(search, line);
    struct text name = case_at(search, named)->name;
    bool is_beside = named == below || named + 1 == below;
    for (size_t i = below + 1;
         text_ends_with(label->pattern, name) && i-- > search->first_case && i + 1 >= below;)
        if (i < search->cases->items.count && i != named &&
            text_starts_with(case_at(search, i)->name, name) &&
            !*label_count(search, i, label->prefix) &&
            (*label_count(search, named, label->prefix) || (named > i && !is_beside)))
            return i;
    return named;
}

static void find_names(struct search *search)
{
    struct cases *cases = search->cases;
    for (size_t i = search->first_line, below = search->first_case; i < search->line_limit; i++) {
        while (below < cases->items.count && case_at(search, below)->first_line <= i)
            below++;
        if (line_in(search, i)->kind != COMMENT_CHECK)
            continue;
        bool is_label = line_in(search, i)->check == CHECK_LABEL;
        size_t holder = cases->roles[i].holder;
        size_t around = holder != NO_CASE && !case_at(search, holder)->is_module ? holder : NO_CASE;
        size_t named = case_named_by(search, i, around);
        if (is_label)
            named = named == NO_CASE ? around : case_with_longer_name(search, i, named, below);
        if (named == NO_CASE)
            continue;
        cases->roles[i].names_case = true;
        case_at(search, named)->has_label |= is_label;
        *label_count(search, named, line_in(search, i)->prefix) += is_label;
        own(search, i, search->latest_named = named);
    }
}

/* Without a label, checks of anything but a compiler's output are of what a program does. */
static void find_whole_prefixes(struct search *search)
{
    struct context *context = search->cases->context;
    const struct lit_test *test = search->cases->test;
    struct interner named = {0};
    for (size_t i = search->first_line; i < search->line_limit; i++)
        if (search->cases->roles[i].names_case)
            intern(context, &named, line_in(search, i)->prefix);
    for (const struct checker *checker = test->checkers.items;
         checker < test->checkers.items + test->checkers.count; checker++) {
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
    while (line > search->first_line && line_in(search, line - 1)->kind &&
           !line_in(search, line - 1)->has_code)
        line--;
    for (; line < search->line_limit; line++) {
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
    return search->has_checks_before || (is_label && has_above) ? gap.below : gap.above;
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

/* A check goes with the one before it, unless it is a label, or starts a paragraph that leads up to
 * a label or touches the next case. */
static size_t next_owner(const struct search *search, const struct reader *reader, size_t line,
                         bool starts_paragraph)
{
    enum check_kind kind = line_in(search, line)->check;
    bool touches_above = line < reader->touched_limit;
    bool touches_below = reader->limit == reader->gap.limit && reader->gap.below != NO_CASE;
    bool is_open = reader->opening != NO_LINE;
    if (reader->owner != NO_CASE && (kind == CHECK_SAME || kind == CHECK_NEXT))
        return reader->owner;
    if (starts_paragraph && !touches_above && reader->naming < reader->limit &&
        (!is_open || kind == CHECK_LABEL))
        return search->cases->roles[reader->naming].owner;
    if (reader->owner != NO_CASE && kind != CHECK_LABEL &&
        (!starts_paragraph || (is_open && (!touches_below || reader->naming < reader->limit))))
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

static void own_gap(struct search *search, struct gap gap, bool *has_named)
{
    own_checks(search, gap, has_named);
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
    struct gap gap = {search->first_line, .above = NO_CASE, .module = NO_CASE};
    bool has_named = false;
    for (size_t next = search->first_case;;) {
        size_t limit = gap.module == NO_CASE ? search->cases->items.count
                                             : case_at(search, gap.module)->member_limit;
        gap.below = next < limit ? next : NO_CASE;
        const struct test_case *item = either(gap.below, gap.module) == NO_CASE
                                           ? NULL
                                           : case_at(search, either(gap.below, gap.module));
        gap.limit = !item ? search->line_limit : next < limit ? item->first_line : item->last_line;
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
    for (size_t i = search->first_line; i < search->line_limit; i++) {
        size_t target = line_in(search, i)->kind == COMMENT_EXPECTATION
                            ? expectation_target(&cases->lines, i)
                            : NO_LINE;
        if (target != NO_LINE && line_is_between(cases, i))
            own(search, i, cases->roles[target].holder);
    }
}

static bool has_checks_before(const struct search *search)
{
    size_t first = search->first_case;
    while (first + 1 < search->cases->items.count && case_at(search, first)->is_module)
        first++;
    for (size_t i = search->first_line; i <= case_at(search, first)->last_line; i++)
        if (line_in(search, i)->kind == COMMENT_CHECK && !check_is_of_alias(line_in(search, i)))
            return true;
    return false;
}

void cases_add_with_owners(struct cases *cases, struct document *document)
{
    struct search search = {cases, document, .first_case = cases->items.count,
                            .latest_named = NO_CASE};
    cases_add(cases, document);
    if (search.first_case == cases->items.count)
        return;
    search.first_line = line_at(&cases->lines, document->root->start);
    search.line_limit = line_at(&cases->lines, document->root->end - 1) + 1;
    search.check_counts =
        arena_array(cases->context, cases->items.count - search.first_case, sizeof(size_t));
    search.has_checks_before = has_checks_before(&search);
    index_names(&search);
    find_names(&search);
    find_whole_prefixes(&search);
    own_expectations(&search);
    own_by_place(&search);
    interner_release(cases->context, &search.names);
}
