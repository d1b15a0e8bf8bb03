#include "core/lit/new_checks.h"

#include "core/lit/alias_checks.h"
#include "core/lit/check_places.h"
#include "core/lit/prefixes.h"
#include "core/lit/variables.h"
#include "core/syntax/quoting.h"

/* One family's work on the test, and then on one portion. */
struct author {
    struct plan *plan;
    struct draft *draft;
    const bool *is_kept; /* by line */
    struct family *family;
    struct check_place *places;
    uint64_t used_prefixes;
    size_t last_case; /* that gets new checks */

    struct portion *portion;
    struct interner mentioned; /* the names in the checks that stay */
    struct map sections;       /* by printout and case: a vector of those that it is to check */
    struct draft waiting;      /* the lines of the cases, which those of the aliases precede */
};

typedef VECTOR(const struct section *) section_vector;

static struct pattern_writer writer_for(const struct author *author, size_t checker)
{
    const struct plan *plan = author->plan;
    const struct reading *reading = &author->portion->readings[checker];
    return (struct pattern_writer){plan->context, reading->printout,
                                   &plan->cases.test->checkers.items[checker], plan->directory,
                                   .is_selected = reading->is_selected};
}

/* The patterns of a case */

static bool has_selected_line(const bool *is_selected, const struct section *section)
{
    return memchr(is_selected + section->first_line, true,
                  section->line_limit - section->first_line);
}

/* What a pass has added goes with a case beside it, unless an old check may stand for it. */
static size_t case_to_check(const struct author *author, const struct section *section,
                            const bool *is_selected)
{
    bool is_extra = section->source == NO_CASE || section->is_script;
    if (is_extra && is_selected && !has_selected_line(is_selected, section))
        return NO_CASE;
    if (author->portion->approach >= APPROACH_WHOLE)
        return section->host;
    if (section->source != NO_CASE)
        return section->source;
    return section->op && !section->is_script && section->has_body && section->name.start &&
                   !interner_find(author->plan->context, &author->mentioned, section->name)
               ? section->host
               : NO_CASE;
}

static section_vector *sections_of(struct author *author, const struct printout *printout,
                                   size_t index)
{
    void **place = map_place(author->plan->context, &author->sections, printout, index);
    return *place ? *place : (*place = ARENA_NEW(author->plan->context, section_vector));
}

/* A case that is still there has a vector, even if another case checks it. */
static void sort_sections(struct author *author, const struct pattern_writer *writer)
{
    for (size_t i = 0; i < writer->printout->sections.count; i++) {
        const struct section *section = &writer->printout->sections.items[i];
        section_vector *sections = sections_of(author, writer->printout,
                                               case_to_check(author, section, writer->is_selected));
        VECTOR_PUSH(writer->context, sections, section);
        sections_of(author, writer->printout, section->source);
    }
}

static void write_absence(struct pattern_writer *writer, const struct test_case *item)
{
    struct buffer symbol = {.context = writer->context};
    append_symbol(&symbol, item->name);
    buffer_string(&symbol, op_has_regions(item->op) && !item->is_module ? "(" : "");
    struct text text = pattern_for(writer, buffer_finish(&symbol));
    VECTOR_PUSH(writer->context, &writer->patterns, (struct pattern){CHECK_NOT, 0, text});
}

/* A case that must not be left without checks, and has no section, checks those of no case. */
static const section_vector *take_spare_sections(struct author *author,
                                                 const struct printout *printout)
{
    section_vector *spare = sections_of(author, printout, NO_CASE);
    section_vector *taken = ARENA_NEW(author->plan->context, section_vector);
    for (size_t i = 0; i < spare->count; i++)
        if (!spare->items[i]->is_script)
            VECTOR_PUSH(author->plan->context, taken, spare->items[i]);
    spare->count = 0;
    return taken;
}

static void write_case(struct author *author, struct pattern_writer *writer, size_t index)
{
    const struct test_case *items = author->plan->cases.items.items;
    const struct printout *printout = writer->printout;
    const section_vector *sections = map_get_at(&author->sections, printout, index);
    bool is_missing =
        !sections && !items[index].is_script && author->family->fates[index] == FATE_WRITTEN;
    if (is_missing && items[index].name.start && printout->document && printout->cases.items.count)
        write_absence(writer, &items[index]);
    else if (is_missing && items[index].member_limit == index + 1 && !writer->is_selected)
        sections = take_spare_sections(author, printout);
    for (size_t i = 0; sections && i < sections->count; i++) {
        size_t source = sections->items[i]->source;
        write_patterns(writer, sections->items[i], source == NO_CASE ? NULL : items[source].op);
    }
}

/* Of what no old check names. It gets no label, which would part the old checks around it. */
static void write_preamble(struct author *author, struct pattern_writer *writer, size_t index)
{
    const struct printout *printout = writer->printout;
    const struct test_line *old = &author->plan->cases.lines.items[author->portion->preamble_line];
    (void)index;
    for (size_t i = 0;
         i < printout->sections.count && printout->sections.items[i].source == NO_CASE; i++) {
        struct section section = printout->sections.items[i];
        if (section.is_script || case_to_check(author, &section, writer->is_selected) != NO_CASE ||
            (section.name.start &&
             interner_find(writer->context, &author->mentioned, section.name)))
            continue;
        section.name = NO_TEXT;
        section.is_run = false;
        size_t first = writer->patterns.count;
        write_patterns(writer, &section, NULL);
        if (old->check == CHECK_DAG && writer->patterns.count == first + 1)
            writer->patterns.items[first].kind = CHECK_DAG;
    }
}

/* Lines */

/* The patterns line up after the longest directive. */
static struct text format_check(struct author *author, size_t prefix, struct text indentation,
                                struct pattern pattern)
{
    const struct prefix *chosen = &author->family->prefixes.items[prefix];
    const struct checker *checker =
        &author->plan->cases.test->checkers.items[set_first(chosen->checkers)];
    const char *suffix = check_suffix(pattern.kind);
    size_t blanks = strlen("-LABEL ") - strlen(suffix) + pattern.depth;
    struct buffer out = {.context = author->plan->context};
    buffer_append(&out, indentation);
    buffer_string(&out, "// ");
    buffer_append(&out, chosen->text);
    buffer_string(&out, suffix);
    buffer_byte(&out, ':');
    if (!checker->matches_full_lines || !checker->is_strict_about_blanks)
        memset(buffer_extend(&out, blanks), ' ', blanks);
    buffer_append(&out, pattern.text);
    author->used_prefixes |= set_of(prefix);
    return buffer_finish(&out);
}

static void add_checks(struct author *author, size_t index, struct check_place place,
                       const struct pattern_writer *writers, size_t prefix, size_t first,
                       size_t limit)
{
    const struct pattern_writer *writer =
        &writers[set_first(author->family->prefixes.items[prefix].checkers)];
    bool is_head = true;
    for (size_t i = 0; i < limit && i < writer->patterns.count; i++) {
        struct pattern pattern = writer->patterns.items[i];
        is_head &= !i || pattern.kind == CHECK_SAME;
        if (i < first)
            continue;
        struct text text = format_check(
            author, prefix, is_head ? place.head_indentation : place.body_indentation, pattern);
        draft_add(&author->waiting,
                  (struct draft_line){text, NO_LINE, index + 1,
                                      .place = place_before(is_head ? place.head : place.body)});
    }
    for (size_t i = 0; limit == SIZE_MAX && i < writer->needs.count; i++)
        writer->needs.items[i]->prefixes |= set_of(prefix);
}

/* The label has prefixes of its own, since RUN lines that differ in the rest mostly share it.
 * FileCheck rejects a prefix without checks, so the last case makes up for any. */
static bool add_case(struct author *author, size_t index, struct check_place place,
                     struct pattern_writer *writers)
{
    const struct family *family = author->family;
    const struct pattern_writer *model = &writers[set_first(family->checkers)];
    size_t head = model->patterns.count && model->patterns.items->kind == CHECK_LABEL;
    uint64_t labels = choose_prefixes(family, writers, 0, head, false);
    uint64_t bodies = choose_prefixes(family, writers, head, SIZE_MAX, false);
    if (!labels || !bodies)
        return false;
    uint64_t used = author->used_prefixes | labels | bodies;
    if (index == author->last_case && !model->checker->allows_unused_prefixes &&
        (size_t)__builtin_popcountll(used) < family->prefixes.count) {
        uint64_t own = choose_prefixes(family, writers, head, SIZE_MAX, true);
        bodies = own ? own : bodies;
    }
    FOR_EACH_IN_SET (prefix, labels)
        add_checks(author, index, place, writers, prefix, 0, head);
    FOR_EACH_IN_SET (prefix, bodies)
        add_checks(author, index, place, writers, prefix, head, SIZE_MAX);
    return true;
}

static bool write_and_add(struct author *author, size_t index, struct check_place place,
                          void (*write)(struct author *, struct pattern_writer *, size_t))
{
    struct pattern_writer writers[MAX_CHECKERS];
    FOR_EACH_IN_SET (checker, author->family->checkers) {
        writers[checker] = writer_for(author, checker);
        write(author, &writers[checker], index);
    }
    bool is_added = add_case(author, index, place, writers);
    FOR_EACH_IN_SET (checker, author->family->checkers)
        pattern_writer_release(&writers[checker]);
    return is_added;
}

/* Portions */

/* The line before which the portion's first check stands. */
static size_t first_check_line(const struct author *author)
{
    const struct portion *portion = author->portion;
    size_t line = portion->first_line;
    while (line < portion->line_limit &&
           !(author->is_kept[line] &&
             family_prefix_of(author->family, &author->plan->cases.lines.items[line])))
        line++;
    for (size_t i = 0; i < author->waiting.lines.count; i++)
        if (author->waiting.lines.items[i].place < place_before(line))
            line = author->waiting.lines.items[i].place / 2;
    return line;
}

/* Two checks cannot match one line, so a checker gets an alias under one prefix alone. */
static void add_alias_checks(struct author *author, struct alias_checks *checks)
{
    const struct cases *cases = &author->plan->cases;
    size_t first = first_check_line(author);
    struct text indentation =
        first < cases->lines.count ? line_indentation(cases->lines.items[first].text) : TEXT("");
    alias_checks_finish(checks, first);
    for (size_t i = 0; i < checks->in_order.count; i++) {
        struct alias_check *check = checks->in_order.items[i];
        uint64_t served = 0;
        FOR_EACH_IN_SET (prefix, check->pattern.start ? check->prefixes : 0) {
            if (author->family->prefixes.items[prefix].checkers & served)
                continue;
            served |= author->family->prefixes.items[prefix].checkers;
            struct text text = format_check(author, prefix, indentation,
                                            (struct pattern){CHECK_DAG, 0, check->pattern});
            draft_add(author->draft,
                      (struct draft_line){text, NO_LINE, author->portion->range.first + 1,
                                          .place = place_before(check->line)});
        }
    }
}

static void find_mentions(struct author *author)
{
    for (size_t i = author->portion->first_line; i < author->portion->line_limit; i++) {
        const struct test_line *line = &author->plan->cases.lines.items[i];
        struct text rest = line->pattern;
        if (author->is_kept[i] && family_prefix_of(author->family, line))
            for (struct text name; (name = name_take(&rest)).start;)
                intern(author->plan->context, &author->mentioned, name);
    }
}

static void add_preamble(struct author *author)
{
    struct portion *portion = author->portion;
    if (portion->preamble != FATE_WRITTEN || portion->approach >= APPROACH_WHOLE)
        return;
    size_t line = portion->preamble_line;
    struct text indentation = line_indentation(author->plan->cases.lines.items[line].text);
    if (!write_and_add(author, portion->range.first,
                       (struct check_place){line, line, indentation, indentation}, write_preamble))
        portion->preamble = FATE_WITHDRAWN;
}

/* False if some case's checks cannot be written. */
static bool write_portion(struct author *author)
{
    const struct portion *portion = author->portion;
    struct family *family = author->family;
    struct alias_checks aliases =
        alias_checks_begin(author->plan, family, portion, author->is_kept);
    bool is_complete = true;
    find_mentions(author);
    FOR_EACH_IN_SET (checker, family->checkers) {
        struct pattern_writer writer = writer_for(author, checker);
        sort_sections(author, &writer);
        alias_checks_add(&aliases, &writer, portion->approach);
    }
    add_preamble(author);
    for (size_t i = portion->range.first; i < portion->range.limit; i++) {
        if (fate_is_new(family->fates[i]) &&
            !write_and_add(author, i, author->places[i], write_case)) {
            family->fates[i] = FATE_DISAGREED;
            is_complete = false;
        }
    }
    add_alias_checks(author, &aliases);
    for (size_t i = 0; i < author->waiting.lines.count; i++)
        draft_add(author->draft, author->waiting.lines.items[i]);
    author->waiting.lines.count = 0;
    interner_release(author->plan->context, &author->mentioned);
    return is_complete;
}

static bool write_family(struct author author)
{
    const struct cases *cases = &author.plan->cases;
    const struct family *family = author.family;
    bool is_complete = true;
    author.places = find_check_places(author.plan, family);
    for (size_t i = 0; i < cases->lines.count; i++)
        author.used_prefixes |=
            author.is_kept[i] ? family_prefix_of(family, &cases->lines.items[i]) : 0;
    for (size_t i = 0; i < cases->items.count; i++)
        author.last_case = fate_is_new(family->fates[i]) && !cases->items.items[i].is_script
                               ? i
                               : author.last_case;
    for (size_t i = 0; i < family->portions.count; i++) {
        author.portion = &family->portions.items[i];
        if (author.portion->readings[set_first(family->checkers)].printout)
            is_complete &= write_portion(&author);
    }
    map_release(cases->context, &author.sections);
    VECTOR_RELEASE(cases->context, &author.waiting.lines);
    return is_complete;
}

/* The old lines */

static void drop_old_checks(const struct cases *cases, const struct family *family, bool *is_kept)
{
    for (size_t n = 0; n < family->portions.count; n++) {
        const struct portion *portion = &family->portions.items[n];
        for (size_t i = portion->first_line; i < portion->line_limit; i++) {
            size_t owner = cases->roles[i].owner;
            if (family_prefix_of(family, &cases->lines.items[i]))
                is_kept[i] = owner == NO_CASE
                                 ? !family->is_dropped[i] && portion->approach < APPROACH_WHOLE
                                 : !fate_is_new(family->fates[owner]);
        }
    }
}

static bool is_spacer(const struct test_line *line)
{
    return line_is_blank(line) || (!line->has_code && text_is(line->comment, "//"));
}

/* Empty lines and empty comments go with the checks on both sides of them. */
static void drop_spacers(const struct cases *cases, bool *is_kept)
{
    const struct test_line *lines = cases->lines.items;
    for (size_t first = 1, limit; first < cases->lines.count; first = limit + 1) {
        for (limit = first; limit < cases->lines.count && is_spacer(&lines[limit]);)
            limit++;
        if (limit < cases->lines.count && !is_kept[first - 1] && !is_kept[limit] &&
            !lines[first - 1].has_code && !lines[limit].has_code &&
            cases->roles[first - 1].owner == cases->roles[limit].owner)
            memset(is_kept + first, false, limit - first);
    }
}

struct draft draft_new_checks(struct plan *plan)
{
    const struct cases *cases = &plan->cases;
    struct draft draft = {cases, .newline = plan->newline};
    bool *is_kept = arena_array(plan->context, cases->lines.count, sizeof *is_kept);
    for (bool is_complete = false; !is_complete;) {
        memset(is_kept, true, cases->lines.count);
        for (size_t i = 0; i < plan->families.count; i++)
            drop_old_checks(cases, &plan->families.items[i], is_kept);
        drop_orphaned_checks(cases, is_kept, false);
        is_complete = true;
        draft.lines.count = 0;
        for (size_t i = 0; i < plan->families.count; i++)
            is_complete &= write_family((struct author){
                plan, &draft, is_kept, &plan->families.items[i], .waiting.cases = cases});
    }
    drop_spacers(cases, is_kept);
    for (size_t i = 0; i < cases->lines.count; i++)
        draft_add_old(&draft, i, is_kept[i]);
    return draft;
}
