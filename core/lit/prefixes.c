#include "core/lit/prefixes.h"

static uint64_t checkers_with(const struct lit_test *test, struct text prefix)
{
    uint64_t checkers = 0;
    for (size_t i = 0; i < test->checkers.count; i++)
        checkers |= checker_has_prefix(&test->checkers.items[i], prefix) ? set_of(i) : 0;
    return checkers;
}

static struct family family_of(struct context *context, const struct lit_test *test, size_t checker)
{
    struct family family = {.checkers = set_of(checker)};
    struct prefix prefixes[MAX_CHECKERS];
    size_t count = test->prefixes.entries.count;
    for (size_t i = 0; i < count; i++) {
        struct text text = test->prefixes.entries.items[i].text;
        prefixes[i] = (struct prefix){text, checkers_with(test, text)};
    }
    for (size_t round = 0; round < count; round++)
        for (size_t i = 0; i < count; i++)
            family.checkers |= prefixes[i].checkers & family.checkers ? prefixes[i].checkers : 0;
    for (int sharing = MAX_CHECKERS; sharing; sharing--)
        for (size_t i = 0; i < count; i++)
            if (__builtin_popcountll(prefixes[i].checkers & family.checkers) == sharing)
                VECTOR_PUSH(context, &family.prefixes, prefixes[i]);
    return family;
}

void find_families(struct plan *plan)
{
    const struct lit_test *test = plan->cases.test;
    uint64_t placed = 0;
    if (test->checkers.count > MAX_CHECKERS || test->prefixes.entries.count > MAX_CHECKERS)
        fail_at(plan->context, test->run_lines.items->text.start,
                "the test has more than %d calls of FileCheck or prefixes", MAX_CHECKERS);
    for (size_t i = 0; i < test->checkers.count; i++) {
        if (placed & set_of(i))
            continue;
        VECTOR_PUSH(plan->context, &plan->families, family_of(plan->context, test, i));
        placed |= VECTOR_LAST(&plan->families).checkers;
    }
}

static bool patterns_agree(const pattern_vector *a, const pattern_vector *b, size_t first,
                           size_t limit)
{
    for (size_t i = first; i < limit && (i < a->count || i < b->count); i++)
        if (i >= a->count || i >= b->count || a->items[i].kind != b->items[i].kind ||
            !text_equal(a->items[i].text, b->items[i].text))
            return false;
    return true;
}

uint64_t choose_prefixes(const struct family *family, const struct pattern_writer *writers,
                         size_t first, size_t limit, bool prefers_own)
{
    uint64_t chosen = 0;
    uint64_t served = 0;
    for (size_t i = 0; i < family->prefixes.count; i++) {
        size_t prefix = prefers_own ? family->prefixes.count - 1 - i : i;
        uint64_t checkers = family->prefixes.items[prefix].checkers;
        bool fits = !(checkers & served);
        FOR_EACH_IN_SET (checker, checkers)
            fits = fits && patterns_agree(&writers[set_first(checkers)].patterns,
                                          &writers[checker].patterns, first, limit);
        chosen |= fits ? set_of(prefix) : 0;
        served |= fits ? checkers : 0;
    }
    return served == family->checkers ? chosen : 0;
}
