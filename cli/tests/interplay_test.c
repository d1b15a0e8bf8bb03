/* Edits whose parts get in each other's way: the smallest forms of what random edits can hit. */
#include "cli/tests/harness.h"
#include "core/tests/sandbox.h"

static const char tables[] = "module @m {\n"
                             "  func.func private @f()\n"
                             "  \"x.refer\"() {to = @f} : () -> ()\n"
                             "}\n"
                             "\"x.refer\"() {to = @m::@f} : () -> ()\n";

static const char nest[] = "%a = \"x.outer\"() ({\n"
                           "  %b = \"x.inner\"() : () -> i1\n"
                           "}) : () -> i1\n"
                           "%c = \"x.last\"() ({}) : () -> i1\n";

/* `part` stands in the output of a run that succeeds, and in the errors of any other. */
static void expect(const char *input, const char *const *arguments, enum exit_status status,
                   const char *part)
{
    struct outcome outcome = run_program(text_from(input), arguments);
    assert_int_equal(outcome.status, status);
    assert_contains(status == EXIT_DONE ? outcome.output : outcome.errors, part);
    outcome_release(&outcome);
}

static void a_path_keeps_its_rest_when_its_start_moves(void **state)
{
    (void)state;
    expect(tables, ARGUMENTS("--replace-uses", "@m"), EXIT_DONE, "{to = @m_1::@f}");
}

static void a_clone_in_another_table_still_reaches_its_symbol(void **state)
{
    (void)state;
    expect(tables, ARGUMENTS("--after", "5", "3"), EXIT_DONE,
           "{to = @m::@f} : () -> ()\n\"x.refer\"() {to = @m::@f}");
}

static void a_table_is_not_emptied_while_its_symbols_are_used(void **state)
{
    (void)state;
    expect(tables, ARGUMENTS("--replace", "--no-regions", "@m"), EXIT_ERROR, "'@m::@f' is used");
}

static void a_symbol_may_not_capture_a_reference(void **state)
{
    (void)state;
    expect("func.func private @f()\n"
           "func.func private @g()\n"
           "\"x.scope\"() ({\n"
           "  \"x.refer\"() {to = @f} : () -> ()\n"
           "}) : () -> ()\n",
           ARGUMENTS("--name", "f", "--before", "4", "@g"), EXIT_ERROR, "would capture");
}

static void nothing_moves_into_a_region_that_is_left_out(void **state)
{
    (void)state;
    expect(nest, ARGUMENTS("--replace", "--no-regions", "--after", "%b", "%a"), EXIT_ERROR,
           "a region that is left out");
}

static void several_clones_do_not_go_inside_their_original(void **state)
{
    (void)state;
    expect(nest, ARGUMENTS("-n", "2", "--after", "%b", "%a"), EXIT_ERROR, "each clone would hold");
}

static void a_copy_of_a_changed_clone_has_its_changes(void **state)
{
    (void)state;
    static const char input[] = "%a = \"x.first\"() : () -> i1\n"
                                "%b = \"x.outer\"() ({\n"
                                "  \"x.inner\"() : () -> ()\n"
                                "}) : () -> i1\n";
    struct outcome outcome =
        run_program(text_from(input), ARGUMENTS("-t", "i8", "--after", "3", "%a, %b"));
    size_t count = 0;
    for (const char *at = outcome.output; (at = strstr(at, "\"x.first\"() : () -> i8")); at++)
        count++;
    assert_int_equal(count, 2);
    outcome_release(&outcome);
}

static void an_anchor_may_change_its_number_of_results(void **state)
{
    (void)state;
    expect(nest, ARGUMENTS("--replace", "-t", "", "--before", "%a", "%a, %c"), EXIT_DONE,
           "\"x.last\"() ({}) : () -> ()\n\"x.outer\"");
}

static void a_loop_header_may_repeat_a_forward_reference(void **state)
{
    (void)state;
    expect("%a = arith.constant 0 : index\n"
           "scf.for %i = %a to %b step %b {\n"
           "}\n"
           "%b = arith.constant 1 : index\n",
           ARGUMENTS("--replace", "--name", "c", "%b"), EXIT_DONE, "to %c step %c");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_keeps_its_rest_when_its_start_moves),
        cmocka_unit_test(a_clone_in_another_table_still_reaches_its_symbol),
        cmocka_unit_test(a_table_is_not_emptied_while_its_symbols_are_used),
        cmocka_unit_test(a_symbol_may_not_capture_a_reference),
        cmocka_unit_test(nothing_moves_into_a_region_that_is_left_out),
        cmocka_unit_test(several_clones_do_not_go_inside_their_original),
        cmocka_unit_test(a_copy_of_a_changed_clone_has_its_changes),
        cmocka_unit_test(an_anchor_may_change_its_number_of_results),
        cmocka_unit_test(a_loop_header_may_repeat_a_forward_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
