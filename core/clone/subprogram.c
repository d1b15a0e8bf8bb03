#include "core/clone/subprogram.h"

#include "core/dialect/debug_info.h"

struct renewal {
    struct substitution substitution;
    struct substitution *other;
    struct subprogram old;
    struct text ids[2];
};

static struct text renew(struct substitution *substitution, struct substitution_site *site,
                         struct text *text)
{
    const struct renewal *renewal = (const struct renewal *)substitution;
    for (size_t i = 0; i < COUNT_OF(renewal->ids); i++) {
        if (renewal->old.ids[i].start && text_starts_with(*text, renewal->old.ids[i])) {
            text->length = renewal->old.ids[i].length;
            return renewal->ids[i];
        }
    }
    return renewal->other ? renewal->other->replace(renewal->other, site, text) : NO_TEXT;
}

struct substitution *subprogram_renewal(struct document *document, const struct op *function,
                                        size_t *next_distinct, struct substitution *other)
{
    struct subprogram old;
    if (!op_subprogram(document, function, &old))
        return other;
    if (!*next_distinct)
        *next_distinct = first_free_distinct(document);
    struct renewal *renewal = ARENA_NEW(document->context, struct renewal);
    *renewal =
        (struct renewal){{renew, .first_place = other ? NULL : old.first_place}, other, .old = old};
    for (size_t i = 0; i < COUNT_OF(old.ids); i++)
        if (old.ids[i].start)
            renewal->ids[i] = arena_format(document->context, "distinct[%zu]", (*next_distinct)++);
    return &renewal->substitution;
}
