#include "core/lit/commands.h"
#include "core/lit/lines.h"
#include "core/tests/sandbox.h"

static const struct lit_test *read_test(struct context *context, const char *text)
{
    return lit_read_test(context, sandbox_source(context, text_from(text))->text);
}

static void only_a_comment_near_the_start_makes_a_test(struct context *context)
{
    assert_true(lit_is_test(TEXT("x.a\n  //RUN: true")));
    assert_false(lit_is_test(TEXT("x.a \"RUN: true\"\n")));
    struct buffer text = {.context = context};
    size_t length = RUN_SEARCH_LIMIT - strlen("// RUN:");
    memset(buffer_extend(&text, length + 1), '\n', length + 1);
    buffer_string(&text, "// RUN: true\n");
    assert_false(lit_is_test(buffer_text(&text)));
    assert_true(lit_is_test(text_after(buffer_text(&text), 1)));
}

static void run_lines_give_the_marker_and_the_prefixes(struct context *context)
{
    const struct lit_test *test =
        read_test(context, "// RUN: a-opt %s \\\r\n"
                           "// RUN:   --split-input-file='// ='\"=\" 2>&1 |\\\r\n"
                           "// RUN: FileCheck-22 %s -check-prefix A --check-prefixes=B,C\r\n"
                           "// RUN: not a-opt %s | FileCheck %S/other\r\n");
    assert_int_equal(test->run_lines.count, 2);
    assert_string_equal(test->marker, "// ==");
    assert_true(test->is_also_read_whole);
    assert_int_equal(test->checkers.count, 1);
    assert_int_equal(test->checkers.items->prefixes.count, 3);
    assert_text(context, test->checkers.items->prefixes.items[2], "C");
}

static void comments_are_told_apart_as_filecheck_does(struct context *context)
{
    static const struct {
        const char *text;
        enum comment_kind kind;
    } lines[] = {
        {"// FOLD-COUNT-2: x", COMMENT_CHECK},
        {"x.a // then FOLD{LITERAL}: x", COMMENT_CHECK},
        {"// OTHER-NEXT: x", COMMENT_CHECK},
        {"// UNFOLD: x", COMMENT_PROSE},
        {"// COM: FOLD: x", COMMENT_PROSE},
        {"x.a \"// FOLD: x\"", COMMENT_NONE},
        {"// expected-error-re@+1 {{x}}", COMMENT_EXPECTATION},
        {"// An expected-error is missing.", COMMENT_PROSE},
        {"// XFAIL: *", COMMENT_LIT},
    };
    const struct lit_test *test = read_test(context, "// RUN: FileCheck %s --check-prefix=FOLD");
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        assert_int_equal(line_read(context, test, text_from(lines[i].text)).kind, lines[i].kind);
}

static struct text last_command(struct context *context, struct text text)
{
    const struct lit_test *test = read_test(context, text.start);
    struct test_paths paths = {TEXT("/it's/a"), TEXT("/copy"), TEXT("/t"), TEXT("/out"), "my opt"};
    return text_trim(run_line_command(context, test, test->run_lines.count - 1, &paths));
}

static void compose(struct context *context, struct text text)
{
    last_command(context, text);
}

static void commands_have_their_paths_quoted(struct context *context)
{
    assert_text(
        context,
        last_command(context, TEXT("// RUN: a-opt -p=m(f) \"%S\" %s.bc 5%% | FileCheck %s")),
        "my opt -p=m\\(f\\) \"\"'/it'\\''s'\"\" '/it'\\''s/a'.bc 5'%' | cat >'/out'0");
    assert_text(
        context,
        last_command(context, TEXT("// RUN: cd %t\n// RUN: FileCheck --input-file=%t.0 %s")),
        "cd '/t' ; cat '/t'.0 >'/out'0");
    assert_contains(refusal_of(context, compose, "// RUN: a %shlibext"), "'%shlibext'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(only_a_comment_near_the_start_makes_a_test),
        SANDBOX_TEST(run_lines_give_the_marker_and_the_prefixes),
        SANDBOX_TEST(comments_are_told_apart_as_filecheck_does),
        SANDBOX_TEST(commands_have_their_paths_quoted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
