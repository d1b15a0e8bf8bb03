/* The fuzzer whose input is a test. It never runs what a RUN line says: the update of checks is
 * driven through the core, with the test's own text for the compiler's output. */
#include "cli/tests/fuzz_entries.h"
#include "cli/tests/harness.h"
#include "core/lit/commands.h"
#include "core/lit/update.h"
#include "core/tests/choices.h"
#include "core/tests/sandbox.h"

enum {
    MAX_ROUNDS = 8
};

struct trial {
    struct context context;
    struct text input;
};

static void ignore_warning(struct host *host, const struct diagnostic *warning)
{
    (void)host;
    (void)warning;
}

/* FileCheck's part is played by an error on some line. */
static void update_without_programs(void *argument)
{
    struct trial *trial = argument;
    struct context *context = &trial->context;
    struct text text = sandbox_source(context, trial->input)->text;
    const struct lit_test *test = lit_read_test(context, text);
    struct choices choices = {.seed = text.length};
    if (!test->checkers.count)
        return;
    struct update *update = update_begin(
        context,
        &(struct update_request){
            test, {&text, 1}, TEXT("\n"), TEXT("/d/t"), .registry = sandbox_registry(context)});
    for (size_t i = 0; i < test->checkers.count; i++)
        update_take_printout(update, i, text);
    for (size_t round = 0; round < MAX_ROUNDS; round++) {
        size_t checker = choose(&choices, test->checkers.count);
        size_t line = 1 + choose(&choices, 1 + text_count(update_proposal(update), '\n') % 60000);
        if (!one_in(&choices, 3))
            update_take_errors(update, checker,
                               arena_format(context, "/d/t:%zu:1: error: no\n", line));
        if (!update_revise(update))
            break;
        if (lit_read_test(context, update_proposal(update))->run_lines.count >
            test->run_lines.count)
            give_up("a new check is a RUN line");
    }
    update_warn(update);
    struct test_paths paths = {TEXT("/d/o"), TEXT("/d/t"), TEXT("/d/u"), TEXT("/d/p"), "opt"};
    for (size_t i = 0; i < test->checkers.count; i++)
        checker_command(context, test, i, &paths);
    for (size_t i = 0; i < test->run_lines.count; i++)
        run_line_command(context, test, i, &paths);
}

static void try_update(struct text input)
{
    struct test_heap heap = test_heap();
    struct host host = {.heap = &heap.heap, .warn = ignore_warning};
    struct trial trial = {.input = input};
    context_init(&trial.context, &host, 0);
    host_guard(&host, update_without_programs, &trial);
    context_destroy(&trial.context);
    if (heap.live_blocks)
        give_up("%zu blocks leaked", (size_t)heap.live_blocks);
}

static void try_edit(struct text input, const char *const *arguments)
{
    struct outcome outcome = run_program(input, arguments);
    if (outcome.status != EXIT_DONE && (outcome.output_length || !outcome.errors_length))
        give_up("%s failed without a word, or after it had printed", arguments[0]);
    outcome_release(&outcome);
}

void fuzz_lit(struct text input)
{
    try_update(input);
    try_edit(input, ARGUMENTS("--rename-op", "old.*=new.*", "--rename-op", "func.call=func.jump"));
    try_edit(input, ARGUMENTS("--rename-attr", "size=length", "--rename-attr", "map=a.map"));
    struct outcome outcome = run_program(input, ARGUMENTS("--cat"));
    if (outcome.status == EXIT_DONE) {
        if (!text_equal(outcome_text(&outcome), input))
            give_up("--cat changed the test");
        try_edit(input, ARGUMENTS("/*:nth(-1), /*/*:nth(1)", "--map", "f32=f16"));
        try_edit(input,
                 ARGUMENTS("func.func", "--rename", "new_{name}", "--strip=locations,unused"));
        try_edit(input, ARGUMENTS("-d", "/*:nth(1)"));
        try_edit(input, ARGUMENTS("-x", "--each", "/*, /*/*"));
        try_edit(input, ARGUMENTS("/*:nth(-1)", "--replace", "--before", "@first, @above, @Left"));
    }
    outcome_release(&outcome);
}
