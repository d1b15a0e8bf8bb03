/* Neither laziness nor the number of workers may change what a run prints or returns. */
#include "cli/tests/random_edit.h"
#include "cli/tests/scratch.h"
#include "core/tests/random_ir.h"

enum {
    SEED_COUNT = 1500
};

static struct outcome run_with_jobs(struct text input, const struct random_edit *edit,
                                    const char *jobs)
{
    const char *arguments[MAX_ARGV] = {jobs};
    memcpy(arguments + 1, edit->arguments, edit->count * sizeof *arguments);
    return run_program(input, arguments);
}

static bool runs_alike(struct text input, const struct random_edit *edit)
{
    static const char *const jobs[] = {"-j1", "-j4"};
    struct outcome eager = run_eagerly(input, edit->arguments);
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        struct outcome outcome = run_with_jobs(input, edit, jobs[i]);
        if (outcome.status != eager.status || strcmp(outcome.errors, eager.errors) != 0 ||
            !text_equal(outcome_text(&outcome), outcome_text(&eager))) {
            print_edit(edit, input, outcome_text(&outcome));
            fail_msg("with %s that and\n%sbut eagerly\n%s%s", jobs[i], outcome.errors, eager.output,
                     eager.errors);
        }
        outcome_release(&outcome);
    }
    bool has_succeeded = eager.status == EXIT_DONE;
    outcome_release(&eager);
    return has_succeeded;
}

static void add_argument(struct random_edit *edit, const char *argument)
{
    edit->arguments[edit->count] = argument;
    edit->arguments[++edit->count] = NULL;
}

/* A line number makes a selector look into every body, so most of these select by name. */
static void choose_command(struct random_edit *edit, struct choices *choices, struct text text)
{
    static const char *const selectors[] = {"func.func", "@f",      "@g",     "@inner",  "@*",
                                            "scf.for",   "toy.*",   "call",   "%a",      "@f/*",
                                            "@h",        "toy.pai", "module", "toy.word"};
    static const char *const flags[][2] = {
        {"--clone-all"},
        {"--times=2"},
        {"--together"},
        {"--replace-uses"},
        {"--per-use"},
        {"--replace", "--name=n{n}"},
        {"--delete"},
        {"--before=@g:nth(1)"},
        {"--replace-uses", "--erase"},
        {"--no-regions"},
        {"--visibility=nested"},
        {"--map=@f=@g"},
        {"--only-clones"},
        {"--generic"},
        {"--extract"},
        {"--extract", "--each"},
        {"--list"},
        {"--json"},
        {"--count"},
        {"--result-types=i64"},
    };
    if (one_in(choices, 4)) {
        (one_in(choices, 4) ? choose_extraction : choose_edit)(edit, choices, text);
        return;
    }
    edit->count = 0;
    add_argument(edit, "-s");
    add_argument(edit, CHOOSE_FROM(choices, selectors));
    const char *const *chosen = CHOOSE_FROM(choices, flags);
    for (size_t i = 0; i < 2 && chosen[i]; i++)
        add_argument(edit, chosen[i]);
}

/* Without a symbol behind the alias, more bodies stay lazy when symbol uses are needed. */
static char *random_text(struct choices *choices, size_t damage_odds)
{
    char *text = random_ir(choices);
    char *path = strchr(text, '@');
    if (one_in(choices, 2))
        path[0] = path[1] = '1';
    while (one_in(choices, damage_odds)) {
        char *damaged = random_damage(choices, text);
        free(text);
        text = damaged;
    }
    return text;
}

static void bodies_are_read_alike(void **state)
{
    (void)state;
    size_t success_count = 0;
    for (uint64_t seed = 0; seed < SEED_COUNT; seed++) {
        struct choices choices = {.seed = seed};
        struct random_edit edit;
        char *text = random_text(&choices, 3);
        choose_command(&edit, &choices, text_from(text));
        success_count += runs_alike(text_from(text), &edit);
        free(text);
    }
    assert_true(success_count > SEED_COUNT / 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bodies_are_read_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
