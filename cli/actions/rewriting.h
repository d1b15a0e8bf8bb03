/* What the actions that print IR share: a rewriter, the filters that run after the action's own
 * commands, and the way to the output. All fail through the job's context. */
#ifndef CLI_ACTIONS_REWRITING_H
#define CLI_ACTIONS_REWRITING_H

#include "cli/actions/weights.h"

/* For an action's `shared`. One that calls print_rewritten must have them. */
extern const struct flag_group filter_flags;
#define FILTER_GROUPS &filter_flags, &weights_flags

/* A `run_chunk` for the action's `edit`, which it calls if something is selected. */
void edit_chunk(struct job *job);

/* The `pass_over` that goes with it. */
void copy_chunk(struct job *job);

/* Runs the filters, commits, prints to `output`, and has that verified if the run asks. */
void print_rewritten(struct job *job, struct rewriter *rewriter, struct output *output);

/* For --generic. */
bool wants_generic(const struct stage *stage);

#endif
