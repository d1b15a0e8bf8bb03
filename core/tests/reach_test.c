#include "core/rewrite/rewriter.h"
#include "core/tests/sandbox.h"

/* Makes the op x.use use the result of the op x.def. */
static void rewire(struct context *context, struct text text)
{
    struct document *document = sandbox_parse(sandbox_registry(context), text);
    const struct op *definition = document->root;
    const struct op *user = document->root;
    FOR_EACH_NESTED_OP (op, document->root) {
        definition = text_is(op_name(document, op)->text, "x.def") ? op : definition;
        user = text_is(op_name(document, op)->text, "x.use") ? op : user;
    }
    struct rewriter rewriter = rewriter_begin(document);
    struct use_change change = {.use = op_uses(user), .value = op_result(definition, 0)};
    rewriter_set_uses(&rewriter, &(use_change_vector){&change, 1, 1}, TYPES_AGREE);
    rewriter_commit(&rewriter);
}

#define DEFINE "%v = x.def\n"
#define USE "%u = x.use %u\n"
#define FUNCTION(body) "func.func @f(%c: i1) {\n" body "}\n"
#define assert_reaches(text) assert_string_equal(refusal_of(context, rewire, text), "")
#define assert_refused(text, part) assert_contains(refusal_of(context, rewire, text), part)

static void order_matters_except_in_graph_regions(struct context *context)
{
    assert_reaches(FUNCTION(DEFINE USE));
    assert_refused(FUNCTION(USE DEFINE), "would not dominate");
    assert_reaches("module {\n" USE DEFINE "}");
}

static void values_enter_regions_that_are_not_isolated_and_never_leave(struct context *context)
{
    assert_reaches(FUNCTION(DEFINE "scf.if %c {\n" USE "}\n"));
    assert_refused(FUNCTION("scf.if %c {\n" DEFINE "}\n" USE), "out of scope");
    assert_refused(DEFINE FUNCTION(USE), "isolated from above");
}

static void branches_and_not_the_text_order_decide_between_blocks(struct context *context)
{
    assert_reaches(
        FUNCTION("cf.br ^b\n^a:\n" USE "return\n^b:\n" DEFINE "cf.cond_br %c, ^a, ^b\n"));
    assert_refused(
        FUNCTION("cf.cond_br %c, ^a, ^b\n^a:\n" DEFINE "cf.br ^b\n^b:\n" USE "cf.br ^a\n"),
        "would not dominate");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(order_matters_except_in_graph_regions),
        SANDBOX_TEST(values_enter_regions_that_are_not_isolated_and_never_leave),
        SANDBOX_TEST(branches_and_not_the_text_order_decide_between_blocks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
