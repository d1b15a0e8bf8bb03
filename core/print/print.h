/* IR to text. Whatever is untouched is copied from the source as it stands. */
#ifndef CORE_PRINT_PRINT_H
#define CORE_PRINT_PRINT_H

#include "core/ir/ir.h"

struct sink {
    /* Text that lies in the source stays valid; any other only during the call. */
    void (*write)(struct sink *sink, struct text text);
};

/* Prints a root, or any other op on a line of its own. Any edits must have been committed, so this
 * fails only for want of memory, or if the sink does. */
void print_op_tree(struct document *document, struct op *op, struct sink *sink);

#endif
