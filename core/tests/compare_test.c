#include "core/compare/compare.h"
#include "core/ir/operation.h"
#include "core/syntax/lexer.h"
#include "core/tests/random_ir.h"
#include "core/tests/sandbox.h"

struct capture {
    struct sink sink;
    struct buffer text;
};

static void keep(struct sink *sink, struct text text)
{
    buffer_append(&((struct capture *)sink)->text, text);
}

static struct document *parse(struct context *context, const char *text)
{
    return sandbox_parse(sandbox_registry(context), text_from(text));
}

/* The ops of one name, or null for all. */
static match_vector *select_ops(struct document *document, const char *name)
{
    match_vector *selection = name ? ARENA_NEW(document->context, match_vector) : NULL;
    FOR_EACH_NESTED_OP (op, document->root)
        if (name && op->parent && text_is(op_name(document, op)->text, name))
            VECTOR_PUSH(document->context, selection, (struct match){op, NULL});
    return selection;
}

static const char *diff_documents(struct document *before, struct document *after, const char *name,
                                  bool uses_color)
{
    struct capture capture = {{.write = keep}, {.context = before->context}};
    bool are_same = compare_documents(
        before->context, (struct compared){before, select_ops(before, name), .label = TEXT("a")},
        (struct compared){after, select_ops(after, name), .label = TEXT("b")}, uses_color,
        &capture.sink);
    assert_int_equal(are_same, capture.text.length == 0);
    return buffer_finish(&capture.text).start;
}

static const char *diff(struct context *context, const char *before, const char *after)
{
    return diff_documents(parse(context, before), parse(context, after), NULL, false);
}

/* The lines of a diff that have a sign. */
static const char *signed_lines(struct context *context, const char *output)
{
    struct buffer lines = {.context = context};
    struct text rest = text_from(output);
    for (size_t number = 0; rest.length; number++) {
        struct text line = text_take_line(&rest);
        if (number >= 2 && (line.start[0] == '-' || line.start[0] == '+')) {
            buffer_append(&lines, line);
            buffer_byte(&lines, '\n');
        }
    }
    return buffer_finish(&lines).start;
}

static size_t count_lines(const char *lines, char sign)
{
    size_t count = 0;
    for (struct text rest = text_from(lines); rest.length;)
        count += text_take_line(&rest).start[0] == sign;
    return count;
}

#define assert_changes(context, before, after, expected)                                           \
    assert_string_equal(signed_lines(context, diff(context, before, after)), expected)

#define FUNCTION(body) "func.func @f(%a: i32, %b: i32) {\n" body "}\n"
#define BLOB(key, data)                                                                            \
    "{-# dialect_resources: {builtin: {\n" key ": \"0x04000000" data "\"\n}} #-}"

static void spelling_does_not_count(struct context *context)
{
    static const char *const pairs[][2] = {
        {"", "// nothing\n"},
        {"%a = x.a\nx.b %a", "\xEF\xBB\xBF%0 = x.a // c\r\n\r\n  x.b\t%0\r\n"},
        {"%r:2 = x.a\nx.b %r, %r #1", "%a, %b = x.a\nx.b %a#0, %b"},
        {"x.a\nx.b", "module {\nx.a\nx.b\n} loc(unknown)"},
        {"x.a {\nx.b\n}", "\"builtin.module\"() ({\n^bb0:\nx.a {\nx.b\n}\n}) : () -> ()"},
        {FUNCTION("return\n"), FUNCTION("func.return loc(\"f\":1:2)\n")},
        {"func.func private @f(%a: i32)", "func.func private @\"\\66\"(%b: i32 loc(unknown))"},
        {"x.a loc(#l)\n#l = loc(\"a\":1:1)", "x.a loc(fused[\"a)\", callsite(\"b\" at \"c\")])"},
        {"x.a : tensor<2 x ? x i32>", "!t = i32\nx.a : tensor<2x?x!t>"},
        {"#a = [1]\n#b = #a\nx.a {k = #x.y<#b, 2>}", "#unused = 1\nx.a {k = #x.y<[1],2>}"},
        {"x.a {\nx.br ^a\n^a:\nx.br ^a\n}", "x.a {\n^in:\nx.br ^b\n^b:\nx.br ^b\n}"},
        {"x.a {\n%a = x.n %b\n%b = x.n %a\n}", "x.a {\n%b = x.n %a\n%a = x.n %b\n}"},
        {"x.a dense_resource<a>\n" BLOB("a", "01"), "x.a dense_resource<b>\n" BLOB("b", "01")},
        {"#d = distinct[0]<>\n#e = [distinct[1]<>, #d]\nx.a #e\nx.b #d",
         "x.a [distinct[0]<>, distinct[7]<>]\nx.b distinct[7]<>"},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        assert_string_equal(diff(context, pairs[i][0], pairs[i][1]), "");
        assert_string_equal(diff(context, pairs[i][1], pairs[i][0]), "");
    }
}

static void meaning_counts(struct context *context)
{
    static const char *const pairs[][2] = {
        {"", "x.a"},
        {"x.a\nx.b", "x.b\nx.a"},
        {"x.a a b", "x.a ab"},
        {"x.a \"a b\"", "x.a \"a  b\""},
        {"x.a #x.y<a // b>", "x.a #x.y<a // c>"},
        {"x.a #x.y<%a>", "x.a #x.y<%b>"},
        {"x.a loc(1)", "x.a loc(2)"},
        {"x.a %undefined", "x.a %other"},
        {"x.a", "module @m {\nx.a\n}"},
        {"x.a", "module attributes {x.k} {\nx.a\n}"},
        {"func.func private @f()", "func.func private @g()"},
        {"%r:2 = x.a\nx.b %r#0", "%r:2 = x.a\nx.b %r#1"},
        {FUNCTION("x.sub %a, %b\n"), FUNCTION("x.sub %b, %a\n")},
        {"%a = x.c\n%b = x.c\nx.sub %a, %b", "%a = x.c\n%b = x.c\nx.sub %b, %a"},
        {"%a = x.c\nx.r %a, %b {\nx.u %b\n}", "%a = x.c\nx.r %b, %a {\nx.u %b\n}"},
        {"x.r {\nx.if ^a, ^b\n^a:\nx.e\n^b:\nx.e\n}", "x.r {\nx.if ^b, ^a\n^a:\nx.e\n^b:\nx.e\n}"},
        {"x.r {\nx.a 1\nx.b 1\n}", "x.r {\nx.a 1\n}\nx.b 1"},
        {"\"x.r\"() ({}) : () -> ()", "\"x.r\"() ({^a:}) : () -> ()"},
        {"x.a distinct[0]<>\nx.b distinct[0]<>", "x.a distinct[0]<>\nx.b distinct[1]<>"},
        {"x.a {-# external_resources: {g: {k: true}} #-}", "x.a"},
        /* In these the functions have the same bytes. */
        {"!t = i1\n" FUNCTION("x.a : !t\n"), "!t = i2\n" FUNCTION("x.a : !t\n")},
        {"#a = 1\n#b = [#a]\n" FUNCTION("x.a #b\n"), "#a = 2\n#b = [#a]\n" FUNCTION("x.a #b\n")},
        {FUNCTION("x.a dense_resource<a>\n") BLOB("a", "01"),
         FUNCTION("x.a dense_resource<a>\n") BLOB("a", "02")},
        {FUNCTION("x.a distinct[0]<>\n") "x.b distinct[0]<>",
         FUNCTION("x.a distinct[0]<>\n") "x.b distinct[1]<>"},
        {"%a = x.c\n%b = x.c\nx.f @f() {\nx.u %a\n}", "%b = x.c\n%a = x.c\nx.f @f() {\nx.u %a\n}"},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        assert_string_not_equal(diff(context, pairs[i][0], pairs[i][1]), "");
        assert_string_not_equal(diff(context, pairs[i][1], pairs[i][0]), "");
    }
}

static void a_hunk_has_context_numbers_and_its_function(struct context *context)
{
    struct document *before = parse(context, FUNCTION("x.a\nx.b\nx.c\nx.d\nx.old\nx.e\n"));
    struct document *after = parse(context, "\n" FUNCTION("x.a\nx.b\nx.c\nx.d\nx.new\nx.e\n"));
    assert_string_equal(diff_documents(before, after, NULL, false),
                        "--- a\n+++ b\n@@ -3,6 +4,6 @@ func.func @f\n"
                        " x.b\n x.c\n x.d\n-x.old\n+x.new\n x.e\n }\n");
    assert_contains(diff_documents(before, after, NULL, true),
                    " x.d\n\033[31m-x.old\033[0m\n\033[32m+x.new\033[0m\n x.e\n");
    assert_changes(context, "x.r { x.a 1 x.b 1 }", "x.r { x.a 2 x.b 2 }",
                   "-x.r { x.a 1 x.b 1 }\n+x.r { x.a 2 x.b 2 }\n");
}

static void users_of_a_changed_or_moved_op_do_not_differ(struct context *context)
{
    assert_changes(context, "%0 = x.a\nx.u %0", "%0 = x.new\n%1 = x.b\nx.u %1",
                   "-%0 = x.a\n+%0 = x.new\n+%1 = x.b\n");
    assert_changes(context, "x.r {\nx.p\n%0 = x.c\nx.u %0\n}", "%1 = x.c\nx.r {\nx.p\nx.u %1\n}",
                   "+%1 = x.c\n-%0 = x.c\n");
    assert_changes(context, "x.r %i {\nx.u %i\n}", "x.s %j {\nx.u %j\n}", "-x.r %i {\n+x.s %j {\n");
    assert_changes(context, FUNCTION("x.u %b\n"), "func.func @g(%c: i32) {\nx.u %c\n}",
                   "-func.func @f(%a: i32, %b: i32) {\n+func.func @g(%c: i32) {\n");
}

static void swapped_operands_show_even_if_their_definitions_changed(struct context *context)
{
    assert_contains(
        diff(context, "%a = x.a\n%b = x.b\nx.sub %a, %b", "%a = y.a\n%b = y.b\nx.sub %b, %a"),
        "+x.sub %b, %a");
}

static void users_tell_which_of_like_ops_is_new(struct context *context)
{
    assert_changes(context, "%a = x.c\n%b = x.c\nx.u %a\nx.u %b",
                   "%a = x.c\n%new = x.c\n%b = x.c\nx.u %a\nx.u %b", "+%new = x.c\n");
    assert_changes(context, "%r = x.r %i {\n%v = x.a %i\nx.y %v\n}\nx.u %r",
                   "%r = x.r %i {\n%v = x.a %i\nx.y %v\n}\n%s = x.r %j {\nx.y %j\n}\nx.u %r",
                   "+%s = x.r %j {\n+x.y %j\n+}\n");
    assert_changes(context, FUNCTION("x.r %i {\n%v = x.a %i\nx.y %v\n}\n"),
                   FUNCTION("x.r %i {\n%v = x.a %i\nx.y %v\n}\nx.r %j {\n%w = x.a %j\nx.y %w\n}\n"),
                   "+x.r %j {\n+%w = x.a %j\n+x.y %w\n+}\n");
}

static void a_changed_alias_or_blob_shows_with_its_users(struct context *context)
{
    assert_changes(context, "#a = 1\n#b = 5\nx.a #a, #b\nx.b #b",
                   "#a = 2\n#c = 5\nx.a #a, #c\nx.b #c",
                   "-#a = 1\n+#a = 2\n-x.a #a, #b\n+x.a #a, #c\n");
    assert_changes(context, "x.a dense_resource<a>\n" BLOB("a", "01"),
                   "x.a dense_resource<a>\n" BLOB("a", "02"),
                   "-x.a dense_resource<a>\n+x.a dense_resource<a>\n"
                   "-a: \"0x0400000001\"\n+a: \"0x0400000002\"\n");
}

static void a_selection_hides_other_changes_but_not_its_operands(struct context *context)
{
    struct document *before = parse(context, FUNCTION("%0 = x.a 1\nx.u %0\nx.v %a\n"));
    struct document *after = parse(context, FUNCTION("%0 = x.a 2\nx.u %0\nx.v %b\n"));
    assert_string_equal(diff_documents(before, after, "x.u", false), "");
    assert_string_equal(signed_lines(context, diff_documents(before, after, "x.v", false)),
                        "-x.v %a\n+x.v %b\n");
    assert_string_equal(
        signed_lines(context, diff_documents(before, parse(context, ""), "x.v", false)),
        "-x.v %a\n");
}

static struct document *parse_chunk(struct document *whole, const char *start, const char *end)
{
    const char *text = whole->source->text.start;
    return parse_document(whole->context, whole->registry, whole->source,
                          text_between(strstr(text, start), strstr(text, end)));
}

static void a_function_alone_compares_with_itself_in_a_module(struct context *context)
{
    struct document *log = parse(context, "// 1\nfunc.func @f() {\n  x.a [1]\n  x.b [1]\n}\n"
                                          "// 2\n#m = [1]\nmodule {\n  x.other\n"
                                          "  func.func @f() {\n    x.a #m\n    x.c #m\n  }\n}\n"
                                          "// 3\n// 4\n");
    struct document *alone = parse_chunk(log, "// 1", "// 2");
    assert_string_equal(diff_documents(alone, parse_chunk(log, "// 2", "// 3"), "func.func", false),
                        "--- a\n+++ b\n@@ -2,4 +10,4 @@ func.func @f\n"
                        " func.func @f() {\n   x.a #m\n-  x.b [1]\n+  x.c #m\n }\n");
    assert_string_equal(diff_documents(alone, parse_chunk(log, "// 3", "// 4"), "func.func", false),
                        "--- a\n+++ b\n@@ -2,4 +0,0 @@ func.func @f\n"
                        "-func.func @f() {\n-  x.a [1]\n-  x.b [1]\n-}\n");
}

static void the_body_of_an_identical_function_is_not_read(struct context *context)
{
    struct document *before = parse(context, "#m = 1\n" FUNCTION("x.a #m\n") "x.old");
    struct document *after = parse(context, "#m = 1\n" FUNCTION("x.a #m\n") "x.new");
    op_extra(op_regions(before->root)->first->first)->regions = NULL; /* a look would show it */
    assert_string_equal(signed_lines(context, diff_documents(before, after, NULL, false)),
                        "-x.old\n+x.new\n");
}

/* Random files */

static const char *random_text(struct context *context, struct choices *choices)
{
    char *text = random_ir(choices);
    const char *copy = arena_text(context, text_from(text)).start;
    free(text);
    return copy;
}

static const char *renamed(struct context *context, const char *text)
{
    struct buffer out = {.context = context};
    for (; *text; text++) {
        buffer_byte(&out, *text);
        if (*text == '%' || *text == '^' || (*text == '#' && text[1] == 'a'))
            buffer_string(&out, "other");
    }
    return buffer_finish(&out).start;
}

/* Replaces a name with another, or drops a line, or swaps it with the next. */
static const char *mutated(struct context *context, struct choices *choices, const char *text)
{
    const char *at = text + choose(choices, strlen(text));
    const char *name = strpbrk(at, "%^@");
    const char *line = strchr(at, '\n') + 1;
    const char *next = *line ? strchr(line, '\n') + 1 : line;
    const char *after = *next ? strchr(next, '\n') + 1 : next;
    if (name && one_in(choices, 2)) {
        const char *other = strchr(text + choose(choices, (size_t)(name - text) + 1), *name);
        return arena_format(context, "%.*s%.*s%s", (int)(name - text), text,
                            (int)(bytes_skip(other + 1, BYTE_SUFFIX) - other), other,
                            bytes_skip(name + 1, BYTE_SUFFIX))
            .start;
    }
    return arena_format(context, "%.*s%.*s%.*s%s", (int)(line - text), text, (int)(after - next),
                        next, one_in(choices, 2) ? (int)(next - line) : 0, line, after)
        .start;
}

/* Numbers what a pointer stands for in order of first sight. */
static void describe_pointer(struct buffer *out, struct map *numbers, const void *pointer)
{
    size_t *number = map_place_size(out->context, numbers, pointer, 0);
    *number = *number ? *number : map_count(numbers);
    buffer_byte(out, ' ');
    buffer_number(out, *number);
}

/* What random_ir writes, with nothing that depends on names. It shares no code with the diff. */
static const char *describe(struct document *document)
{
    struct buffer out = {.context = document->context};
    struct map numbers = {0};
    FOR_EACH_NESTED_OP (op, document->root) {
        for (const char *at = op->start; op->parent && at < op->end; at++) {
            if (*at == '/')
                at = strchr(at, '\n');
            else if (*at == '%' || *at == '^')
                at = bytes_skip(at + 1, BYTE_SUFFIX) - 1;
            else if (*at == '#' && byte_is(at[1], BYTE_DIGIT))
                at++;
            else if (*at != '"' && !byte_is(*at, BYTE_BLANK))
                buffer_byte(&out, *at);
        }
        for (size_t i = 0; i < op->result_count; i++)
            describe_pointer(&out, &numbers, op_result(op, i));
        for (size_t i = 0; i < op->use_count; i++)
            describe_pointer(&out, &numbers,
                             op_uses(op)[i].value ? (void *)op_uses(op)[i].value : op);
        for (size_t i = 0; i < op_successor_count(op); i++)
            describe_pointer(&out, &numbers, op_extra(op)->successors[i].block);
        FOR_EACH_REGION (region, op)
            FOR_EACH_BLOCK (block, region) {
                describe_pointer(&out, &numbers, block);
                for (size_t i = 0; i < block->argument_count; i++)
                    describe_pointer(&out, &numbers, &block->arguments[i].value);
            }
    }
    return buffer_finish(&out).start;
}

static void only_parse(struct context *context, struct text text)
{
    parse(context, text.start);
}

static void try_random_file(struct context *context, void *seed)
{
    struct choices choices = {.seed = *(uint64_t *)seed};
    const char *text = random_text(context, &choices);
    assert_string_equal(diff(context, text, renamed(context, text)), "");
    struct document *before = parse(context, text);
    const char *description = describe(before);
    for (size_t i = 0; i < 12; i++) {
        const char *other = mutated(context, &choices, text);
        if (*refusal_of(context, only_parse, other))
            continue;
        struct document *after = parse(context, other);
        bool differs = *diff_documents(before, after, NULL, false) != 0;
        if (strcmp(description, describe(after)) != 0 && !differs)
            fail_msg("no difference between\n%s\nand\n%s", text, other);
    }
}

static void random_files_equal_their_renaming_and_no_mutation(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 300; seed++)
        in_sandbox(try_random_file, &seed);
}

/* Large files */

static const char *repeated(struct context *context, const char *text, size_t count)
{
    struct buffer out = {.context = context};
    while (count--)
        buffer_string(&out, text);
    return buffer_finish(&out).start;
}

/* Ops of one shape, with an unused one before every `period`th. */
static const char *chain(struct context *context, size_t length, size_t period)
{
    struct buffer out = {.context = context};
    buffer_string(&out, "%0 = x.c\n");
    for (size_t i = 1; i < length; i++) {
        if (i % period == 0)
            buffer_append(&out, arena_format(context, "%%new%zu = x.a %%%zu\n", i, i - 1));
        buffer_append(&out, arena_format(context, "%%%zu = x.a %%%zu\n", i, i - 1));
    }
    return buffer_finish(&out).start;
}

static void assert_counts(struct context *context, const char *before, const char *after,
                          size_t removed, size_t added)
{
    const char *lines = signed_lines(context, diff(context, before, after));
    assert_int_equal(count_lines(lines, '-'), removed);
    assert_int_equal(count_lines(lines, '+'), added);
}

static void repetitive_and_unrelated_files_get_the_shortest_diff(struct context *context)
{
    const char *plain = chain(context, 40000, SIZE_MAX);
    assert_counts(context, plain, chain(context, 40000, 1000), 0, 39);
    assert_counts(context, chain(context, 40000, 7), plain, 39999 / 7, 0);
    assert_counts(context, repeated(context, "x.a\nx.b\n", 20000),
                  repeated(context, "x.a\nx.b\n", 20001), 0, 2);
    assert_counts(context, repeated(context, "x.a\n", 20000), repeated(context, "x.b\n", 3000),
                  20000, 3000);
    assert_counts(context, repeated(context, "x.a\n", 2000),
                  repeated(context, "x.a\nx.b\nx.c\nx.d\nx.e\n", 2000), 0, 8000);
}

static const char *nested(struct context *context, const char *opening, const char *inside)
{
    return arena_format(context, "%s%s%s", repeated(context, opening, MAX_NESTING), inside,
                        repeated(context, "}\n", MAX_NESTING))
        .start;
}

static void the_deepest_nesting_is_compared(struct context *context)
{
    static const char *const openings[] = {"module {\n", "x.r {\n"};
    for (size_t i = 0; i < COUNT_OF(openings); i++)
        assert_changes(context, nested(context, openings[i], "x.a 1\n"),
                       nested(context, openings[i], "x.a 2\n"), "-x.a 1\n+x.a 2\n");
}

/* Each alias doubles the last, in `step` levels of brackets. */
static const char *doubling(struct context *context, const char *seed, size_t step)
{
    struct buffer out = {.context = context};
    buffer_append(&out, arena_format(context, "#a0 = %s\n", seed));
    for (size_t i = 0; i < 20000; i += step) {
        const char *half = arena_format(context, "#a%zu", i).start;
        if (step == 2)
            half = arena_format(context, "[%s, %s]", half, half).start;
        buffer_append(&out, arena_format(context, "#a%zu = [%s, %s]\n", i + step, half, half));
    }
    buffer_string(&out, "x.a #a20000\n");
    return buffer_finish(&out).start;
}

static void aliases_are_not_expanded(struct context *context)
{
    assert_string_equal(
        diff(context, doubling(context, "distinct[1]<>", 1), doubling(context, "distinct[2]<>", 2)),
        "");
    assert_contains(diff(context, doubling(context, "1", 1), doubling(context, "2", 1)),
                    "+x.a #a20000\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(spelling_does_not_count),
        SANDBOX_TEST(meaning_counts),
        SANDBOX_TEST(a_hunk_has_context_numbers_and_its_function),
        SANDBOX_TEST(users_of_a_changed_or_moved_op_do_not_differ),
        SANDBOX_TEST(swapped_operands_show_even_if_their_definitions_changed),
        SANDBOX_TEST(users_tell_which_of_like_ops_is_new),
        SANDBOX_TEST(a_changed_alias_or_blob_shows_with_its_users),
        SANDBOX_TEST(a_selection_hides_other_changes_but_not_its_operands),
        SANDBOX_TEST(a_function_alone_compares_with_itself_in_a_module),
        SANDBOX_TEST(the_body_of_an_identical_function_is_not_read),
        cmocka_unit_test(random_files_equal_their_renaming_and_no_mutation),
        SANDBOX_TEST(repetitive_and_unrelated_files_get_the_shortest_diff),
        SANDBOX_TEST(the_deepest_nesting_is_compared),
        SANDBOX_TEST(aliases_are_not_expanded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
