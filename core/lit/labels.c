#include "core/lit/labels.h"

struct search {
    struct cases *cases;
    struct document *document;
    struct case_span span;
    size_t latest_named;   /* or NO_CASE */
    struct interner names; /* each with a vector of the cases that have it */
    struct interner label_prefixes;
    struct map label_counts; /* by case, and the number of one of those */
};

static struct test_case *case_at(const struct search *search, size_t index)
{
    return &search->cases->items.items[index];
}

static const struct test_line *line_in(const struct search *search, size_t index)
{
    return &search->cases->lines.items[index];
}

static void index_names(struct search *search)
{
    struct context *context = search->cases->context;
    for (size_t i = search->span.first_case; i < search->cases->items.count; i++) {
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
    return search->span.has_checks_before ? next : previous;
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

/* `firrtl.circuit "Top"` is no symbol, and holds one of that name. */
static size_t module_or_member(const struct search *search, size_t member, size_t line)
{
    size_t parent = case_at(search, member)->parent;
    const struct test_case *module = parent == NO_CASE ? NULL : case_at(search, parent);
    if (!module || module->name.start)
        return member;
    struct text pattern = line_in(search, line)->pattern;
    struct text head = line_code(line_in(search, module->first_line));
    const char *quote = memchr(head.start, '"', head.length);
    bool is_named =
        quote && text_equal(name_take(&(struct text){quote, (size_t)(text_end(head) - quote)}),
                            case_at(search, member)->name);
    return is_named && (text_has(pattern, '"') || line < module->first_line) ? parent : member;
}

/* The generic form has the name in an attribute. One after the regions starts no case. */
static struct text generic_name_in(const struct test_line *line)
{
    const char *key = text_find(line->pattern, TEXT("sym_name"));
    if (!key || *line->pattern.start == '}' || line->check == CHECK_NOT ||
        line->check == CHECK_SAME)
        return NO_TEXT;
    struct text rest = text_between(key + strlen("sym_name"), text_end(line->pattern));
    return name_take(&rest);
}

/* A label may give the name bare or in quotes. Any other check must have it after its first `@`, as
 * a definition would; so must a label that stands inside another case. */
static size_t case_named_by(const struct search *search, size_t index, size_t around)
{
    const struct test_line *line = line_in(search, index);
    struct text rest = line->pattern;
    const char *sigil = memchr(rest.start, '@', rest.length);
    bool is_label = line->check == CHECK_LABEL;
    struct text generic = generic_name_in(line);
    size_t found = generic.start ? case_named(search, generic, index) : NO_CASE;
    if (found != NO_CASE && (around == NO_CASE || around == found))
        return found;
    for (struct text word; is_label && !sigil && (word = name_take(&rest)).start;) {
        size_t named = case_named(search, word, index);
        found = named != NO_CASE && (found == NO_CASE || word.start[-1] == '"') ? named : found;
    }
    if (!sigil || line->check == CHECK_NOT || line->check == CHECK_SAME)
        return around == NO_CASE && found != NO_CASE ? module_or_member(search, found, index)
                                                     : NO_CASE;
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
    if (!name.start)
        return named;
    bool is_beside = named == below || named + 1 == below;
    for (size_t i = below + 1;
         text_ends_with(label->pattern, name) && i-- > search->span.first_case && i + 1 >= below;)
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
    for (size_t i = search->span.first_line, below = search->span.first_case;
         i < search->span.line_limit; i++) {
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
        cases->roles[i].owner = search->latest_named = named;
    }
}

static bool has_checks_before(const struct search *search)
{
    size_t first = search->span.first_case;
    while (first + 1 < search->cases->items.count && case_at(search, first)->is_module)
        first++;
    for (size_t i = search->span.first_line; i <= case_at(search, first)->last_line; i++)
        if (line_in(search, i)->kind == COMMENT_CHECK && !check_is_of_alias(line_in(search, i)))
            return true;
    return false;
}

struct case_span find_labels(struct cases *cases, struct document *document, size_t first_case)
{
    struct search search = {cases,
                            document,
                            {line_at(&cases->lines, document->root->start),
                             line_at(&cases->lines, document->root->end - 1) + 1, first_case,
                             false},
                            .latest_named = NO_CASE};
    search.span.has_checks_before = has_checks_before(&search);
    index_names(&search);
    find_names(&search);
    interner_release(cases->context, &search.names);
    interner_release(cases->context, &search.label_prefixes);
    map_release(cases->context, &search.label_counts);
    return search.span;
}
