/* The default action, for those that build on it. */
#ifndef CLI_ACTIONS_CLONE_H
#define CLI_ACTIONS_CLONE_H

#include "cli/actions/changes.h"
#include "cli/actions/rewriting.h"

extern const struct action clone_action;

/* An action that calls clone_selection must have these among its `shared`, as well as the flags of
 * clone_action. */
#define CLONE_GROUPS &clone_option_flags, &change_flags

/* `made` gets the clones, unless it is null. */
void clone_selection(struct job *job, struct rewriter *rewriter, op_vector *made);

#endif
