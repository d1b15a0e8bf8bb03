#include "cli/job.h"

static void run_chunk(struct job *job)
{
    job_select(job);
}

static void finish(struct stage *stage, void *settings)
{
    (void)settings;
    output_write(stage->run->output,
                 arena_format(&stage->run->context, "%zu\n", stage->selected_count));
}

const struct action count_action = {
    {"count", .help = "print the number of selected ops", .letter = 'c'},
    "--count 'linalg.*' a.mlir",
    ACTION_LISTING,
    {.finish = finish},
    .run_chunk = run_chunk,
};
