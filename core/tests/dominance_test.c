#include "core/ir/dominance.h"
#include "core/ir/operation.h"
#include "core/tests/sandbox.h"

/* Whether the result of the op x.def could be used by the op x.use. */
static enum reach reach_in(struct context *context, const char *text)
{
    struct document *document = sandbox_parse(sandbox_registry(context), text_from(text));
    const struct op *definition = document->root;
    const struct op *user = document->root;
    FOR_EACH_NESTED_OP (op, document->root) {
        definition = text_is(op_name(document, op)->text, "x.def") ? op : definition;
        user = text_is(op_name(document, op)->text, "x.use") ? op : user;
    }
    return value_reaches(&(struct dominance){.document = document}, op_result(definition, 0), user);
}

#define DEFINE "%v = x.def\n"
#define USE "x.use\n"
#define FUNCTION(body) "func.func @f(%c: i1) {\n" body "}\n"

static void order_matters_except_in_graph_regions(struct context *context)
{
    assert_int_equal(reach_in(context, FUNCTION(DEFINE USE)), REACHES);
    assert_int_equal(reach_in(context, FUNCTION(USE DEFINE)), NOT_DOMINATED);
    assert_int_equal(reach_in(context, "module {\n" USE DEFINE "}"), REACHES);
    assert_int_equal(reach_in(context, "x.unknown {\n" USE DEFINE "}"), REACHES_IF_GRAPH);
}

static void values_enter_regions_that_are_not_isolated_and_never_leave(struct context *context)
{
    assert_int_equal(reach_in(context, FUNCTION(DEFINE "scf.if %c {\n" USE "}\n")), REACHES);
    assert_int_equal(reach_in(context, FUNCTION("scf.if %c {\n" DEFINE "}\n" USE)), OUT_OF_SCOPE);
    assert_int_equal(reach_in(context, DEFINE FUNCTION(USE)), ISOLATED);
}

static void branches_and_not_the_text_order_decide_between_blocks(struct context *context)
{
    assert_int_equal(reach_in(context, FUNCTION("cf.br ^b\n^a:\n" USE "return\n^b:\n" DEFINE
                                                "cf.cond_br %c, ^a, ^b\n")),
                     REACHES);
    assert_int_equal(reach_in(context, FUNCTION("cf.cond_br %c, ^a, ^b\n^a:\n" DEFINE
                                                "cf.br ^b\n^b:\n" USE "cf.br ^a\n")),
                     NOT_DOMINATED);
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
