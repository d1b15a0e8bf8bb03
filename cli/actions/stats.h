/* Counts selected ops by name, over any number of documents. */
#ifndef CLI_ACTIONS_STATS_H
#define CLI_ACTIONS_STATS_H

#include "core/ir/selection.h"

/* Set `context` and zero the rest. */
struct stats {
    struct context *context;
    struct interner names; /* each with a pointer to its count */
};

void stats_add(struct stats *stats, const struct document *document, const match_vector *selection);

/* A line for each name, commonest first. It lives in the arena. */
struct text stats_table(const struct stats *stats);

#endif
