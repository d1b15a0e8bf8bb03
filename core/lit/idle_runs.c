#include "core/lit/idle_runs.h"

#include "core/lit/lines.h"

/* Whether some directive of that kind holds `word`, and if it is a check, as its prefix. */
static bool has_directive(const struct context *context, const struct lit_test *test,
                          struct text text, enum comment_kind kind, struct text word)
{
    for (const char *found; (found = text_find(text, word));) {
        const char *newline = text_find_last(text_between(text.start, found), '\n');
        text = newline ? text_between(newline + 1, text_end(text)) : text;
        struct test_line line = line_read(context, test, line_take(&text));
        if (line.kind == kind && (kind != COMMENT_CHECK || text_equal(line.prefix, word)))
            return true;
    }
    return false;
}

struct pruner {
    struct buffer *out;
    const struct lit_test *test; /* as the new text has it */
    struct text old_text;
    const char *copied; /* up to here */
};

static void cut(struct pruner *pruner, const char *start, const char *end)
{
    if (start > pruner->copied)
        buffer_append(pruner->out, text_between(pruner->copied, start));
    pruner->copied = end > pruner->copied ? end : pruner->copied;
}

static bool has_checks(const struct pruner *pruner, struct text text, struct text prefix)
{
    return has_directive(pruner->out->context, pruner->test, text, COMMENT_CHECK, prefix);
}

static bool is_lost(const struct pruner *pruner, struct text prefix)
{
    return !has_checks(pruner, pruner->test->text, prefix) &&
           has_checks(pruner, pruner->old_text, prefix);
}

static bool is_idle(const struct pruner *pruner, const struct checker *checker)
{
    bool has_lost = false;
    for (size_t i = 0; i < checker->prefixes.count; i++) {
        if (has_checks(pruner, pruner->test->text, checker->prefixes.items[i]))
            return false;
        has_lost |= is_lost(pruner, checker->prefixes.items[i]);
    }
    return has_lost;
}

static const char *word_end(const struct run_line *line, size_t word)
{
    return run_line_place(line, text_end(line->words.items[word].spelling));
}

static void cut_lost_prefixes(struct pruner *pruner, const struct checker *checker)
{
    const struct run_line *line = &pruner->test->run_lines.items[checker->run_line];
    for (size_t i = checker->first_word + 1; i < checker->word_limit; i++) {
        size_t first = i;
        struct text list = run_line_take_option(line, &i, "check-prefix");
        list = list.start ? list : run_line_take_option(line, &i, "check-prefixes");
        struct buffer kept = {.context = pruner->out->context};
        for (struct text rest = list, prefix; (prefix = take_prefix(&rest)).start;) {
            buffer_string(&kept, kept.length && !is_lost(pruner, prefix) ? "," : "");
            buffer_append(&kept, is_lost(pruner, prefix) ? NO_TEXT : prefix);
        }
        const char *place =
            kept.length < list.length ? text_find(line->words.items[i].spelling, list) : NULL;
        if (place && kept.length) {
            cut(pruner, run_line_place(line, place), run_line_place(line, place + list.length));
            buffer_append(pruner->out, buffer_text(&kept));
        } else if (place) {
            cut(pruner, word_end(line, first - 1), word_end(line, i));
        }
        buffer_release(&kept);
    }
}

/* With the pipe that feeds it, or else for a command that does nothing. */
static void cut_checker(struct pruner *pruner, const struct checker *checker)
{
    const struct run_line *line = &pruner->test->run_lines.items[checker->run_line];
    size_t first = checker->first_word;
    bool is_piped = first > 1 && text_is(line->words.items[first - 1].value, "|");
    cut(pruner,
        is_piped ? word_end(line, first - 2)
                 : run_line_place(line, line->words.items[first].spelling.start),
        word_end(line, checker->word_limit - 1));
    buffer_string(pruner->out, is_piped ? "" : "true");
}

static bool does_more(const struct pruner *pruner, const struct checker *checker)
{
    const struct run_line *line = &pruner->test->run_lines.items[checker->run_line];
    struct text before =
        text_between(line->command.start, line->words.items[checker->first_word].spelling.start);
    return checker->word_limit < line->words.count || text_find(before, TEXT("%t")) ||
           (checker > pruner->test->checkers.items && checker[-1].run_line == checker->run_line) ||
           (text_find(before, TEXT("verify-diagnostics")) &&
            has_directive(pruner->out->context, pruner->test, pruner->test->text,
                          COMMENT_EXPECTATION, TEXT("expected-")));
}

struct text drop_idle_runs(struct buffer *out, const struct lit_test *test, struct text text)
{
    struct context *context = out->context;
    struct pruner pruner = {out, lit_read_test(context, text), test->text, text.start};
    size_t left = pruner.test->run_lines.count;
    for (size_t i = 0; i < pruner.test->checkers.count; i++) {
        const struct checker *checker = &pruner.test->checkers.items[i];
        struct text line = pruner.test->run_lines.items[checker->run_line].text;
        if (!is_idle(&pruner, checker)) {
            if (!checker->allows_unused_prefixes)
                cut_lost_prefixes(&pruner, checker);
        } else if (left == 1 || does_more(&pruner, checker)) {
            cut_checker(&pruner, checker);
        } else {
            cut(&pruner, line.start, text_end(line));
            left--;
        }
    }
    return text_between(pruner.copied, text_end(text));
}
