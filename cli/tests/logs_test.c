/* Logs that are too long, too many or too damaged for a transcript. */
#include "cli/tests/fuzz_entries.h"
#include "cli/tests/scratch.h"

enum {
    DUMP_COUNT = 1500,
    OPS_PER_DUMP = 40,
};

/* The dumps grow by an op each 500, and differ in length so that markers meet the ends of reads. */
static struct text long_log(struct context *context)
{
    struct buffer log = {.context = context};
    for (size_t i = 0; i < DUMP_COUNT; i++) {
        buffer_append(&log, arena_format(context,
                                         "// -----// IR Dump After P%zu (p%zu) //----- //\n"
                                         "func.func @f%zu(%%a: i32) {\n",
                                         i % 5, i, i % 2));
        for (size_t j = 0; j < OPS_PER_DUMP + i / 500; j++)
            buffer_append(&log, arena_format(context, "  %%%zu = x.op %%a : i32\n", j));
        buffer_append(&log,
                      arena_format(context, "}\n\nf.mlir:1:1: remark: %*s\n", (int)(i % 97), ""));
    }
    return buffer_text(&log);
}

struct watched_heap {
    struct test_heap base;
    void *(*resize)(struct heap *heap, void *block, size_t old_size, size_t size);
    size_t largest, most_blocks;
};

static void *watch(struct heap *heap, void *block, size_t old_size, size_t size)
{
    struct watched_heap *watched = (struct watched_heap *)heap;
    if (size > watched->largest)
        watched->largest = size;
    if (watched->base.live_blocks > watched->most_blocks)
        watched->most_blocks = watched->base.live_blocks;
    return watched->resize(heap, block, old_size, size);
}

static void expect_streamed(struct text log, const char *const *arguments, const char *part)
{
    struct watched_heap heap = {test_heap(), test_heap().heap.resize, 0, 0};
    heap.base.heap.resize = watch;
    struct outcome outcome = run_on_heap(&heap.base, log, arguments);
    assert_string_equal(outcome.errors, "");
    assert_contains(outcome.output, part);
    assert_true(heap.largest < log.length / 4);
    assert_true(heap.most_blocks < DUMP_COUNT / 2);
    outcome_release(&outcome);
}

static void a_log_from_a_pipe_is_not_held(struct context *context)
{
    struct text log = long_log(context);
    expect_streamed(log, ARGUMENTS("-c", "x.op"), "61500\n");
    expect_streamed(log, ARGUMENTS("--stats", "func.*"), "1500\tfunc.func\n");
    expect_streamed(log, ARGUMENTS("--chunk", "-2", "-l", "@*"), "<stdin>:68908:1: func.func @f0");
    expect_streamed(log, ARGUMENTS("--chunk", "501", "-c", "x.op"), "41\n");
    expect_streamed(log, ARGUMENTS("--history", "x.op"), "1002\tP1\t@f1\t41 -> 42\n");
    expect_streamed(log, ARGUMENTS("--diff"), "+++ @f0 after P0 (p500), chunk 501\n");
}

static void compare_pipe_and_file(struct context *context, void *argument)
{
    (void)argument;
    struct text log = long_log(context);
    write_file("<stdin>", log.start);
    static const char *const commands[][3] = {
        {"-l", "func.func", "--split-input-file"},
        {"--chunk=P3", "-x", "@f0"},
        {"--chunk=-700", "--json", "@*"},
        {"--diff", "-s", "x.op"},
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const char *const *words = commands[i];
        struct outcome piped = run_program(log, ARGUMENTS(words[0], words[1], words[2]));
        struct outcome mapped =
            run_program(NO_TEXT, ARGUMENTS(words[0], words[1], words[2], "<stdin>"));
        assert_true(piped.output_length > 0);
        assert_string_equal(piped.output, mapped.output);
        outcome_release(&piped);
        outcome_release(&mapped);
    }
}

static void a_log_reads_the_same_from_a_pipe_and_from_a_file(void **state)
{
    in_sandbox(compare_pipe_and_file, state);
}

static void select_each_function(struct context *context, void *argument)
{
    (void)argument;
    static const char *const patterns[][2] = {
        {"@g", "//x.a"}, {"*[n=", "]"}, {"", ""}, {"x.a:nth(", ")"}, {"func.func/%v", ""},
    };
    struct buffer ir = {.context = context};
    for (size_t i = 1; i <= 5000; i++)
        buffer_append(
            &ir,
            arena_format(context, "func.func @g%zu() { %%v%zu = \"x.a\"() {n = %zu} : () -> i1 }\n",
                         i, i, i));
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        struct buffer selectors = {.context = context};
        for (size_t n = 2; n <= 5000; n += 2)
            buffer_append(&selectors,
                          arena_format(context, "%s%zu%s\n", patterns[i][0], n, patterns[i][1]));
        write_file("selectors", buffer_text(&selectors).start);
        struct outcome outcome = run_program(buffer_text(&ir), ARGUMENTS("-c", "-f", "selectors"));
        assert_string_equal(outcome.output, "2500\n");
        outcome_release(&outcome);
    }
}

static void a_selector_for_each_of_5000_functions_finds_its_op(void **state)
{
    in_sandbox(select_each_function, state);
}

/* Expanding the last would take 2^5000 bytes. */
static void locations_are_searched_without_being_expanded(struct context *context)
{
    struct buffer ir = {.context = context};
    buffer_string(&ir, "#l0 = loc(\"a\":1:2)\n");
    for (size_t i = 0; i < 5000; i++)
        buffer_append(&ir,
                      arena_format(context, "#l%zu = loc(fused[#l%zu, #l%zu])\n", i + 1, i, i));
    buffer_string(&ir, "x.a loc(#l5000)\n");
    struct outcome outcome =
        run_program(buffer_text(&ir), ARGUMENTS("-c", "*:loc(a:1):not(*:loc(z*))"));
    assert_string_equal(outcome.output, "1\n");
    outcome_release(&outcome);
}

static void every_prefix_of_a_log_is_read_or_gets_a_diagnostic(void **state)
{
    (void)state;
    size_t length;
    char *log = read_file("testdata/logs/crashed.log", &length);
    for (size_t i = 0; i <= length; i++)
        fuzz_log((struct text){log, i});
    free(log);
}

/* The harness checks for leaks. */
static void fail_each_allocation(const char *path, const char *const *arguments)
{
    size_t length;
    char *log = read_file(path, &length);
    for (size_t number = 1, is_done = false; !is_done; number++) {
        struct test_heap heap = test_heap();
        heap.heap.arena_slab_limit = 512;
        heap.fails_at = number;
        struct outcome outcome = run_on_heap(&heap, (struct text){log, length}, arguments);
        is_done = !heap_has_failed(&heap);
        assert_int_equal(outcome.status == EXIT_ERROR, !is_done);
        assert_contains(outcome.errors, is_done ? "" : "out of memory");
        outcome_release(&outcome);
    }
    free(log);
}

static void looking_reports_every_failed_allocation(void **state)
{
    (void)state;
    const char *log = "testdata/logs/nested.log";
    const char *ir = "testdata/select/memory.mlir";
    fail_each_allocation(log, ARGUMENTS("--diff"));
    fail_each_allocation(log, ARGUMENTS("--history", "x.*"));
    fail_each_allocation(log, ARGUMENTS("--chunk", "After", "--stats", "@inner"));
    fail_each_allocation("testdata/logs/noisy.log", ARGUMENTS("@g", "--rename", "h"));
    fail_each_allocation(ir, ARGUMENTS("--diff", "testdata/diff/before.mlir", "-"));
    fail_each_allocation(ir, ARGUMENTS("--dot", "%w:defs(memory), %j:top, 5, 6"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_log_from_a_pipe_is_not_held),
        SCRATCH_TEST(a_log_reads_the_same_from_a_pipe_and_from_a_file),
        SCRATCH_TEST(a_selector_for_each_of_5000_functions_finds_its_op),
        SANDBOX_TEST(locations_are_searched_without_being_expanded),
        cmocka_unit_test(every_prefix_of_a_log_is_read_or_gets_a_diagnostic),
        cmocka_unit_test(looking_reports_every_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
