/* IR to text. Whatever is untouched is copied from the source as it stands. */
#ifndef CORE_PRINT_PRINT_H
#define CORE_PRINT_PRINT_H

#include "core/ir/ir.h"
#include "core/print/sink.h"

/* Prints a root, or any other op on a line of its own. Any edits must have been committed. */
void print_op_tree(struct document *document, struct op *op, unsigned omissions, struct sink *sink);

/* A sink that can tell where its text comes from: all that is copied from the source reaches it as
 * text that lies there. It is told where each op begins and ends, but for those that are merely
 * copied with the text around them. */
struct tracing_sink {
    struct sink sink;
    void (*mark)(struct tracing_sink *sink, const struct op *op, bool is_end);
};

/* Like print_op_tree, but the omissions only decide which aliases a new file needs. */
void print_op_tree_traced(struct document *document, struct op *op, unsigned omissions,
                          struct tracing_sink *sink);

#endif
