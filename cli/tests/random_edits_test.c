/* Applies random sequences of edits to random IR, and holds each output against the edited graph.
 */
#include "cli/tests/random_edit.h"
#include "cli/tests/replay.h"
#include "core/ir/symbol_uses.h"
#include "core/ir/value.h"
#include "core/tests/graph.h"
#include "core/tests/random_ir.h"
#include "core/tests/sandbox.h"

enum {
    SEED_COUNT = 1000,
    EDITS_PER_SEED = 12,
    LARGEST_EDITED = 8 << 10,
};

struct step {
    struct random_edit edit;
    struct text before, after;
};

static void check_step(struct context *context, void *argument)
{
    const struct step *step = argument;
    struct registry *registry = sandbox_registry(context);
    struct document *edited = sandbox_parse(registry, step->before);
    replay_edit(edited, step->edit.arguments);
    const char *fault = graph_verify(edited);
    if (fault) {
        print_edit(&step->edit, step->before, step->after);
        fail_msg("%s", fault);
    }
    struct text expected = graph_describe(edited);
    struct text reparsed = graph_describe(sandbox_parse(registry, step->after));
    if (!text_equal(expected, reparsed))
        print_edit(&step->edit, step->before, step->after);
    while (expected.length || reparsed.length)
        assert_text(context, text_take_line(&reparsed),
                    arena_text(context, text_take_line(&expected)).start);
}

/* Mapped types and omissions show in the text alone, and replay_edit does not group. */
static bool shows_in_graph(const struct random_edit *edit)
{
    static const char *const others[] = {"--map=i", "--strip", "--weights", "--each", "--op-name"};
    for (size_t i = 0; i < edit->count; i++)
        for (size_t j = 0; j < COUNT_OF(others); j++)
            if (text_starts_with(text_from(edit->arguments[i]), text_from(others[j])))
                return false;
    return true;
}

/* For testdata/check-edits.sh, which has mlir-opt read them. */
static void save_step(const struct step *step)
{
    const char *path = getenv("SAVED_EDITS");
    if (!path)
        return;
    FILE *file = fopen(path, "a");
    assert_non_null(file);
    fprintf(file, "%.*s\n// -----\n//", (int)step->before.length, step->before.start);
    for (size_t i = 0; i < step->edit.count; i++)
        fprintf(file, " '%s'", step->edit.arguments[i]);
    fprintf(file, "\n%.*s\n// -----\n", (int)step->after.length, step->after.start);
    assert_int_equal(fclose(file), 0);
}

static const char *const kinds[] = {
    "--times",      "--before",      "--after",        "--map",          "--together",
    "--name",       "--visibility",  "--replace",      "--replace-uses", "--replace-uses-with",
    "--per-use",    "--uses-in",     "--erase",        "--drop-uses",    "--delete",
    "--no-regions", "--no-operands", "--result-types", "--set",          "--unset",
    "--bind",       "--op-name",     "--outline",      "--inline",       "--strip",
};

static void count_kinds(const struct random_edit *edit, size_t *counts)
{
    for (size_t i = 0; i < edit->count; i++) {
        struct text option = {edit->arguments[i], strcspn(edit->arguments[i], "=")};
        for (size_t kind = 0; kind < COUNT_OF(kinds); kind++)
            counts[kind] += text_is(option, kinds[kind]);
    }
}

static void edit_repeatedly(struct choices *choices, size_t *counts)
{
    struct outcome current = {.output = random_ir(choices)};
    current.output_length = strlen(current.output);
    for (size_t i = 0; i < EDITS_PER_SEED && current.output_length < LARGEST_EDITED; i++) {
        struct step step = {.before = outcome_text(&current)};
        choose_edit(&step.edit, choices, step.before);
        struct outcome edited = run_program(step.before, step.edit.arguments);
        if (edited.status != EXIT_DONE) {
            assert_int_equal(edited.output_length, 0);
            outcome_release(&edited);
            continue;
        }
        step.after = outcome_text(&edited);
        check_parses(&step.edit, step.before, step.after);
        if (shows_in_graph(&step.edit))
            in_sandbox(check_step, &step);
        save_step(&step);
        count_kinds(&step.edit, counts);
        outcome_release(&current);
        current = edited;
    }
    outcome_release(&current);
}

static void printed_edits_reparse_to_the_edited_graph(void **state)
{
    (void)state;
    size_t counts[COUNT_OF(kinds)] = {0};
    const char *wanted = getenv("SEED_COUNT");
    uint64_t seed_count = wanted ? strtoull(wanted, NULL, 10) : SEED_COUNT;
    for (uint64_t seed = 0; seed < seed_count; seed++)
        edit_repeatedly(&(struct choices){.seed = seed}, counts);
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++)
        if (counts[kind] < 20)
            fail_msg("only %zu edits with %s succeeded", counts[kind], kinds[kind]);
}

static void replacing_ops_by_their_clones_changes_no_byte(void **state)
{
    (void)state;
    static const char *const selectors[] = {"arith.*", "toy.*", "scf.for", "func.func", "*"};
    for (uint64_t seed = 0; seed < SEED_COUNT / 4; seed++) {
        struct choices choices = {.seed = seed};
        char *text = random_ir(&choices);
        struct outcome outcome =
            run_program(text_from(text),
                        ARGUMENTS("--replace", "--allow-empty", CHOOSE_FROM(&choices, selectors)));
        assert_string_equal(outcome.errors, "");
        assert_string_equal(outcome.output, text);
        outcome_release(&outcome);
        free(text);
    }
}

static void the_verifier_notices_a_use_in_the_wrong_list(struct context *context)
{
    struct document *document = sandbox_parse(sandbox_registry(context),
                                              TEXT("%a, %b = toy.two : i32\ntoy.use %a : i32\n"));
    struct op *two = op_regions(document->root)->first->first;
    assert_null(graph_verify(document));
    op_uses(two->next)->value = op_result(two, 1);
    assert_string_equal(graph_verify(document), "a use is in another value's list");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(printed_edits_reparse_to_the_edited_graph),
        cmocka_unit_test(replacing_ops_by_their_clones_changes_no_byte),
        SANDBOX_TEST(the_verifier_notices_a_use_in_the_wrong_list),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
