/* The filters that replace large constants, and move them to files and back. */
#ifndef CLI_ACTIONS_WEIGHTS_H
#define CLI_ACTIONS_WEIGHTS_H

#include "cli/job.h"
#include "core/rewrite/rewriter.h"

extern const struct flag_group weights_flags;

/* After the action's commands, over the rewriter's whole root. */
void filter_weights(struct job *job, struct rewriter *rewriter);

#endif
