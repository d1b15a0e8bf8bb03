#include "core/lit/idle_runs.h"

#include "core/lit/lines.h"

/* What a text has for the RUN lines to test. */
struct census {
    struct interner prefixes;
    bool has_expectations;
};

static struct census take_census(struct context *context, const struct lit_test *test,
                                 struct text text)
{
    struct census census = {0};
    while (text.length) {
        struct test_line line = line_read(context, test, line_take(&text));
        if (line.kind == COMMENT_CHECK)
            intern(context, &census.prefixes, line.prefix);
        census.has_expectations |= line.kind == COMMENT_EXPECTATION;
    }
    return census;
}

struct pruner {
    struct buffer *out;
    const struct lit_test *test; /* as the new text has it */
    struct census before, after;
    const char *copied; /* up to here */
};

static void cut(struct pruner *pruner, const char *start, const char *end)
{
    if (start > pruner->copied)
        buffer_append(pruner->out, text_between(pruner->copied, start));
    pruner->copied = end > pruner->copied ? end : pruner->copied;
}

static bool is_lost(const struct pruner *pruner, struct text prefix)
{
    const struct context *context = pruner->out->context;
    return interner_find(context, &pruner->before.prefixes, prefix) &&
           !interner_find(context, &pruner->after.prefixes, prefix);
}

static bool is_idle(const struct pruner *pruner, const struct checker *checker)
{
    bool has_lost = false;
    for (size_t i = 0; i < checker->prefixes.count; i++) {
        if (interner_find(pruner->out->context, &pruner->after.prefixes,
                          checker->prefixes.items[i]))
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
           (pruner->after.has_expectations && text_find(before, TEXT("verify-diagnostics")));
}

void append_without_idle_runs(struct buffer *out, const struct lit_test *test, struct text text)
{
    struct context *context = out->context;
    struct pruner pruner = {out, lit_read_test(context, text),
                            take_census(context, test, test->text),
                            take_census(context, test, text), text.start};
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
    cut(&pruner, text_end(text), text_end(text));
    interner_release(context, &pruner.before.prefixes);
    interner_release(context, &pruner.after.prefixes);
}
