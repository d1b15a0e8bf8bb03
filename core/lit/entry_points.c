#include "core/lit/entry_points.h"

/* `key` is what stands before an option's value, such as `--entry-point` or `top-module-name`. */
static bool names_symbol(struct text key)
{
    static const char *const endings[] = {
        "e",      "entry",  "entry-point", "entry_point", "function", "func", "symbol", "sym",
        "kernel", "callee", "top",         "module",      "exclude",  "c1",   "c2"};
    key.length -= text_ends_with(key, TEXT("s"));
    if (key.length > 5 && text_ends_with(key, TEXT("name")))
        key.length -= 5;
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        struct text ending = text_from(endings[i]);
        if (text_ends_with(key, ending) &&
            (key.length == ending.length ||
             text_has(TEXT("-_"), *(text_end(key) - ending.length - 1))))
            return true;
    }
    return false;
}

static const char *skip_back(const char *start, const char *at, struct text marks, bool skips_names)
{
    while (at > start && (text_has(marks, at[-1]) || (skips_names && is_name_byte(at[-1]))))
        at--;
    return at;
}

/* As in `-e main`, `--function="main"`, `exclude=f,@main` and `%{entry} = main`. */
static bool is_symbol_option(const struct run_line *line, struct text word)
{
    const char *start = line->command.start;
    if (word.start == start || !text_has(TEXT(" \t=,@'\""), word.start[-1]) ||
        (text_end(word) < text_end(line->command) && text_has(TEXT("-=(/"), *text_end(word))))
        return false;
    const char *values = skip_back(start, word.start, TEXT(",@'\""), true);
    struct text gap = text_between(skip_back(start, values, TEXT(" \t=}"), false), values);
    struct text key = text_between(skip_back(start, gap.start, TEXT("-"), true), gap.start);
    return key.length && (text_has(gap, '=') || *key.start == '-') && names_symbol(key);
}

/* Null unless the edit has renamed the outermost symbol of that name, which is the one that a
 * command means. */
static const struct op *renamed_entry(const struct respeller *respeller, struct text name)
{
    const struct cases *cases = respeller->cases;
    const struct op *symbol = interner_data(cases->context, &respeller->renamed, name);
    const struct test_case *outermost = NULL;
    for (size_t i = 0; symbol && i < cases->items.count; i++) {
        const struct test_case *item = &cases->items.items[i];
        if (item->name.start && text_equal(item->name, name) && !item->is_module &&
            (!outermost || (outermost->parent != NO_CASE &&
                            (item->parent == NO_CASE || item->parent < outermost->parent))))
            outermost = item;
    }
    return outermost ? map_get(&respeller->renamed_at, outermost->op->start) : symbol;
}

typedef VECTOR(struct run_line) command_vector;

/* The RUN lines, and the lines that define substitutions for them. */
static command_vector find_commands(struct context *context, const struct lit_test *test)
{
    command_vector commands = {0};
    for (size_t i = 0; i < test->run_lines.count; i++)
        VECTOR_PUSH(context, &commands, test->run_lines.items[i]);
    for (size_t i = 0; i < test->substitutions.count; i++) {
        struct text line = test->substitutions.items[i];
        VECTOR_PUSH(context, &commands, (struct run_line){.text = line, .command = line});
    }
    return commands;
}

/* Whether another chunk has the name, and so needs the RUN line as it is. */
static bool is_in_other_chunk(const struct cases *cases, struct text chunk, struct text name)
{
    struct text rest = cases->test->text;
    for (struct text word; cases->test->marker && (word = name_take(&rest)).start;)
        if (text_equal(word, name) && !text_holds_place(chunk, word.start) &&
            word.start > cases->test->text.start && text_has(TEXT("@\""), word.start[-1]))
            return true;
    return false;
}

static bool is_safe_in_shell(struct text name)
{
    for (size_t i = 0; i < name.length; i++)
        if (!is_name_byte(name.start[i]) || name.start[i] == '$')
            return false;
    return name.length;
}

static void check_option(const struct respeller *respeller, const struct run_line *line,
                         struct text word, const struct op *symbol)
{
    struct text chunk = op_text(respeller->parsed->root);
    const char *why = !is_safe_in_shell(op_symbol(respeller->document, symbol))
                          ? "the new name is no plain word"
                      : !text_holds_place(chunk, run_line_place(line, word.start)) ||
                              is_in_other_chunk(respeller->cases, chunk, word)
                          ? "it serves other chunks too"
                          : NULL;
    if (why)
        fail_at(respeller->cases->context, symbol->start,
                "a RUN line names '%.*s' in an option, and cannot follow because %s; change that "
                "line first",
                TEXT_SHOWN(word), why);
}

/* A dash ends a word, so `mlir-runner-22` has the word `runner`. */
static bool has_word(const command_vector *commands, const char *wanted)
{
    for (size_t i = 0; i < commands->count; i++) {
        struct text rest = commands->items[i].command;
        for (struct text word; (word = name_take(&rest)).start;)
            if (text_is(word, wanted))
                return true;
    }
    return false;
}

/* Some programs look for a symbol of a fixed name unless an option gives another. */
static void check_default_entries(const struct respeller *respeller, const command_vector *commands)
{
    static const struct {
        const char *program, *option, *name;
    } defaults[] = {
        {"runner", "e", "main"},
        {"lli", "entry", "main"},
        {"interpreter", "entry", "__transform_main"},
    };
    for (size_t i = 0; i < COUNT_OF(defaults); i++) {
        const struct op *symbol = renamed_entry(respeller, text_from(defaults[i].name));
        if (symbol && has_word(commands, defaults[i].program) &&
            !has_word(commands, defaults[i].option))
            fail_at(
                respeller->cases->context, symbol->start,
                "a RUN line starts at '@%s' without naming it; name it in an option there first",
                defaults[i].name);
    }
}

/* Returns whether the word is the value of an option that follows. */
static bool check_word(const struct respeller *respeller, const struct run_line *line,
                       struct text word, const struct op *symbol)
{
    if (is_symbol_option(line, word)) {
        check_option(respeller, line, word, symbol);
        return true;
    }
    if (word.start > line->command.start && !text_has(TEXT("-%{"), word.start[-1]) &&
        !text_has(TEXT("-("), *text_end(word)))
        warn_at(respeller->cases->context, symbol->start,
                "a RUN line has the old name '%.*s', and is left as it is", TEXT_SHOWN(word));
    return false;
}

struct map find_entry_points(const struct respeller *respeller)
{
    struct context *context = respeller->cases->context;
    struct map entry_points = {0};
    if (!respeller->renamed.entries.count)
        return entry_points;
    command_vector commands = find_commands(context, respeller->cases->test);
    check_default_entries(respeller, &commands);
    for (size_t i = 0; i < commands.count; i++) {
        const struct run_line *line = &commands.items[i];
        struct text rest = line->command;
        for (struct text word; (word = name_take(&rest)).start;) {
            const struct op *symbol = renamed_entry(respeller, word);
            if (symbol && check_word(respeller, line, word, symbol))
                map_put(context, &entry_points, run_line_place(line, word.start), (void *)symbol);
        }
    }
    VECTOR_RELEASE(context, &commands);
    return entry_points;
}

struct text respell_entry_points(const struct respeller *respeller, const struct map *entry_points,
                                 struct text text)
{
    struct buffer out = {.context = respeller->cases->context};
    const char *copied = text.start;
    struct text rest = text;
    for (struct text word; map_count(entry_points) && (word = name_take(&rest)).start;) {
        const struct op *symbol = map_get(entry_points, word.start);
        if (!symbol)
            continue;
        buffer_append(&out, text_between(copied, word.start));
        buffer_append(&out, op_symbol(respeller->document, symbol));
        copied = text_end(word);
    }
    if (copied == text.start)
        return text;
    buffer_append(&out, text_between(copied, text_end(text)));
    return buffer_finish(&out);
}
