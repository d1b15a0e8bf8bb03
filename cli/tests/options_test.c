/* The tables of flags agree with each other, and what is made from them is sound. */
#include "cli/actions/table.h"
#include "cli/options/options.h"
#include "cli/tests/scratch.h"

static const struct flag *find_flag(const flag_vector *flags, struct text name)
{
    for (size_t i = 0; i < flags->count; i++)
        if (text_is(name, flags->items[i]->name))
            return flags->items[i];
    fail_msg("there is no flag '%.*s'", TEXT_SHOWN(name));
    return NULL;
}

static void check_names(const flag_vector *flags, const char *names)
{
    for (struct text rest = text_from(names ? names : ""); rest.length;)
        find_flag(flags, text_take_word(&rest));
}

/* getopt_long knows one row of each name. */
static void check_row(const flag_vector *flags, const struct flag *flag)
{
    const struct flag *known = find_flag(flags, text_from(flag->name));
    assert_int_equal(flag->letter, known->letter);
    assert_int_equal(!flag->argument, !known->argument);
    assert_true(!flag->argument || (*flag->argument == '[') == (*known->argument == '['));
    assert_non_null(flag->help);
    check_names(flags, flag->needs);
    check_names(flags, flag->excludes);
    for (size_t i = 0; i < flags->count; i++)
        assert_true(!flag->letter || flags->items[i] == known ||
                    flags->items[i]->letter != flag->letter);
}

static void rows_agree_and_name_only_flags_that_exist(struct context *context)
{
    flag_vector flags = all_flags(context, actions);
    for (size_t i = 0; i < flags.count; i++)
        check_row(&flags, flags.items[i]);
    for (action_table action = actions; *action; action++) {
        const struct flag_group *groups[MAX_GROUPS];
        check_row(&flags, &(*action)->flag);
        assert_true(!(*action)->run != !(*action)->run_chunk);
        check_names(&flags, (*action)->refuses);
        for (size_t i = 0, count = action_groups(*action, groups); i < count; i++)
            FOR_EACH_FLAG (flag, groups[i])
                check_row(&flags, flag);
    }
}

/* Splits at blanks outside single quotes, up to a pipe. */
static void each_example_runs_its_own_action(struct context *context)
{
    for (action_table action = actions; *action; action++) {
        char *argv[MAX_ARGV] = {(char *)"mlir-clone"};
        int argc = 1;
        for (const char *at = (*action)->example; *at && *at != '|'; at += strspn(at, " ")) {
            bool is_quoted = *at == '\'';
            struct text word = {at + is_quoted, strcspn(at + is_quoted, is_quoted ? "'" : " ")};
            argv[argc++] = (char *)arena_text(context, word).start;
            at = text_end(word) + is_quoted;
        }
        struct options options = options_parse(context, actions, argc, argv, &(size_t){0});
        assert_ptr_equal(options.stages.items[0].action, *action);
    }
}

static void expect_short_lines(const char *const *arguments)
{
    struct outcome outcome = run_program(NO_TEXT, arguments);
    assert_int_equal(outcome.status, EXIT_DONE);
    for (struct text rest = outcome_text(&outcome); rest.length;) {
        struct text line = text_take_line(&rest);
        if (line.length > 80)
            fail_msg("this line is too long: %.*s", TEXT_SHOWN(line));
    }
    outcome_release(&outcome);
}

static void help_fits_a_terminal(void **state)
{
    (void)state;
    expect_short_lines(ARGUMENTS("--help"));
    for (action_table action = actions; *action; action++)
        expect_short_lines(ARGUMENTS("--help", (*action)->flag.name));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(rows_agree_and_name_only_flags_that_exist),
        SANDBOX_TEST(each_example_runs_its_own_action),
        cmocka_unit_test(help_fits_a_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
