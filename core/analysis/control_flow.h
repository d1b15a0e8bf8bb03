/* The one walk over the blocks of a region, and what may run more than once. */
#ifndef CORE_ANALYSIS_CONTROL_FLOW_H
#define CORE_ANALYSIS_CONTROL_FLOW_H

#include "core/ir/operation.h"

typedef VECTOR(struct block *) block_vector;

/* Each function may be null. */
struct block_visitor {
    void (*enter)(struct block_visitor *visitor, struct block *block, struct block *from);
    void (*see_edge)(struct block_visitor *visitor, struct op *branch, size_t index);
    void (*leave)(struct block_visitor *visitor, struct block *block);
};

/* Visits, depth first, the blocks that `root` leads to and `seen` lacks, and adds them to that. An
 * edge is seen once its successor is entered. Successors are taken last first, so that the reverse
 * of the order of leaving is as near to the text's as it can be. */
void walk_blocks(struct context *context, struct block *root, struct map *seen,
                 struct block_visitor *visitor);

/* The end of the text of the blocks that may run again before `block`, or null if no branch leads
 * back to it or over it. `known` remembers the answers; zeroed, it is empty. The blocks stand in
 * the order of their text. */
const char *block_loop_end(struct context *context, struct map *known, const struct block *block);

/* Whether the op may run more than once in one run of the function around it. */
bool op_may_repeat(struct document *document, struct map *known, const struct op *op);

#endif
