/* IR to text. Whatever is untouched is copied from the source as it stands. */
#ifndef CORE_PRINT_PRINT_H
#define CORE_PRINT_PRINT_H

#include "core/ir/ir.h"
#include "core/print/sink.h"

/* Prints a root, or any other op on a line of its own. Any edits must have been committed. */
void print_op_tree(struct document *document, struct op *op, unsigned omissions, struct sink *sink);

#endif
