#include "cli/job.h"

static void run_chunk(struct job *job)
{
    job_select(job);
    *(size_t *)job->stage->settings += matcher_count(job->matcher, job->stage->selector);
}

static void finish(struct stage *stage, void *count)
{
    output_write(stage->run->output, arena_format(&stage->run->context, "%zu\n", *(size_t *)count));
}

const struct action count_action = {
    {"count", .help = "print the number of selected ops or of matches", .letter = 'c'},
    "--count 'linalg.*' a.mlir",
    ACTION_LISTING,
    {.settings_size = sizeof(size_t), .finish = finish},
    .run_chunk = run_chunk,
};
