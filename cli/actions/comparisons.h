/* The actions that hold several chunks at once. */
#ifndef CLI_ACTIONS_COMPARISONS_H
#define CLI_ACTIONS_COMPARISONS_H

#include "cli/run.h"
#include "core/compare/compare.h"

/* diff.c: --diff A B */
void run_diff(struct run *run);

/* To the run's output, if the two differ. */
void write_diff(struct run *run, struct compared before, struct compared after);

/* history.c: --history, and --diff LOG */
void run_history(struct run *run);

#endif
