#include "core/lit/alias_checks.h"

#include "core/lit/variables.h"
#include "core/syntax/bytes.h"

static struct text without_blanks(struct context *context, struct text text)
{
    struct buffer out = {.context = context};
    for (const char *at = text.start; at < text_end(text); at++)
        if (!byte_is(*at, BYTE_BLANK))
            buffer_byte(&out, *at);
    return buffer_finish(&out);
}

static void add_old_check(struct context *context, struct alias_checks *checks,
                          const struct test_line *line, size_t index)
{
    struct text value = line->pattern;
    struct text name = text_take_word(&value);
    struct text rest = name;
    struct check_variable variable = variable_take(&rest);
    text_take_word(&value);
    struct alias_check *check = ARENA_NEW(context, struct alias_check);
    check->line = index;
    check->variable = !variable.is_definition
                          ? name
                          : arena_format(context, "%.*s]]",
                                         (int)(text_end(variable.name) - name.start), name.start);
    intern_entry(context, &checks->by_value, without_blanks(context, value))->data = check;
}

struct alias_checks alias_checks_begin(const struct plan *plan, const struct family *family,
                                       const struct portion *portion, const bool *is_kept)
{
    struct context *context = plan->context;
    struct alias_checks checks = {.last_old_line = NO_LINE};
    for (size_t i = portion->first_line; i < portion->line_limit; i++) {
        const struct test_line *line = &plan->cases.lines.items[i];
        if (!is_kept[i] || !family_prefix_of(family, line))
            continue;
        struct text rest = line->pattern;
        for (struct check_variable variable; (variable = variable_take(&rest)).text.start;)
            if (text_starts_with(variable.name, TEXT("$")))
                intern_entry(context, &checks.variables, text_after(variable.name, 1))->data =
                    ARENA_NEW(context, size_t);
        if (check_is_of_alias(line))
            add_old_check(context, &checks, line, i);
        if (check_is_of_alias(line) || (line->check == CHECK_SAME && checks.last_old_line == i - 1))
            checks.last_old_line = i;
    }
    return checks;
}

static struct alias_check *new_check(struct alias_checks *checks, struct pattern_writer *writer,
                                     const struct printed_alias *alias, struct text value)
{
    struct context *context = writer->context;
    struct alias_check *check = ARENA_NEW(context, struct alias_check);
    const char *name =
        variable_name_like(context, &checks->variables, text_after(alias->name, 1)).start;
    check->variable = arena_format(context, "%c[[$%s]]", *alias->name.start, name);
    check->pattern = arena_format(context, "%c[[$%s:.+]] = %s", *alias->name.start, name,
                                  value.start ? value.start : "");
    for (size_t i = 0; i < writer->needs.count; i++)
        VECTOR_PUSH(context, &check->needs, writer->needs.items[i]);
    return check;
}

void alias_checks_add(struct alias_checks *checks, struct pattern_writer *writer,
                      enum approach approach)
{
    struct context *context = writer->context;
    struct map taken = {0}; /* places in the test make different aliases look alike */
    for (size_t i = 0; i < writer->printout->aliases.count; i++) {
        struct printed_alias *alias = &writer->printout->aliases.items[i];
        writer->needs.count = 0;
        alias->is_captured = false;
        alias->check = NULL;
        if (alias->is_late && approach == APPROACH_WHOLE && !writer->is_selected)
            alias->check = new_check(checks, writer, alias, NO_TEXT);
        if (alias->is_late || !approach_captures_aliases(approach))
            continue;
        struct text value = pattern_for(writer, alias->value);
        struct interned *entry =
            intern_entry(context, &checks->by_value, without_blanks(context, value));
        alias->check = entry->data;
        if (!alias->check || map_get(&taken, alias->check))
            entry->data = alias->check = new_check(checks, writer, alias, value);
        map_add(context, &taken, alias->check);
        if (map_add(context, &checks->listed, alias->check))
            VECTOR_PUSH(context, &checks->in_order, alias->check);
    }
    map_release(context, &taken);
}

void alias_checks_finish(struct alias_checks *checks, size_t first_line)
{
    size_t line = checks->last_old_line == NO_LINE ? first_line : checks->last_old_line + 1;
    for (size_t i = checks->in_order.count; i--;) {
        struct alias_check *check = checks->in_order.items[i];
        line = check->line = check->pattern.start ? line : check->line;
        for (size_t j = 0; j < check->needs.count; j++)
            check->needs.items[j]->prefixes |= check->prefixes;
    }
}
