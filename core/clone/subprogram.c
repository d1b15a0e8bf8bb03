#include "core/clone/subprogram.h"

#include "core/dialect/debug_info.h"

struct renewal {
    struct substitution substitution;
    struct substitution *other;
    struct subprogram old;
    struct text ids[2];
};

static struct text renew(struct substitution *substitution, struct text *text)
{
    const struct renewal *renewal = (const struct renewal *)substitution;
    for (size_t i = 0; i < COUNT_OF(renewal->ids); i++) {
        if (renewal->old.ids[i].start && text_starts_with(*text, renewal->old.ids[i])) {
            text->length = renewal->old.ids[i].length;
            return renewal->ids[i];
        }
    }
    if (!renewal->other)
        return NO_TEXT;
    renewal->other->op = substitution->op;
    return renewal->other->replace(renewal->other, text);
}

static size_t first_free_distinct(const struct document *document)
{
    const struct text opening = TEXT("distinct[");
    const char *end = document->root->end;
    size_t next = 1;
    for (const char *at = document->root->start;
         (at = text_find(text_between(at, end), opening));) {
        at = bytes_skip(at + opening.length, BYTE_BLANK);
        size_t number;
        if (text_to_size(text_between(at, bytes_skip(at, BYTE_IDENTIFIER)), &number) &&
            number >= next)
            next = number + 1;
    }
    return next;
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
