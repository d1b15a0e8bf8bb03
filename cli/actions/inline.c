#include "cli/actions/rewriting.h"
#include "core/clone/commands.h"

static void edit(struct job *job, struct rewriter *rewriter)
{
    inline_calls(rewriter, &job->selection);
}

const struct action inline_action = {
    {"inline", .help = "replace the selected calls by their callees' bodies"},
    "--inline @main//func.call --strip unused a.mlir",
    ACTION_SELECTS | ACTION_EDITS,
    .shared = {FILTER_GROUPS},
    .run_chunk = edit_chunk,
    .edit = edit,
    .pass_over = copy_chunk,
};
