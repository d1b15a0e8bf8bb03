/* The edges between the blocks of a region. Everything lives in the edit's context. */
#ifndef CORE_REDUCE_FLOW_H
#define CORE_REDUCE_FLOW_H

#include "core/analysis/control_flow.h"
#include "core/reduce/steps.h"

struct edge {
    struct op *branch;
    size_t index; /* of the successor, in the text */
    struct edge *next;
};

/* Adds the edges that lead to each block of `region`, as a list under that block. */
void find_edges(struct context *context, const struct region *region, struct map *edges);

/* The blocks that the entry reaches, each after all that dominate it. */
block_vector reachable_blocks(struct edit *edit, const struct region *region);

block_vector unreachable_blocks(struct edit *edit, const struct region *region);

/* The blocks from which no branches lead out of the region. */
size_t count_endless_blocks(struct context *context, const struct region *region);

/* Erases those that neither the entry nor any of `roots` leads to. */
void drop_unreachable_blocks(struct edit *edit, struct region *region, block_vector roots);

/* The first of the uses that give the successor its arguments. Refuses if the text hides them. */
struct use *passed_values(struct edit *edit, const struct edge *edge);

/* Whether it ends with a branch or some other terminator, and no other op of it branches. */
bool is_plain_block(struct edit *edit, const struct block *block);

/* Puts the successor's ops in the branch's place, and erases the branch and that block. */
void merge_along(struct edit *edit, const struct edge *edge);

/* Moves all ops of the block, or all but its last, to before `anchor`. */
void move_ops(struct edit *edit, struct block *block, struct op *anchor, bool moves_last);

/* Gives the uses of the successor's arguments to the values that this edge passes. */
void forward_arguments(struct edit *edit, const struct edge *edge);

#endif
