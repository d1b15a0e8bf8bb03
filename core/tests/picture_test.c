#include "core/ir/operation.h"
#include "core/picture/labels.h"
#include "core/picture/picture.h"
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

static const char *draw_matches(struct document *document, const match_vector *selection)
{
    struct capture capture = {{.write = keep}, {.context = document->context}};
    draw_selection(document, selection, &capture.sink);
    return buffer_finish(&capture.text).start;
}

/* Selects the ops whose names start with `prefix`. */
static const char *draw(struct context *context, const char *text, const char *prefix)
{
    struct document *document = sandbox_parse(sandbox_registry(context), text_from(text));
    match_vector selection = {0};
    FOR_EACH_NESTED_OP (op, document->root)
        if (op->parent && text_starts_with(op_name(document, op)->text, text_from(prefix)))
            VECTOR_PUSH(context, &selection, (struct match){op, NULL});
    return draw_matches(document, &selection);
}

static size_t count_of(const char *picture, const char *part)
{
    size_t count = 0;
    struct text rest = text_from(picture);
    for (const char *at; (at = text_find(rest, text_from(part))) != NULL; count++)
        rest = text_between(at + 1, text_end(rest));
    return count;
}

/* The name of the first node whose label starts so. */
static const char *node(struct context *context, const char *picture, const char *label)
{
    const char *part = arena_format(context, " [label=<%s", label).start;
    assert_contains(picture, part);
    const char *end = strstr(picture, part);
    const char *start = end;
    while (start[-1] != '\n')
        start--;
    return arena_text(context, text_between(start, end)).start;
}

/* The attributes of the first edge between two nodes, or "". */
static const char *edge(struct context *context, const char *picture, const char *from,
                        const char *to)
{
    struct text ends = arena_format(context, "\n%s -> %s [", node(context, picture, from),
                                    node(context, picture, to));
    const char *start = strstr(picture, ends.start);
    return start ? arena_text(context, text_between(start, strchr(start + 1, '\n'))).start : "";
}

static void ops_show_their_data_flow_with_free_values_and_types(struct context *context)
{
    const char *picture = draw(context,
                               "func.func @f(%a: i32, %unused: i1) -> i64 {\n"
                               "%0 = arith.addi %a, %a : i32\n"
                               "%1 = arith.extsi %0 : i32 to i64\nreturn %1 : i64\n}",
                               "arith.");
    assert_contains(edge(context, picture, "%a>", "%0 ="), "i32");
    assert_contains(edge(context, picture, "%0 =", "%1 ="), "i32");
    assert_contains(edge(context, picture, "%1 =", "%1>"), "i64");
    assert_int_equal(count_of(picture, "label=<%a>"), 1);
    assert_int_equal(count_of(picture, "%unused") + count_of(picture, "return"), 0);
}

static void a_function_alone_shows_its_regions_and_branches(struct context *context)
{
    const char *picture = draw(context,
                               "func.func @f(%c: i1) {\ncf.br ^loop\n^loop:\n"
                               "%r = scf.execute_region -> i1 {\nscf.yield %c : i1\n}\n"
                               "cf.cond_br %r, ^loop, ^exit\n^exit:\nreturn\n}",
                               "func.func");
    assert_int_equal(count_of(picture, "subgraph cluster"), 5);
    assert_contains(edge(context, picture, "<b>scf.yield", "<b>cf.cond_br"), "ltail=cluster");
    assert_contains(edge(context, picture, "<b>cf.cond_br", "^exit"), "penwidth");
    assert_contains(edge(context, picture, "^loop", "<b>cf.cond_br"), "dir=back");
}

static void symbols_show_each_reference_once(struct context *context)
{
    const char *picture = draw(context,
                               "func.func @f() {\ncall @g() : () -> ()\ncall @g() : () -> ()\n"
                               "x.r {\nx.launch 1, @m::@k\n}\nreturn\n}\nfunc.func private @g()\n"
                               "module @m {\nfunc.func private @k()\n}",
                               "func.func");
    assert_contains(edge(context, picture, "<b>@f", "<b>@g"), "dashed");
    assert_contains(edge(context, picture, "<b>@f", "<b>@k"), "dashed");
    assert_int_equal(count_of(picture, " -> "), 2);
    assert_int_equal(count_of(picture, "call"), 0);
}

static void any_bytes_stay_text(struct context *context)
{
    static const char *const cases[][2] = {
        {"<b>&\"{]}", "&lt;b&gt;&amp;&quot;&#123;&#93;&#125;"},
        {"\\N\n\x7F", "\\\\N\\\\0A\\\\7F"},
        {"\xC3\xA9\xF0\x9F\x99\x82", "\xC3\xA9\xF0\x9F\x99\x82"},
        {"\xC0\xBC\xFF\xC3", "\\\\C0\\\\BC\\\\FF\\\\C3"},
        {"\xED\xA0\x80\xEF\xBF\xBF", "\\\\ED\\\\A0\\\\80\\\\EF\\\\BF\\\\BF"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct buffer out = {.context = context};
        label_text(&out, text_from(cases[i][0]));
        assert_string_equal(buffer_text(&out).start, cases[i][1]);
    }
}

static void weights_are_clipped(struct context *context)
{
    const char *text = arena_format(context, "%%w = x.c dense<\"0x%0100000d\">", 0).start;
    const char *picture = draw(context, text, "x.");
    assert_contains(picture, "000...");
    assert_in_range(strlen(picture), 0, 1000);
}

static void the_deepest_nesting_is_drawn(struct context *context)
{
    struct buffer text = {.context = context};
    for (size_t i = 0; i < 2 * (size_t)MAX_NESTING; i++)
        buffer_string(&text, i < MAX_NESTING ? "x.r {\nx.a 1\n" : "}\n");
    assert_int_equal(count_of(draw(context, buffer_text(&text).start, "x.r"), "subgraph"),
                     MAX_NESTING);
    assert_int_equal(count_of(draw(context, buffer_text(&text).start, "x.a"), "subgraph"),
                     MAX_NESTING - 1);
}

static void check_random_picture(struct context *context, void *seed)
{
    struct choices choices = {.seed = *(uint64_t *)seed};
    char *text = random_ir(&choices);
    struct document *document = sandbox_parse(sandbox_registry(context), text_from(text));
    free(text);
    match_vector selection = {0};
    size_t rarity = 1 + choose(&choices, 20);
    FOR_EACH_NESTED_OP (op, document->root)
        if (one_in(&choices, rarity))
            VECTOR_PUSH(context, &selection, (struct match){op, NULL});
    const char *picture = draw_matches(document, &selection);
    assert_int_equal(count_of(picture, "{\n"), count_of(picture, "}\n"));
    for (const char *at = picture; (at = strstr(at + 1, " -> n")) != NULL;) {
        const char *from = at;
        while (*from != '\n')
            from--;
        assert_contains(picture,
                        arena_format(context, "%.*s [label", (int)(at - from), from).start);
        const char *to = at + strlen(" -> ");
        assert_contains(picture,
                        arena_format(context, "\n%.*s [label", (int)strcspn(to, " "), to).start);
    }
}

static void every_edge_of_a_random_selection_joins_two_nodes(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 200; seed++)
        in_sandbox(check_random_picture, &seed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(ops_show_their_data_flow_with_free_values_and_types),
        SANDBOX_TEST(a_function_alone_shows_its_regions_and_branches),
        SANDBOX_TEST(symbols_show_each_reference_once),
        SANDBOX_TEST(any_bytes_stay_text),
        SANDBOX_TEST(weights_are_clipped),
        SANDBOX_TEST(the_deepest_nesting_is_drawn),
        cmocka_unit_test(every_edge_of_a_random_selection_joins_two_nodes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
