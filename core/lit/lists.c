#include "core/lit/lists.h"

#include "core/lit/lines.h"

/* The chunk that has all the directives, which are checks; no text if there is none such. */
static struct text find_list(const struct context *context, const struct lit_test *test)
{
    const char *start = test->text.start;
    const char *end = NULL;
    bool has_checks = false;
    for (struct text rest = test->text; rest.length;) {
        struct test_line line = line_read(context, test, line_take(&rest));
        if (line.kind == COMMENT_EXPECTATION || (line.kind == COMMENT_CHECK && end))
            return NO_TEXT;
        has_checks |= line.kind == COMMENT_CHECK;
        if (text_is(text_trim(line.text), test->marker) && !end)
            *(has_checks ? &end : &start) = line.text.start;
    }
    return has_checks ? text_between(start, end ? end : text_end(test->text)) : NO_TEXT;
}

/* Removes all through the next `@name`, and returns the name; no text at the end. */
static struct text take_symbol(struct text *rest)
{
    const char *sigil = memchr(rest->start, '@', rest->length);
    *rest = text_between(sigil ? sigil : text_end(*rest), text_end(*rest));
    return name_take(rest);
}

bool has_list_for_all_chunks(struct context *context, const struct lit_test *test)
{
    struct text list = find_list(context, test);
    if (!list.start || list.length == test->text.length)
        return false;
    struct interner symbols[2] = {0}; /* of the other chunks, and of the list's */
    for (struct text rest = test->text; rest.length;) {
        struct test_line line = line_read(context, test, line_take(&rest));
        for (struct text code = line_code(&line), name; (name = take_symbol(&code)).start;)
            intern(context, &symbols[text_holds_place(list, name.start)], name);
    }
    bool is_found = false;
    while (list.length && !is_found) {
        struct test_line line = line_read(context, test, line_take(&list));
        struct text name = line.check == CHECK_LABEL ? take_symbol(&line.pattern) : NO_TEXT;
        is_found = name.start && interner_find(context, &symbols[0], name) &&
                   !interner_find(context, &symbols[1], name);
    }
    interner_release(context, &symbols[0]);
    interner_release(context, &symbols[1]);
    return is_found;
}
