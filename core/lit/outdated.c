#include "core/lit/outdated.h"

/* Removes the next byte that is no blank from `code`, and with an '@' the name after it. */
static char take_byte(struct text *code, const char *start)
{
    *code = text_trim(*code);
    if (!code->length)
        return 0;
    const char *at = code->start + 1;
    char byte = at[-1];
    if (byte == '@' && at < text_end(*code) && *at == '"')
        at++;
    if (at[-1] == '"' &&
        (byte == '@' || text_ends_with(text_between(start, at), TEXT("sym_name = \"")))) {
        const char *quote = memchr(at, '"', (size_t)(text_end(*code) - at));
        at = quote ? quote + 1 : at;
    } else if (byte == '@') {
        while (at < text_end(*code) && is_name_byte(*at))
            at++;
    }
    *code = text_between(at, text_end(*code));
    return byte;
}

static bool is_same_code(const struct cases *cases, const struct test_line *old, struct text text)
{
    if (text_equal(old->text, text))
        return true;
    struct test_line line = line_read(cases->context, cases->test, text);
    struct text before = line_code(old);
    struct text after = line_code(&line);
    while (before.length || after.length)
        if (take_byte(&before, old->text.start) != take_byte(&after, text.start))
            return false;
    return true;
}

static bool has_code(struct text line)
{
    line = text_trim(line);
    return line.length && !text_starts_with(line, TEXT("//"));
}

/* Which old lines count, and which printed ones. */
struct comparison {
    const struct edited_chunk *chunk;
    size_t old, old_limit;
    size_t printed, printed_limit;
    size_t entry;
    bool skips_aliases;
};

static bool skips_old(const struct comparison *comparison)
{
    const struct cases *cases = &comparison->chunk->cases;
    size_t holder = cases->roles[comparison->old].holder;
    return !cases->lines.items[comparison->old].has_code ||
           (holder == NO_CASE ? comparison->skips_aliases
                              : comparison->entry == NO_ENTRY && !comparison->chunk->ops[holder]);
}

static bool skips_printed(const struct comparison *comparison)
{
    const struct traced_line *line = &comparison->chunk->trace.lines.items[comparison->printed];
    return line->entry != comparison->entry || !has_code(line->line.text) ||
           (comparison->skips_aliases && line->holder == NO_CASE);
}

static size_t compare_code(struct comparison at)
{
    const struct cases *cases = &at.chunk->cases;
    for (;; at.old++, at.printed++) {
        while (at.old < at.old_limit && skips_old(&at))
            at.old++;
        while (at.printed < at.printed_limit && skips_printed(&at))
            at.printed++;
        if (at.old == at.old_limit)
            return at.printed == at.printed_limit ? NO_LINE : at.old - 1;
        if (at.printed == at.printed_limit ||
            !is_same_code(cases, &cases->lines.items[at.old],
                          at.chunk->trace.lines.items[at.printed].line.text))
            return at.old;
    }
}

size_t find_changed_code(const struct edited_chunk *chunk, bool is_new_file)
{
    const struct trace *trace = &chunk->trace;
    const struct test_case *items = chunk->cases.items.items;
    size_t line = compare_code((struct comparison){chunk, 0, chunk->cases.lines.count, 0,
                                                   trace->lines.count, NO_ENTRY, is_new_file});
    for (size_t i = 0; line == NO_LINE && i < trace->newcomers.count; i++) {
        const struct newcomer *newcomer = &trace->newcomers.items[i];
        line = newcomer->source == NO_CASE
                   ? items[newcomer->neighbour].first_line
                   : compare_code((struct comparison){chunk, items[newcomer->source].first_line,
                                                      items[newcomer->source].last_line + 1,
                                                      newcomer->first_line, newcomer->line_limit, i,
                                                      false});
    }
    return line;
}

const char *find_open_negation(struct context *context, const struct lit_test *test)
{
    size_t count = test->prefixes.entries.count;
    const char **open = arena_array(context, count, sizeof *open); /* by prefix */
    for (struct text rest = test->text; count > 1 && rest.length;) {
        struct test_line line = line_read(context, test, line_take(&rest));
        const struct interned *prefix = line.kind == COMMENT_CHECK
                                            ? interner_find(context, &test->prefixes, line.prefix)
                                            : NULL;
        if (!prefix)
            continue;
        const char **last = &open[prefix - test->prefixes.entries.items];
        if (*last && line.check == CHECK_LABEL)
            return *last;
        *last = line.check == CHECK_NOT ? line.comment.start : NULL;
    }
    for (size_t i = 0; i < count; i++)
        if (open[i])
            return open[i];
    return NULL;
}
