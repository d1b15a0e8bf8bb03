#include "core/lit/probes.h"

#include "core/lit/variables.h"

/* A label can hold no variable. A name alone might match a call. */
static struct text label_in(const struct cases *cases, size_t origin)
{
    if (origin == NO_LINE || !cases->roles[origin].names_case)
        return NO_TEXT;
    const struct test_line *line = &cases->lines.items[origin];
    struct text rest = line->pattern;
    const char *variable = variable_take(&rest).text.start;
    struct text label = variable ? text_between(line->pattern.start, variable) : line->pattern;
    return !line->has_code && (line->check == CHECK_PLAIN || line->check == CHECK_NEXT) &&
                   text_has(label, '@') && *label.start != '@'
               ? label
               : NO_TEXT;
}

void draft_add_labels(struct draft *draft)
{
    const struct cases *cases = draft->cases;
    for (size_t i = 0, count = draft->lines.count; i < count; i++) {
        struct draft_line line = draft->lines.items[i];
        struct text label = label_in(cases, line.origin);
        if (!label.start)
            continue;
        const struct test_line *old = &cases->lines.items[line.origin];
        struct text rest = text_after(old->pattern, label.length);
        draft->lines.items[i].text =
            check_with_kind(cases->context, cases->test,
                            text_between(old->text.start, text_end(label)), CHECK_LABEL);
        line.text = arena_format(cases->context, "// %.*s-SAME: %.*s", (int)old->prefix.length,
                                 old->prefix.start, (int)rest.length, rest.start);
        if (rest.length)
            draft_add(draft, line);
    }
}
