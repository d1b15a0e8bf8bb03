/* Holds the parser's shortcuts against its grammar. */
#include "core/ir/operation.h"
#include "core/tests/graph.h"
#include "core/tests/sandbox.h"

static const char generic_sample[] =
    "#map = affine_map<(d0) -> (d0)>\n"
    "!t = i8\n"
    "#loc1 = loc(\"a\":1:2)\n"
    "\"a.f\"() <{sym_name = \"f\", type = (i1) -> ()}> ({\n"
    "^bb0(%arg0: tensor<4x?xf32> loc(\"a\":3:4), %b: !t loc(#loc1), %c: index loc(unknown)):\n"
    "  %0 = \"a.f\"(%arg0, %b) <{m = [#map, [1, 2], #a.b<c>], s = array<i32: 1>}> : "
    "(tensor<4x?xf32>, !t) -> !a.t<2> loc(#loc2)\n"
    "  %1:2 = \"a.f\"(%0) {u, v = dense<[1.5]> : vector<1xbf16>, w = true} : (i1) -> (i1, f32)\n"
    "  \"a.f\"(%1#1)[^bb0] <{n = 1.0e+3 : f32, s = \"x\"}> : (f32) -> () loc(\"b\":5:6)\n"
    "}) : () -> () loc(#loc1)\n"
    "\"a.f\"() : () -> index\n"
    "my.loop (%i) in (1) { my.use %i } %i = my.two\n"
    "#loc2 = loc(\"a\":7:8)\n";

static const char custom_sample[] =
    "#map = affine_map<(d0) -> (d0)>\n"
    "func.func @f(%arg0: i32, %m: memref<4x4xf32>) -> i32 {\n"
    "  %0 = arith.addi %arg0, %arg0 : i32\n"
    "  %a, %b = my.two %0, %0 to [[0], [1]] {k = [#map, \"s\"]} : tensor<4xf32>, !my.t<1>\n"
    "  %1 = memref.load %m[%a, %b] : memref<4x4xf32>\n"
    "  %2:2 = my.two ins(%1 : f32) outs(%m : f32) -> (i1, i1) {\n"
    "  ^bb0(%x: f32, %y: f32):\n"
    "    my.use %x, %2#1 %3 = my.two 1 my.use %y\n"
    "  }\n"
    "  my.loop (%i, %j) in (%a, %b) { my.use %i, %j : i1 }\n"
    "  my.use <{sym_name = \"s\"}> 2 return %0 : i32\n"
    "}\n";

struct reading {
    struct registry *registry;
    struct text text, graph;
};

static void describe(void *argument)
{
    struct reading *reading = argument;
    struct document *document = sandbox_parse(reading->registry, reading->text);
    struct buffer out = {.context = document->context};
    buffer_append(&out, graph_describe(document));
    FOR_EACH_NESTED_OP (op, document->root) {
        buffer_append(&out, op_text(op));
        buffer_string(&out, op_is_symbol(op) ? " is a symbol\n" : "\n");
    }
    reading->graph = buffer_finish(&out);
}

/* The graph, or else the refusal. */
static struct text read_in(struct context *scratch, struct text text, size_t *accepted_count)
{
    struct reading reading = {sandbox_registry(scratch), text, NO_TEXT};
    if (host_guard(scratch->host, describe, &reading) != STATUS_OK)
        return arena_text(scratch, text_from(scratch->host->error.message));
    ++*accepted_count;
    return reading.graph;
}

struct comparison {
    struct text text;
    size_t accepted_count;
};

static void compare_with_grammar(struct context *context, void *argument)
{
    struct comparison *comparison = argument;
    struct text plain = read_in(context, comparison->text, &comparison->accepted_count);
    context->host->avoids_shortcuts = true;
    struct text expected = read_in(context, comparison->text, &comparison->accepted_count);
    if (!text_equal(plain, expected))
        fail_msg("%s\nreads as\n%s\nand by the grammar as\n%s", comparison->text.start, plain.start,
                 expected.start);
}

static void compare_variants(struct context *context, const char *sample)
{
    static const char *const insertions[] = {"",   " ", "\n", ",",  ":",     "=",    " = ", "<",
                                             ">",  "(", ")",  "[",  "]",     "{",    "}",   "#1",
                                             "%0", ".", "$",  "->", " a.b ", " //\n"};
    struct comparison comparison = {text_from(sample), 0};
    in_sandbox(compare_with_grammar, &comparison);
    assert_int_equal(comparison.accepted_count, 2);
    for (size_t place = 0; sample[place]; place++) {
        comparison.text = arena_text(context, (struct text){sample, place});
        in_sandbox(compare_with_grammar, &comparison);
        for (size_t i = 0; i < COUNT_OF(insertions); i++) {
            const char *rest = sample + place + !*insertions[i]; /* or else a byte goes */
            comparison.text =
                arena_format(context, "%.*s%s%s", (int)place, sample, insertions[i], rest);
            in_sandbox(compare_with_grammar, &comparison);
        }
    }
    assert_true(comparison.accepted_count > 4 * strlen(sample));
}

static void damaged_generic_form_reads_alike_without_shortcuts(struct context *context)
{
    compare_variants(context, generic_sample);
}

static void damaged_custom_form_reads_alike_without_shortcuts(struct context *context)
{
    compare_variants(context, custom_sample);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(damaged_generic_form_reads_alike_without_shortcuts),
        SANDBOX_TEST(damaged_custom_form_reads_alike_without_shortcuts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
