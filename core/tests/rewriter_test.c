#include "core/print/print.h"
#include "core/rewrite/rewriter.h"
#include "core/tests/sandbox.h"

struct printout {
    struct sink sink;
    struct buffer text;
};

static void append(struct sink *sink, struct text text)
{
    buffer_append(&((struct printout *)sink)->text, text);
}

static void assert_prints(struct rewriter *rewriter, const char *expected)
{
    struct printout printout = {{.write = append}, {.context = rewriter->context}};
    print_op_tree(rewriter->document, rewriter->root, 0, &printout.sink);
    assert_string_equal(buffer_text(&printout.text).start, expected);
}

static struct rewriter begin(struct context *context, const char *text)
{
    return rewriter_begin(sandbox_parse(sandbox_registry(context), text_from(text)));
}

/* Counts the ops in text order, from 1. */
static struct op *nth_op(const struct rewriter *rewriter, size_t number)
{
    struct op *op = rewriter->root;
    while (number--)
        op = walk_next(op, rewriter->root);
    return op;
}

static void a_fragment_of_several_ops_replaces_an_op(struct context *context)
{
    struct rewriter rewriter = begin(context, "func.func @f(%c: i1, %t: f32) -> f32 {\n"
                                              "  %y = x.old %c, %t : f32\n"
                                              "  return %y : f32\n"
                                              "}\n");
    struct op *old = nth_op(&rewriter, 2);
    struct value *operands[] = {op_uses(old)[0].value, op_uses(old)[1].value};
    struct fragment fragment = {TEXT("%t = arith.negf %$1 : f32\n"
                                     "%r = scf.if %$0 -> f32 {\n"
                                     "  scf.yield %t : f32\n"
                                     "} else {\n"
                                     "  scf.yield %$1 : f32\n"
                                     "}"),
                                operands, .operand_count = 2};
    struct value *result = op_result(rewriter_create(&rewriter, &fragment, point_before(old)), 0);
    rewriter_replace_op(&rewriter, old, &result);
    rewriter_commit(&rewriter);
    assert_prints(&rewriter, "func.func @f(%c: i1, %t: f32) -> f32 {\n"
                             "  %t_1 = arith.negf %t : f32\n"
                             "  %y = scf.if %c -> f32 {\n"
                             "    scf.yield %t_1 : f32\n"
                             "  } else {\n"
                             "    scf.yield %t : f32\n"
                             "  }\n"
                             "  return %y : f32\n"
                             "}\n");
}

static void a_mapping_holds_for_earlier_clones_too(struct context *context)
{
    struct rewriter rewriter = begin(context, "%a = x.op %b {to = @g}\n"
                                              "%b = x.op %a\n"
                                              "func.func private @g()\n");
    struct op *ops[] = {nth_op(&rewriter, 1), nth_op(&rewriter, 2), nth_op(&rewriter, 3)};
    struct mapping mapping = {0};
    for (size_t i = 0; i < COUNT_OF(ops); i++)
        rewriter_map_op(&rewriter, &mapping, ops[i],
                        rewriter_clone(&rewriter, ops[i], point_after(ops[i]),
                                       &(struct cloning){CLONE_ALL, .mapping = &mapping}));
    rewriter_rename_results(&rewriter, ops[0]->next, (struct name_pattern){.text = TEXT("c")});
    rewriter_rename_results(&rewriter, ops[1]->next, (struct name_pattern){.text = TEXT("d")});
    rewriter_commit(&rewriter);
    assert_prints(&rewriter, "%a = x.op %b {to = @g}\n"
                             "%c = x.op %d {to = @g_1}\n"
                             "%b = x.op %a\n"
                             "%d = x.op %c\n"
                             "func.func private @g()\n"
                             "func.func private @g_1()\n");
}

static void references_follow_a_rename_that_comes_after_other_edits(struct context *context)
{
    struct rewriter rewriter = begin(context, "func.func @f() {\n"
                                              "  call @f() : () -> ()\n"
                                              "  return\n"
                                              "}\n"
                                              "func.func private @unused()\n");
    struct op *function = nth_op(&rewriter, 1);
    struct op *unused = nth_op(&rewriter, 4);
    rewriter_clone(&rewriter, function, point_after(function),
                   &(struct cloning){.options = CLONE_ALL});
    rewriter_rename_symbol(&rewriter, function, (struct name_pattern){.text = TEXT("g")});
    rewriter_erase(&rewriter, unused);
    struct commit_report report = rewriter_commit(&rewriter);
    assert_prints(&rewriter, "func.func @g() {\n"
                             "  call @g() : () -> ()\n"
                             "  return\n"
                             "}\n"
                             "func.func @f_1() {\n"
                             "  call @g() : () -> ()\n"
                             "  return\n"
                             "}\n");
    assert_int_equal(report.renamed.count, 1);
    assert_text(context, report.renamed.items[0].old_name, "f");
    assert_int_equal(report.erased.count, 1);
    assert_ptr_equal(report.erased.items[0], unused);
}

static void an_argument_stays_valid_while_others_are_added(struct context *context)
{
    struct rewriter rewriter = begin(context, "func.func @f(%a: i8, %b: i8) {\n"
                                              "  x.use %a\n"
                                              "}\n");
    struct op *function = nth_op(&rewriter, 1);
    struct value *first = &op_regions(function)->first->arguments[0].value;
    struct text_list types = {&TEXT("i8"), 1};
    struct value *added = &rewriter_add_arguments(&rewriter, function, types)->value;
    rewriter_add_arguments(&rewriter, function, types);
    rewriter_erase_value(&rewriter, first);
    rewriter_replace_uses(&rewriter, first, added, TYPES_AGREE, NULL);
    rewriter_commit(&rewriter);
    assert_prints(&rewriter, "func.func @f(%b: i8, %0: i8, %1: i8) {\n"
                             "  x.use %0\n"
                             "}\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_fragment_of_several_ops_replaces_an_op),
        SANDBOX_TEST(a_mapping_holds_for_earlier_clones_too),
        SANDBOX_TEST(references_follow_a_rename_that_comes_after_other_edits),
        SANDBOX_TEST(an_argument_stays_valid_while_others_are_added),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
