/* Exhausted memory and damaged input. */
#include "cli/tests/fuzz_entries.h"
#include "cli/tests/scratch.h"

#include <glob.h>

static char *document;
static char *definitions;

static int read_samples(void **state)
{
    (void)state;
    size_t length;
    document = read_file(RICH_DOCUMENT, &length);
    definitions = read_file("testdata/fuzz/toy.ops", &length);
    return 0;
}

static int release_samples(void **state)
{
    (void)state;
    free(document);
    free(definitions);
    return 0;
}

/* Returns false once the run needs fewer allocations than `number`. The harness checks for leaks.
 */
static bool fail_allocation(const char *const *arguments, size_t number, bool keeps_failing)
{
    struct test_heap heap = test_heap();
    heap.heap.arena_chunk_limit = 512;
    heap.fails_at = number;
    heap.keeps_failing = keeps_failing;
    struct outcome outcome = run_on_heap(&heap, text_from(definitions), arguments);
    assert_int_equal(outcome.status, heap_has_failed(&heap) ? EXIT_ERROR : EXIT_DONE);
    if (heap_has_failed(&heap)) {
        assert_contains(outcome.errors, "out of memory");
        assert_file_holds("a.mlir", document);
        assert_file_holds("b.mlir", document);
    }
    assert_int_equal(count_files(), 2);
    outcome_release(&outcome);
    return heap_has_failed(&heap);
}

static void fail_each_allocation(const char *const *arguments)
{
    for (int keeps_failing = 0; keeps_failing < 2; keeps_failing++) {
        write_file("a.mlir", document);
        write_file("b.mlir", document);
        size_t number = 1;
        while (fail_allocation(arguments, number, keeps_failing))
            number++;
        assert_true(number > 50);
    }
}

static void cloning_reports_every_failed_allocation(void **state)
{
    (void)state;
    fail_each_allocation(ARGUMENTS("--together", "-n", "2", "@loops, @inner", "a.mlir"));
    fail_each_allocation(ARGUMENTS("--clone-none", "scf.for, @rows", "a.mlir"));
}

static void rewiring_reports_every_failed_allocation(void **state)
{
    (void)state;
    fail_each_allocation(ARGUMENTS("--per-use", "--erase", "%one, @weights", "a.mlir"));
    fail_each_allocation(ARGUMENTS("--replace", "--name", "new", "@leaf", "a.mlir"));
    fail_each_allocation(ARGUMENTS("--replace-uses", "-t", "i64", "%sum", "a.mlir"));
}

static void extraction_reports_every_failed_allocation(void **state)
{
    (void)state;
    fail_each_allocation(ARGUMENTS("--extract", "--each", "@loops, %less:defs", "a.mlir"));
}

static void listing_reports_every_failed_allocation(void **state)
{
    (void)state;
    fail_each_allocation(ARGUMENTS("--json", "*:not(*:type(i1)), *(_, _):uses(1..)", "a.mlir"));
}

static void definitions_report_every_failed_allocation(void **state)
{
    (void)state;
    fail_each_allocation(ARGUMENTS("--ops", "-", "--cat", "--generic", "a.mlir"));
}

static void no_failed_allocation_changes_a_file(void **state)
{
    (void)state;
    fail_each_allocation(ARGUMENTS("-i", "--keep-going", "%zero", "a.mlir", "b.mlir"));
}

static void every_prefix_parses_or_gets_a_diagnostic(void **state)
{
    (void)state;
    for (size_t length = 0; document[length]; length++) {
        struct text prefix = {document, length};
        struct outcome outcome = run_program(prefix, ARGUMENTS("--cat"));
        if (outcome.status == EXIT_DONE) {
            assert_true(text_equal(outcome_text(&outcome), prefix));
        } else {
            assert_int_equal(outcome.status, EXIT_ERROR);
            assert_int_equal(outcome.output_length, 0);
            assert_true(text_starts_with(text_from(outcome.errors), TEXT("<stdin>:")));
            assert_contains(outcome.errors, ": error: ");
        }
        outcome_release(&outcome);
    }
}

static void every_prefix_of_definitions_loads_or_gets_a_diagnostic(void **state)
{
    (void)state;
    for (size_t length = 0; definitions[length]; length++)
        fuzz_definitions((struct text){definitions, length});
}

/* Returns the number of inputs. */
static size_t replay(const char *pattern, void (*entry)(struct text input))
{
    glob_t paths;
    if (glob(pattern, 0, NULL, &paths) != 0)
        return 0;
    size_t count = paths.gl_pathc;
    for (size_t i = 0; i < count; i++) {
        size_t length;
        char *input = read_file(paths.gl_pathv[i], &length);
        entry((struct text){input, length});
        free(input);
    }
    globfree(&paths);
    return count;
}

static void the_fuzzers_regression_inputs_break_no_promise(void **state)
{
    (void)state;
    size_t count = replay("testdata/fuzz/regressions/parser/*", fuzz_parser);
    count += replay("testdata/fuzz/regressions/selector/*", fuzz_selector);
    count += replay("testdata/fuzz/regressions/definitions/*", fuzz_definitions);
    count += replay("testdata/fuzz/regressions/reducer/*", fuzz_reducer);
    count += replay("testdata/fuzz/regressions/edits/*", fuzz_edits);
    count += replay("testdata/fuzz/regressions/log/*", fuzz_log);
    assert_true(count > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(cloning_reports_every_failed_allocation),
        SCRATCH_TEST(rewiring_reports_every_failed_allocation),
        SCRATCH_TEST(extraction_reports_every_failed_allocation),
        SCRATCH_TEST(listing_reports_every_failed_allocation),
        SCRATCH_TEST(definitions_report_every_failed_allocation),
        SCRATCH_TEST(no_failed_allocation_changes_a_file),
        cmocka_unit_test(every_prefix_parses_or_gets_a_diagnostic),
        cmocka_unit_test(every_prefix_of_definitions_loads_or_gets_a_diagnostic),
        cmocka_unit_test(the_fuzzers_regression_inputs_break_no_promise),
    };
    return cmocka_run_group_tests(tests, read_samples, release_samples);
}
