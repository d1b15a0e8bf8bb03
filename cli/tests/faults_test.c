/* Exhausted memory and damaged input. */
#include "cli/tests/fuzz_entries.h"
#include "cli/tests/scratch.h"
#include "core/reduce/candidate.h"
#include "core/tests/random_ir.h"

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
    heap.heap.arena_slab_limit = 512;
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

static void rewriting_reports_every_failed_allocation(void **state)
{
    (void)state;
    fail_each_allocation(ARGUMENTS(
        "--rewrite", "%r = scf.for $H... { $B... } => %r = scf.for $H... { a.first ; $B... }",
        "--rewrite", "%r = arith.muli %a, %b $F... : $T => %r = arith.addi %a, %b $F... : $T",
        "a.mlir"));
    fail_each_allocation(ARGUMENTS(
        "--repeat", "-s", "@loops//*", "--rewrite",
        "%r = arith.cmpi slt, %a, %b : $T => %r = arith.cmpi sgt, %b, %a : $T", "a.mlir"));
    fail_each_allocation(
        ARGUMENTS("--allow-empty", "-l", "--match", "%r = arith.muli %a, %b : i1", "a.mlir"));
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

static void specialising_reports_every_failed_allocation(void **state)
{
    (void)state;
    fail_each_allocation(ARGUMENTS("@loops", "--map", "f32=f16", "--set", "my.tag", "a.mlir"));
    fail_each_allocation(ARGUMENTS("@loops", "--bind", "%a=3", "a.mlir"));
    fail_each_allocation(ARGUMENTS("--replace", "arith.muli", "--op-name", "arith.addi", "--unset",
                                   "overflowFlags", "a.mlir"));
}

static void reshaping_reports_every_failed_allocation(void **state)
{
    (void)state;
    fail_each_allocation(ARGUMENTS("--outline", "--each", "scf.for, linalg.fill", "a.mlir"));
    fail_each_allocation(ARGUMENTS("--extract", "--each", "--unique", "arith.muli", "a.mlir"));
    fail_each_allocation(ARGUMENTS("--link", "--only-needed", "a.mlir", "b.mlir"));
    fail_each_allocation(ARGUMENTS("--extract", "memref.load:top:defs(memory)", "--keep-signature",
                                   "--return", "%sum", "a.mlir"));
    fail_each_allocation(ARGUMENTS("--cat", "--weights", "splat", "--weights-over", "4", "--strip",
                                   "locations,comments,unused", "a.mlir"));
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
    fail_each_allocation(ARGUMENTS("-i", "--dry-run", "%zero", "--then", "@leaf", "."));
}

/* For a run that reads standard input alone. */
static void fail_each_allocation_on(const char *input, const char *const *arguments)
{
    size_t file_count = count_files();
    for (size_t number = 1;; number++) {
        struct test_heap heap = test_heap();
        heap.heap.arena_slab_limit = 512;
        heap.fails_at = number;
        struct outcome outcome = run_on_heap(&heap, text_from(input), arguments);
        assert_int_equal(outcome.status, heap_has_failed(&heap) ? EXIT_ERROR : EXIT_DONE);
        assert_contains(outcome.errors, heap_has_failed(&heap) ? "out of memory" : "");
        assert_int_equal(count_files(), file_count);
        outcome_release(&outcome);
        if (!heap_has_failed(&heap))
            break;
    }
}

static void inlining_reports_every_failed_allocation(void **state)
{
    (void)state;
    fail_each_allocation_on("func.func @f(%c: i1) -> i1 {\n"
                            "  cf.cond_br %c, ^a, ^b\n^a:\n  return %c : i1\n"
                            "^b:\n  %r = call @f(%c) : (i1) -> i1\n  return %r : i1\n}\n",
                            ARGUMENTS("--inline", "func.call"));
}

/* Each run of these two starts processes, so the inputs are tiny. */
static void asking_the_compiler_reports_every_failed_allocation(void **state)
{
    (void)state;
    write_file("reply", "\"x.a\"() : () -> () loc(\"-\":1:1)\n");
    fail_each_allocation_on("x.a\n",
                            ARGUMENTS("--cat", "--generic", "--verify", "--opt", "cat reply; :"));
}

static void reducing_reports_every_failed_allocation(void **state)
{
    (void)state;
    setenv("TMPDIR", ".", true);
    fail_each_allocation_on("x.a\nx.b\n", ARGUMENTS("--reduce", "test -s", "-j", "2"));
    unsetenv("TMPDIR");
}

struct step_trial {
    struct context context;
    struct document *input;
    size_t step;
};

static void try_step(void *argument)
{
    struct step_trial *trial = argument;
    struct generator generator =
        generator_begin(&trial->context, &(struct reduction){.input = trial->input});
    struct schedule schedule = {trial->step, .is_polishing = steps[trial->step].is_polish};
    generator_next(&generator, &schedule, &(struct candidate){0});
}

/* A refusal means that there is no candidate, but exhaustion must not pass for one. */
static void each_step_reports_every_failed_allocation(struct context *context)
{
    struct step_trial trial = {.input =
                                   sandbox_parse(sandbox_registry(context), text_from(document))};
    for (; trial.step < step_count; trial.step++) {
        enum status status = STATUS_NO_MEMORY;
        for (size_t number = 1; status != STATUS_OK; number++) {
            struct test_heap heap = test_heap();
            heap.heap.arena_slab_limit = 2048;
            heap.fails_at = number;
            struct host host = {.heap = &heap.heap};
            context_init(&trial.context, &host, 0);
            status = host_guard(&host, try_step, &trial);
            context_destroy(&trial.context);
            assert_int_equal(status, heap_has_failed(&heap) ? STATUS_NO_MEMORY : STATUS_OK);
            assert_int_equal(heap.live_blocks, 0);
        }
    }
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

static void a_damaged_reply_is_used_or_refused(void **state)
{
    (void)state;
    size_t length;
    char *written = read_file("testdata/compiler/hidden.mlir", &length);
    char *reply = read_file("testdata/compiler/hidden.reply", &length);
    size_t used = 0;
    size_t trials = 300;
    for (uint64_t seed = 0; seed < trials; seed++) {
        char *damaged = random_damage(&(struct choices){.seed = seed}, reply);
        char input[8192];
        snprintf(input, sizeof input, "%s" PAIR_MARKER "%s", written, seed ? damaged : reply);
        bool is_used = try_compiler_reply(text_from(input));
        assert_true(is_used || seed);
        used += is_used;
        free(damaged);
    }
    assert_in_range(used, 2, trials - 1);
    free(written);
    free(reply);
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

static void every_prefix_of_rules_loads_or_gets_a_diagnostic(void **state)
{
    (void)state;
    size_t length;
    char *rules = read_file("testdata/patterns/format.rules", &length);
    for (size_t i = 0; i <= length; i++) {
        struct outcome outcome =
            run_program((struct text){rules, i}, ARGUMENTS("--explain", "--rules", "-"));
        assert_contains(outcome.status == EXIT_DONE ? outcome.output : outcome.errors,
                        outcome.status == EXIT_DONE ? "match step" : "<stdin>:");
        outcome_release(&outcome);
    }
    free(rules);
}

static void the_fuzzers_regression_inputs_break_no_promise(void **state)
{
    (void)state;
    size_t count = replay("testdata/fuzz/regressions/parser/*", fuzz_parser);
    count += replay("testdata/fuzz/regressions/selector/*", fuzz_selector);
    count += replay("testdata/fuzz/regressions/rules/*", fuzz_rules);
    count += replay("testdata/fuzz/regressions/definitions/*", fuzz_definitions);
    count += replay("testdata/fuzz/regressions/reducer/*", fuzz_reducer);
    count += replay("testdata/fuzz/regressions/edits/*", fuzz_edits);
    count += replay("testdata/fuzz/regressions/log/*", fuzz_log);
    count += replay("testdata/fuzz/regressions/compiler/*", fuzz_compiler);
    count += replay("testdata/fuzz/regressions/diff/*", fuzz_diff);
    count += replay("testdata/fuzz/*/npy/*", fuzz_npy);
    count += replay("testdata/fuzz/*/safetensors/*", fuzz_safetensors);
    count += replay("testdata/fuzz/regressions/lit/*", fuzz_lit);
    assert_true(count > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(cloning_reports_every_failed_allocation),
        SCRATCH_TEST(rewriting_reports_every_failed_allocation),
        SCRATCH_TEST(rewiring_reports_every_failed_allocation),
        SCRATCH_TEST(extraction_reports_every_failed_allocation),
        SCRATCH_TEST(specialising_reports_every_failed_allocation),
        SCRATCH_TEST(reshaping_reports_every_failed_allocation),
        SCRATCH_TEST(inlining_reports_every_failed_allocation),
        SCRATCH_TEST(asking_the_compiler_reports_every_failed_allocation),
        SCRATCH_TEST(listing_reports_every_failed_allocation),
        SCRATCH_TEST(definitions_report_every_failed_allocation),
        SCRATCH_TEST(no_failed_allocation_changes_a_file),
        SCRATCH_TEST(reducing_reports_every_failed_allocation),
        SANDBOX_TEST(each_step_reports_every_failed_allocation),
        cmocka_unit_test(every_prefix_parses_or_gets_a_diagnostic),
        cmocka_unit_test(every_prefix_of_definitions_loads_or_gets_a_diagnostic),
        cmocka_unit_test(every_prefix_of_rules_loads_or_gets_a_diagnostic),
        cmocka_unit_test(a_damaged_reply_is_used_or_refused),
        cmocka_unit_test(the_fuzzers_regression_inputs_break_no_promise),
    };
    return cmocka_run_group_tests(tests, read_samples, release_samples);
}
