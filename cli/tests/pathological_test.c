/* Inputs at the limits, and oddly encoded ones. Results are checked; time is the benchmark's job.
 */
#include "cli/tests/fuzz_entries.h"
#include "cli/tests/harness.h"
#include "core/dialect/definition.h"
#include "core/select/selector.h"
#include "core/syntax/lexer.h"
#include "core/tests/sandbox.h"

/* The head, `count` openers, the middle, `count` closers and the tail. */
struct nest {
    const char *head, *opener, *middle, *closer, *tail;
};

static struct text nested(struct context *context, struct nest nest, size_t count)
{
    struct buffer text = {.context = context};
    buffer_string(&text, nest.head);
    for (size_t i = 0; i < count; i++)
        buffer_string(&text, nest.opener);
    buffer_string(&text, nest.middle);
    for (size_t i = 0; i < count; i++)
        buffer_string(&text, nest.closer);
    buffer_string(&text, nest.tail);
    return buffer_text(&text);
}

static void expect_output(struct text input, const char *const *arguments, struct text expected)
{
    struct outcome outcome = run_program(input, arguments);
    assert_string_equal(outcome.errors, "");
    assert_int_equal(outcome.status, EXIT_DONE);
    if (expected.length < 1000)
        assert_string_equal(outcome.output, expected.start);
    assert_true(text_equal(outcome_text(&outcome), expected));
    outcome_release(&outcome);
}

static void expect_count(struct text input, const char *const *arguments, const char *part,
                         size_t expected)
{
    struct outcome outcome = run_program(input, arguments);
    if (outcome.status != EXIT_DONE)
        fail_msg("%s", outcome.errors);
    struct text rest = outcome_text(&outcome);
    size_t count = 0;
    for (size_t i = 0; i < rest.length; i++)
        count += rest.start[i] == *part && text_starts_with(text_after(rest, i), text_from(part));
    assert_int_equal(count, expected);
    outcome_release(&outcome);
}

static void expect_error(struct text input, const char *const *arguments, const char *part)
{
    struct outcome outcome = run_program(input, arguments);
    assert_int_equal(outcome.status, EXIT_ERROR);
    assert_int_equal(outcome.output_length, 0);
    assert_in_range(outcome.errors_length, 1, 1000);
    assert_contains(outcome.errors, part);
    outcome_release(&outcome);
}

#define FUNCTION_HEAD "func.func @f(%c: i1) {\n%v = \"x.make\"() : () -> i32\n"
#define USE "\"x.use\"(%v) : (i32) -> ()\n"

static const struct nest region_nests[] = {
    {FUNCTION_HEAD, "\"x.nest\"() ({\n", USE, "}) : () -> ()\n", "return\n}\n"},
    {FUNCTION_HEAD, "scf.if %c {\n", USE, "}\n", "return\n}\n"},
    {FUNCTION_HEAD, "x.nest {\n", USE, "}\n", "return\n}\n"},
};

static void regions_nest_up_to_the_limit(struct context *context)
{
    for (size_t i = 0; i < COUNT_OF(region_nests); i++) {
        struct text deepest = nested(context, region_nests[i], MAX_NESTING - 1);
        expect_count(deepest, ARGUMENTS("@f"), USE, 2);
        expect_count(deepest, ARGUMENTS("--json", "*"), "\n", MAX_NESTING + 3);
        expect_count(deepest, ARGUMENTS("--extract", "@f"), USE, 1);
        expect_count(deepest, ARGUMENTS("--extract", "3"), "x.use", 1);
        expect_count(deepest, ARGUMENTS("--replace-uses", "--name", "w", "%v"), "use\"(%w)", 1);
        expect_count(deepest, ARGUMENTS("--per-use", "--erase", "%v"), "use\"(%v_1)", 1);
        expect_error(nested(context, region_nests[i], MAX_NESTING), ARGUMENTS("--cat"), "too deep");
    }
}

static void the_deepest_regions_print_in_generic_form(struct context *context)
{
    expect_count(nested(context, region_nests[1], MAX_NESTING - 1), ARGUMENTS("--cat", "--generic"),
                 "\"scf.if\"(%c)", MAX_NESTING - 1);
}

static void brackets_nest_up_to_the_limit(struct context *context)
{
    static const struct nest nests[] = {
        {"\"x.a\"() {k = ", "[", "1", "]", "} : () -> ()\n"},
        {"%0 = \"x.a\"() : () -> ", "tuple<", "tuple<i1, !x.t>", ">", "\n"},
        {"x.a ", "(", "(1)", ")", "\n"},
    };
    for (size_t i = 0; i < COUNT_OF(nests); i++) {
        size_t limit = MAX_NESTING - (i != 0); /* the middle may be a level itself */
        expect_count(nested(context, nests[i], limit), ARGUMENTS("x.a"), "x.a", 2);
        expect_error(nested(context, nests[i], limit + 1), ARGUMENTS("--cat"), "too deep");
    }
}

static void selectors_nest_up_to_the_limit(struct context *context)
{
    static const struct nest nests[] = {{"", "x.a(", "x.a", ")", ""},
                                        {"", "*:used-by(", "x.a", ")", ""}};
    struct text cycle = TEXT("%0 = \"x.a\"(%0) : (i1) -> i1\n");
    for (size_t i = 0; i < COUNT_OF(nests); i++) {
        expect_output(cycle, ARGUMENTS("-c", nested(context, nests[i], MAX_SELECTOR_NESTING).start),
                      TEXT("1\n"));
        expect_error(cycle,
                     ARGUMENTS("-c", nested(context, nests[i], MAX_SELECTOR_NESTING + 1).start),
                     "too deep");
    }
}

static void definitions_nest_up_to_the_limit(struct context *context)
{
    static const struct nest nest = {"mlir-clone-ops 1\nop x.a\n  format ", "(", "`a`", ")?", "\n"};
    const char *const *arguments = ARGUMENTS("--ops", "-", "-c", "@rows", RICH_DOCUMENT);
    size_t limit = MAX_DEFINITION_NESTING - 1; /* the literal is a level itself */
    expect_output(nested(context, nest, limit), arguments, TEXT("1\n"));
    expect_error(nested(context, nest, limit + 1), arguments, "too deep");
    expect_error(TEXT("mlir-clone-ops 1\nop x.a\n  like x.a\n"), arguments, "too deep");
}

static void exponential_aliases_are_expanded_only_within_a_limit(struct context *context)
{
    struct buffer text = {.context = context};
    buffer_string(&text, "!t0 = i1\n");
    for (int i = 1; i <= 80; i++)
        buffer_append(&text, arena_format(context, "!t%d = tuple<!t%d, !t%d>\n", i, i - 1, i - 1));
    buffer_string(&text, "%a = \"x.a\"() : () -> !t80\n");
    expect_count(buffer_text(&text), ARGUMENTS("%a"), "-> !t80", 2);
    expect_count(buffer_text(&text), ARGUMENTS("--extract", "%a"), " = tuple<", 80);
    expect_error(buffer_text(&text), ARGUMENTS("-c", "*:type(~*i1*)"), "alias");
}

static void each_of_100000_users_gets_its_own_clone(struct context *context)
{
    static const struct nest users = {"%v = x.make : i32\n", "x.use %v : i32\n", "", "", ""};
    struct buffer expected = {.context = context};
    for (int i = 1; i <= 100000; i++)
        buffer_append(&expected,
                      arena_format(context, "%%v_%d = x.make : i32\nx.use %%v_%d : i32\n", i, i));
    expect_output(nested(context, users, 100000), ARGUMENTS("--per-use", "--erase", "%v"),
                  buffer_text(&expected));
}

static void a_slice_follows_a_chain_of_100000_ops(struct context *context)
{
    struct buffer text = {.context = context};
    buffer_string(&text, "%0 = x.first\n");
    for (int i = 1; i < 100000; i++)
        buffer_append(&text, arena_format(context, "%%%d = x.next %%%d\n", i, i - 1));
    expect_output(buffer_text(&text), ARGUMENTS("-c", "%99999:defs"), TEXT("100000\n"));
    expect_output(buffer_text(&text), ARGUMENTS("-c", "%0:users"), TEXT("100000\n"));
}

static void a_diagnostic_on_a_huge_line_stays_short(struct context *context)
{
    static const struct nest lines[] = {
        {"\"x.a\"() {k = \"", "ab", "\"} : () -> ) \"", "cd", "\"\n"},
        {"\"x.a\"() {k = \"", "ab", "", "cd", ""},
        {"\"x.a\"(%", "ab", "", "cd", ") : (i1) -> ()\n"},
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        expect_error(nested(context, lines[i], 1 << 20), ARGUMENTS("--cat"), "<stdin>:1:");
}

static void a_clone_follows_the_conventions_of_its_file(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"%a = x.a\r\nx.b\r\n", "%a = x.a\r\n%a_1 = x.a\r\nx.b\r\n"},
        {"\xEF\xBB\xBF%a = x.a\n", "\xEF\xBB\xBF%a = x.a\n%a_1 = x.a\n"},
        {"module {\n\t%a =\tx.a\n}\n", "module {\n\t%a =\tx.a\n\t%a_1 =\tx.a\n}\n"},
        {"%a = x.a", "%a = x.a\n%a_1 = x.a"},
        {"%a = x.a // note", "%a = x.a // note\n%a_1 = x.a"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_output(text_from(cases[i][0]), ARGUMENTS("%a"), text_from(cases[i][1]));
}

static void an_empty_file_holds_no_ops(void **state)
{
    (void)state;
    expect_output(TEXT(""), ARGUMENTS("--cat"), TEXT(""));
    expect_output(TEXT(""), ARGUMENTS("--count", "--allow-empty", "*"), TEXT("0\n"));
}

static void other_encodings_are_named(void **state)
{
    (void)state;
    expect_error(TEXT("ML\xEFR\r"), ARGUMENTS("--cat"), "is MLIR bytecode");
    expect_error(TEXT("\xFF\xFEx\0.\0"), ARGUMENTS("--cat"), "is in UTF-16");
    expect_error(TEXT("\0x\0.\0y"), ARGUMENTS("--cat"), "is in UTF-16");
}

static void control_bytes_reach_no_terminal(void **state)
{
    (void)state;
    struct text named = TEXT("\"x.a\"() {sym_name = \"\033[2J\\00\xFF\"} : () -> ()\n");
    expect_error(TEXT("x.a \"\033[2J\xC2\x9B\" )\n"), ARGUMENTS("--cat"), "x.a \"?[2J?\" )");
    expect_count(named, ARGUMENTS("--list", "*"), "\"?[2J\\00?\"", 1);
    expect_count(named, ARGUMENTS("--json", "*"), "\"symbol\":\"\\u001b[2J\\u0000\\ufffd\"", 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(regions_nest_up_to_the_limit),
        SANDBOX_TEST(the_deepest_regions_print_in_generic_form),
        SANDBOX_TEST(brackets_nest_up_to_the_limit),
        SANDBOX_TEST(selectors_nest_up_to_the_limit),
        SANDBOX_TEST(definitions_nest_up_to_the_limit),
        SANDBOX_TEST(exponential_aliases_are_expanded_only_within_a_limit),
        SANDBOX_TEST(each_of_100000_users_gets_its_own_clone),
        SANDBOX_TEST(a_slice_follows_a_chain_of_100000_ops),
        SANDBOX_TEST(a_diagnostic_on_a_huge_line_stays_short),
        cmocka_unit_test(a_clone_follows_the_conventions_of_its_file),
        cmocka_unit_test(an_empty_file_holds_no_ops),
        cmocka_unit_test(other_encodings_are_named),
        cmocka_unit_test(control_bytes_reach_no_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
