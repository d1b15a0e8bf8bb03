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

/* Runs the filters, commits, prints to `output`, and has that verified if the run asks. In a test,
 * the cases keep their checks, and what is for the job's own output may reach that only at the end
 * of the file. */
void print_rewritten(struct job *job, struct rewriter *rewriter, struct output *output);

/* Whether the selected cases of a test, or their clones, go where the rewriter cannot put them: to
 * another chunk, or above their aliases. The edit then leaves them where their originals are. */
bool upkeep_places_cases(const struct job *job);

/* For the note at the end of the run. `place` is in the chunk, or null if no check is outdated. */
void note_outdated(struct job *job, const char *place);

/* Has the compiler read the pieces of a result, if the run asks for that. */
void verify_result(struct job *job, struct text_list pieces);

/* For --generic. */
bool wants_generic(const struct stage *stage);

#endif
