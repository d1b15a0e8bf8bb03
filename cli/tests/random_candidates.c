#include "cli/tests/random_candidates.h"

#include "cli/tests/fuzz_entries.h"
#include "cli/tests/harness.h"
#include "core/reduce/candidate.h"
#include "core/tests/random_ir.h"
#include "core/tests/sandbox.h"

enum {
    WALK_LENGTH = 12
};

struct walk {
    struct context context;
    struct choices *choices;
    struct text text;
    FILE *saved;
    uint32_t steps_taken;
};

static struct schedule choose_schedule(struct choices *choices)
{
    struct schedule schedule = {.step = choose(choices, step_count)};
    schedule.is_polishing = steps[schedule.step].is_polish;
    schedule.level = one_in(choices, 2) ? choose(choices, 4) : 0;
    schedule.passed = one_in(choices, 2) ? choose(choices, 8) : 0;
    schedule.density = choose(choices, 8);
    return schedule;
}

/* A compiler whose passes change nothing. */
static struct text run_passes(struct tester *tester, struct context *context, struct text text,
                              struct text pipeline)
{
    (void)tester;
    (void)context;
    (void)pipeline;
    return text;
}

static void walk_on(void *argument)
{
    struct walk *walk = argument;
    struct reduction reduction = {.input =
                                      sandbox_parse(sandbox_registry(&walk->context), walk->text),
                                  .tester = &(struct tester){.run_passes = run_passes},
                                  .keeps_signature = one_in(walk->choices, 4)};
    struct generator generator = generator_begin(&walk->context, &reduction);
    struct candidate candidate = {0};
    for (size_t i = 0; i < WALK_LENGTH; i++) {
        struct schedule schedule = choose_schedule(walk->choices);
        struct attempt attempt = generator_next(&generator, &schedule, &candidate);
        if (attempt.outcome == ATTEMPT_MALFORMED)
            give_up("%s\n// -----\n%s\nthis candidate of '%s' does not parse: %s",
                    generator.best.text.bytes, candidate.text.bytes, steps[schedule.step].name,
                    walk->context.host->error.message);
        if (attempt.outcome != ATTEMPT_MADE)
            continue;
        if (walk->saved)
            fprintf(walk->saved, "%s\n// -----\n// %s\n%s\n// -----\n", generator.best.text.bytes,
                    steps[schedule.step].name, candidate.text.bytes);
        walk->steps_taken |= (uint32_t)1 << schedule.step;
        generator_adopt(&generator, &candidate);
    }
}

static void ignore_warning(struct host *host, const struct diagnostic *warning)
{
    (void)host;
    (void)warning;
}

uint32_t walk_candidates(struct choices *choices, struct text text, FILE *saved)
{
    struct test_heap heap = test_heap();
    struct host host = {.heap = &heap.heap, .warn = ignore_warning};
    struct walk walk = {.choices = choices, .text = text, .saved = saved};
    context_init(&walk.context, &host, 0);
    if (host_guard(&host, walk_on, &walk) != STATUS_OK)
        give_up("the reducer failed: %s", host.error.message);
    context_destroy(&walk.context);
    if (heap.live_blocks)
        give_up("the reducer leaked %zu blocks", (size_t)heap.live_blocks);
    return walk.steps_taken;
}

uint32_t walk_some_document(struct choices *choices, FILE *saved)
{
    static const char *const documents[] = {
        RICH_DOCUMENT,
        "testdata/reduce/branches.mlir",
        "testdata/reduce/calls.mlir",
        "testdata/reduce/generic.mlir",
        "testdata/reduce/loops.mlir",
        "testdata/reduce/reproducer.mlir",
        "testdata/reduce/unknown.mlir",
        "testdata/definitions/affine.mlir",
        "testdata/definitions/cf.mlir",
        "testdata/definitions/func.mlir",
        "testdata/definitions/gpu.mlir",
        "testdata/definitions/llvm.mlir",
        "testdata/definitions/scf.mlir",
    };
    size_t length;
    char *text = one_in(choices, 3) ? random_ir(choices)
                                    : read_file(CHOOSE_FROM(choices, documents), &length);
    uint32_t steps_taken = walk_candidates(choices, text_from(text), saved);
    free(text);
    return steps_taken;
}

void fuzz_reducer(struct text input)
{
    walk_some_document(&(struct choices){.bytes = input}, NULL);
}
