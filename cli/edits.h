/* The actions that print IR. They fail through the document's context. */
#ifndef CLI_EDITS_H
#define CLI_EDITS_H

#include "cli/run.h"

/* What the selectors of an edit have found. */
struct selected {
    match_vector selection, users;
    match_groups groups; /* under --each */
    struct op *anchor;
};

/* Runs the commands that the options ask for. `made` gets the clones, unless it is null. */
void run_commands(struct rewriter *rewriter, const struct options *options,
                  const struct selected *selected, op_vector *made);

/* With an empty selection there need be no matcher. */
void job_edit(const struct job *job, struct document *document, struct matcher *matcher,
              const match_vector *selection, const match_groups *groups);

/* One file for each group, or else for the whole selection. */
void job_extract(const struct job *job, struct document *document, struct matcher *matcher,
                 const match_vector *selection, const match_groups *groups);

#endif
