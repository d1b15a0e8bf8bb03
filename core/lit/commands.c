#include "core/lit/commands.h"

#include "core/syntax/bytes.h"

struct composer {
    struct buffer out;
    const struct lit_test *test;
    const struct run_line *line;
    const struct test_paths *paths;
};

static _Noreturn void fail_unknown(const struct composer *composer, struct text rest)
{
    const char *end = bytes_skip(rest.start + 2, BYTE_WORD);
    const char *brace = rest.start[1] == '{' ? memchr(rest.start, '}', rest.length) : NULL;
    struct text name = text_between(rest.start, brace ? brace + 1 : end);
    fail_at(composer->out.context, run_line_place(composer->line, name.start),
            "cannot run this line: the substitution '%.*s' is unknown; only %%s, %%S, %%p and %%t "
            "are known",
            TEXT_SHOWN(name));
}

/* What the substitution that starts `rest` stands for; no text if its '%' is only itself. */
static struct text substitute(const struct composer *composer, struct text rest)
{
    const struct test_paths *paths = composer->paths;
    char letter = (char)(rest.length > 1 ? rest.start[1] : 0);
    char next = (char)(rest.length > 2 ? rest.start[2] : 0);
    if (letter == '%')
        return TEXT("%");
    if (letter == 't' && (!byte_is(next, BYTE_LETTER) || next == '_'))
        return paths->temporary;
    if (letter == 's' && !byte_is(next, BYTE_WORD))
        return next == '.' || next == '-' ? paths->original : paths->copy;
    if ((letter == 'S' || letter == 'p') && !byte_is(next, BYTE_WORD))
        return text_between(paths->original.start, text_find_last(paths->original, '/'));
    if (byte_is(letter, BYTE_LETTER) || (letter && text_has(TEXT("{(/:"), letter)))
        fail_unknown(composer, rest);
    return NO_TEXT;
}

/* lit's own shell takes a parenthesis in a word for itself, and bash must be told so. */
static void append_word(struct composer *composer, struct shell_word word)
{
    struct buffer *out = &composer->out;
    const char *end = text_end(word.spelling);
    bool runs_command =
        text_find(word.spelling, TEXT("$(")) || text_find(word.spelling, TEXT("<("));
    char quote = 0;
    for (const char *at = word.spelling.start; at < end; at++) {
        struct text value = *at == '%' ? substitute(composer, text_between(at, end)) : NO_TEXT;
        if (value.start) {
            shell_append_literal(out, value, quote);
            at++;
        } else if (*at == '\\' && quote != '\'' && at + 1 < end && at[1] != '%') {
            buffer_append(out, (struct text){at++, 2});
        } else {
            if (!quote && !word.is_operator && !runs_command && (*at == '(' || *at == ')'))
                buffer_byte(out, '\\');
            buffer_byte(out, *at);
            quote = shell_quote_after(quote, *at);
        }
    }
    buffer_byte(out, ' ');
}

static void append_words(struct composer *composer, size_t first, size_t limit)
{
    for (size_t i = first; i < limit; i++) {
        if (composer->paths->compiler && run_line_names_compiler(composer->line, i))
            buffer_append(&composer->out,
                          arena_format(composer->out.context, "%s ", composer->paths->compiler));
        else
            append_word(composer, composer->line->words.items[i]);
    }
}

/* The file that the word at `*index` tells FileCheck to read, with that word's spelling; no text
 * for any other word. It moves the index to the last word of the option or the redirection. */
static struct text take_input(const struct run_line *line, size_t *index, size_t limit)
{
    struct text word = line->words.items[*index].spelling;
    size_t first = *index;
    if (run_line_take_option(line, index, "input-file").start) {
        const char *equals = memchr(word.start, '=', word.length);
        return *index == first && equals ? text_between(equals + 1, text_end(word))
                                         : line->words.items[*index].spelling;
    }
    if (*word.start != '<')
        return NO_TEXT;
    return word.length == 1 && *index + 1 < limit ? line->words.items[++*index].spelling
                                                  : text_after(word, 1);
}

static void append_saving(struct composer *composer, size_t number)
{
    const struct checker *checker = &composer->test->checkers.items[number];
    buffer_string(&composer->out, "cat ");
    for (size_t i = checker->first_word; i < checker->word_limit; i++) {
        struct text input = take_input(composer->line, &i, checker->word_limit);
        if (input.start)
            append_word(composer, (struct shell_word){.spelling = input});
    }
    buffer_string(&composer->out, ">");
    shell_append_literal(&composer->out, composer->paths->printouts, 0);
    buffer_number(&composer->out, number);
    buffer_byte(&composer->out, ' ');
}

/* Each line has a shell of its own, and lit would carry these from one to the next. */
static void append_settings(struct composer *composer)
{
    const shell_word_vector *words = &composer->line->words;
    for (size_t first = 0, i = 0; i <= words->count; i++) {
        if (i < words->count && !words->items[i].is_operator)
            continue;
        if (first < i && (!first || !text_is(words->items[first - 1].value, "(")) &&
            (text_is(words->items[first].value, "cd") ||
             text_is(words->items[first].value, "export"))) {
            append_words(composer, first, i);
            buffer_string(&composer->out, "; ");
        }
        first = i + 1;
    }
}

static struct composer compose_from(struct context *context, const struct lit_test *test,
                                    size_t index, const struct test_paths *paths)
{
    struct composer composer = {{.context = context}, test, test->run_lines.items, paths};
    for (; composer.line < &test->run_lines.items[index]; composer.line++)
        append_settings(&composer);
    return composer;
}

struct text run_line_command(struct context *context, const struct lit_test *test, size_t index,
                             const struct test_paths *paths)
{
    struct composer composer = compose_from(context, test, index, paths);
    size_t word = 0;
    for (size_t i = 0; i < test->checkers.count; i++) {
        if (test->checkers.items[i].run_line != index)
            continue;
        append_words(&composer, word, test->checkers.items[i].first_word);
        append_saving(&composer, i);
        word = test->checkers.items[i].word_limit;
    }
    append_words(&composer, word, composer.line->words.count);
    return buffer_finish(&composer.out);
}

struct text checker_command(struct context *context, const struct lit_test *test, size_t index,
                            const struct test_paths *paths)
{
    const struct checker *checker = &test->checkers.items[index];
    struct composer composer = compose_from(context, test, checker->run_line, paths);
    for (size_t i = checker->first_word; i < checker->word_limit; i++)
        if (!take_input(composer.line, &i, checker->word_limit).start)
            append_words(&composer, i, i + 1);
    return buffer_finish(&composer.out);
}
