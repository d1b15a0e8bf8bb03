#include "cli/job.h"
#include "core/picture/picture.h"

static void run_chunk(struct job *job)
{
    if (job_select(job)->count)
        draw_selection(job->document, &job->selection, &job->output->sink);
}

const struct action dot_action = {
    {"dot", .help = "draw the selection for Graphviz"},
    "--dot '%y:defs(4)' a.mlir | dot -Tsvg >y.svg",
    ACTION_SELECTS | ACTION_IGNORES_EDITS,
    .run_chunk = run_chunk,
};
