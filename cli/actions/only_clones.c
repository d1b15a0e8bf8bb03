#include "cli/actions/clone.h"

static void print_clones(struct job *job)
{
    job_select(job);
    struct rewriter rewriter = rewriter_begin(job->document);
    op_vector clones = {0};
    if (job->selection.count)
        clone_selection(job, &rewriter, &clones);
    for (size_t i = 0; i < clones.count; i++) {
        if (wants_generic(job->stage))
            rewriter_set_form(&rewriter, clones.items[i], FORM_GENERIC_THROUGHOUT, NULL);
        else if (op_name(job->document, clones.items[i])->definition)
            rewriter_set_form(&rewriter, clones.items[i], FORM_QUALIFIED, NULL);
    }
    rewriter_commit(&rewriter);
    job_is_certain(job);
    for (size_t i = 0; i < clones.count; i++)
        print_op_tree(job->document, clones.items[i], 0, &job->output->sink);
    job->part_count = clones.count;
}

const struct action only_clones_action = {
    {"only-clones", .help = "print the clones and nothing else"},
    "--only-clones @kernel --no-regions a.mlir",
    ACTION_SELECTS | ACTION_PRINTS_IR,
    .shared = {&clone_action.own, CLONE_GROUPS, &filter_flags},
    .refuses = "strip in-place dry-run verify",
    .run_chunk = print_clones,
};
