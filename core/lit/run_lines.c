#include "core/lit/run_lines.h"

#include "core/dialect/comments.h"

#define KEYWORD TEXT("RUN:")

/* Removes all through the next RUN line from `rest`, and returns that line; no text at the end. */
static struct text take_run_line(struct text *rest)
{
    for (const char *found; (found = text_find(*rest, KEYWORD));) {
        const char *newline = text_find_last(text_between(rest->start, found), '\n');
        const char *start = newline ? newline + 1 : rest->start;
        *rest = text_between(found, text_end(*rest));
        text_take_line(rest);
        if (text_starts_with(text_trim(text_between(start, found)), TEXT("//")))
            return text_between(start, rest->start);
    }
    return NO_TEXT;
}

bool lit_is_test(struct text text)
{
    text.length = text.length < RUN_SEARCH_LIMIT ? text.length : RUN_SEARCH_LIMIT;
    return take_run_line(&text).start != NULL;
}

bool has_lone_carriage_return(struct text text)
{
    for (const char *at; (at = memchr(text.start, '\r', text.length));) {
        text = text_between(at + 1, text_end(text));
        if (text.length && *text.start != '\n' && *text.start != '\r')
            return true;
    }
    return false;
}

/* What follows the dashes and the name of the option; no text if the word is another. */
static struct text after_option(struct text word, const char *name)
{
    if (!text_starts_with(word, TEXT("-")))
        return NO_TEXT;
    word = text_after(word, text_starts_with(word, TEXT("--")) ? 2 : 1);
    if (!text_starts_with(word, text_from(name)))
        return NO_TEXT;
    word = text_after(word, strlen(name));
    return !word.length || *word.start == '=' ? word : NO_TEXT;
}

static bool is_switch(struct text word, const char *name)
{
    struct text rest = after_option(word, name);
    return rest.start && !text_is(rest, "=false") && !text_is(rest, "=0");
}

struct text run_line_take_option(const struct run_line *line, size_t *index, const char *name)
{
    struct text rest = after_option(line->words.items[*index].value, name);
    if (rest.length)
        return text_after(rest, 1);
    if (!rest.start || *index + 1 == line->words.count || line->words.items[*index + 1].is_operator)
        return NO_TEXT;
    return line->words.items[++*index].value;
}

static bool starts_command(const struct run_line *line, size_t index)
{
    for (; index && !line->words.items[index - 1].is_operator; index--) {
        struct text word = line->words.items[index - 1].value;
        bool is_assignment = text_has(word, '=') && *word.start != '-';
        if (!is_assignment && !text_is(word, "not") && !text_is(word, "--crash") &&
            !text_is(word, "env"))
            return false;
    }
    return true;
}

bool run_line_names_compiler(const struct run_line *line, size_t word)
{
    struct text name = line->words.items[word].value;
    return text_ends_with(name, TEXT("-opt")) && *name.start != '-' && !text_has(name, '=') &&
           starts_command(line, word);
}

/* Debian calls it FileCheck-22, and the one that is written in Python is filecheck. */
static bool names_file_check(struct text program)
{
    const char *slash = text_find_last(program, '/');
    program = slash ? text_between(slash + 1, text_end(program)) : program;
    return text_find(program, TEXT("FileCheck")) || text_is(program, "filecheck");
}

bool checker_has_prefix(const struct checker *checker, struct text prefix)
{
    for (size_t i = 0; i < checker->prefixes.count; i++)
        if (text_equal(checker->prefixes.items[i], prefix))
            return true;
    return false;
}

struct text take_prefix(struct text *list)
{
    while (list->length && *list->start == ',')
        *list = text_after(*list, 1);
    if (!list->length)
        return NO_TEXT;
    const char *comma = memchr(list->start, ',', list->length);
    struct text prefix = comma ? text_between(list->start, comma) : *list;
    *list = text_after(*list, prefix.length);
    return prefix;
}

static void add_prefixes(struct context *context, struct checker *checker, struct text list)
{
    for (struct text prefix; (prefix = take_prefix(&list)).start;)
        VECTOR_PUSH(context, &checker->prefixes, prefix);
}

static void read_checker(struct context *context, struct lit_test *test, struct checker checker)
{
    const struct run_line *line = &test->run_lines.items[checker.run_line];
    bool checks_test = false;
    for (size_t i = checker.first_word + 1; i < checker.word_limit; i++) {
        struct text word = line->words.items[i].value;
        checks_test |= text_is(word, "%s");
        checker.matches_full_lines |= is_switch(word, "match-full-lines");
        checker.is_strict_about_blanks |= is_switch(word, "strict-whitespace");
        checker.allows_unused_prefixes |= is_switch(word, "allow-unused-prefixes");
        add_prefixes(context, &checker, run_line_take_option(line, &i, "check-prefix"));
        add_prefixes(context, &checker, run_line_take_option(line, &i, "check-prefixes"));
    }
    if (!checks_test)
        return;
    if (!checker.prefixes.count)
        add_prefixes(context, &checker, TEXT("CHECK"));
    for (size_t i = 0; i < checker.prefixes.count; i++)
        intern(context, &test->prefixes, checker.prefixes.items[i]);
    VECTOR_PUSH(context, &test->checkers, checker);
}

/* True for a compiler. */
static bool read_command(struct lit_test *test, size_t first, size_t limit)
{
    const struct run_line *line = &VECTOR_LAST(&test->run_lines);
    bool is_compiler = false;
    bool reads_test = false;
    bool splits = false;
    bool prints_errors = text_is(line->words.items[first].value, "not");
    for (size_t i = first; i < limit; i++) {
        struct text word = line->words.items[i].value;
        struct text marker = after_option(word, "split-input-file");
        is_compiler |= i < first + 4 && run_line_names_compiler(line, i);
        reads_test |= text_is(word, "%s");
        splits |= marker.start != NULL;
        prints_errors |= is_switch(word, "parsing-diagnostics");
        test->keeps_key_order |= text_is(word, "xdsl-opt") || text_starts_with(word, TEXT("XDSL_"));
        if (marker.start && !test->marker)
            test->marker = marker.length > 1 ? marker.start + 1 : SPLIT_MARKER;
    }
    test->is_also_read_whole |= is_compiler && reads_test && !splits;
    test->checks_errors |= is_compiler && reads_test && prints_errors;
    test->holds_files |= reads_test && text_is(line->words.items[first].value, "split-file");
    return is_compiler;
}

static void add_run_line(struct context *context, struct lit_test *test, struct text text,
                         struct text command)
{
    shell_word_vector words = shell_split(context, command);
    VECTOR_PUSH(context, &test->run_lines, (struct run_line){text, command, words});
    bool follows_compiler = false;
    for (size_t first = 0, i = 0; i <= words.count; i++) {
        if (i < words.count && !words.items[i].is_operator)
            continue;
        if (first < i && names_file_check(words.items[first].value))
            read_checker(context, test,
                         (struct checker){test->run_lines.count - 1, first, i,
                                          .reads_compiler = follows_compiler});
        else if (first < i)
            follows_compiler = read_command(test, first, i);
        first = i + 1;
    }
}

static void find_substitutions(struct context *context, struct lit_test *test)
{
    struct text rest = test->text;
    for (const char *at; (at = text_find(rest, TEXT("DEFINE:")));) {
        rest = text_between(at, text_end(rest));
        VECTOR_PUSH(context, &test->substitutions, text_take_line(&rest));
    }
}

struct lit_test *lit_read_test(struct context *context, struct text text)
{
    struct lit_test *test = ARENA_NEW(context, struct lit_test);
    struct buffer command = {.context = context};
    const char *start = NULL;
    test->text = text;
    for (struct text line; (line = take_run_line(&text)).start;) {
        struct text part =
            text_trim(text_between(text_find(line, KEYWORD) + KEYWORD.length, text_end(line)));
        bool goes_on = text_ends_with(part, TEXT("\\"));
        start = start ? start : line.start;
        size_t skipped = (size_t)(part.start - start) - command.length;
        memset(buffer_extend(&command, skipped), ' ', skipped);
        buffer_append(&command, (struct text){part.start, part.length - goes_on});
        if (goes_on)
            continue;
        add_run_line(context, test, text_between(start, text_end(line)), buffer_finish(&command));
        start = NULL;
    }
    buffer_release(&command);
    find_substitutions(context, test);
    return test;
}
