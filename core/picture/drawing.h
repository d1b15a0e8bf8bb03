/* The state of a picture. Nodes and clusters are written first, and then all edges: Graphviz would
 * put a node into the cluster of the first edge that names it. */
#ifndef CORE_PICTURE_DRAWING_H
#define CORE_PICTURE_DRAWING_H

#include "core/ir/operation.h"

struct drawing {
    struct document *document;
    struct buffer out;
    struct map selected, ancestors; /* of the selected ops */
    const struct op *subject; /* a symbol selected alone: its node is unseen, its cluster named */
    size_t cluster_count, symbol_count;

    struct map nodes;      /* numbers from 1, by op, block or value */
    op_vector ops;         /* those with a node */
    struct map opened;     /* the last node in the cluster, by each op that has one */
    struct map references; /* by the op referred to, and the referring node */
};

static inline size_t node_of(const struct drawing *drawing, const void *thing)
{
    return map_get_size(&drawing->nodes, thing);
}

static inline void append_name(struct drawing *drawing, const char *stem, size_t number)
{
    buffer_string(&drawing->out, stem);
    buffer_number(&drawing->out, number);
}

/* The label's text goes between these two. `style` may be null. */
size_t begin_node(struct drawing *drawing, const void *thing);
void end_node(struct drawing *drawing, const char *style);

/* A small node, for a block argument or for a value that enters or leaves the picture. */
size_t draw_value(struct drawing *drawing, const struct value *value);

void draw_edges(struct drawing *drawing);

#endif
