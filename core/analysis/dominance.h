/* The dominance of blocks. Ask once the edits are done: answers are cached. */
#ifndef CORE_ANALYSIS_DOMINANCE_H
#define CORE_ANALYSIS_DOMINANCE_H

#include "core/ir/ir.h"

/* Set `context` and zero the rest. */
struct dominance {
    struct context *context;
    struct map nodes, regions;
};

/* For two blocks of one region. As in MLIR, all dominate one that cannot be reached. */
bool block_dominates(struct dominance *dominance, const struct block *a, const struct block *b);

void dominance_release(struct dominance *dominance);

#endif
