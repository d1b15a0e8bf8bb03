/* IR to text. Whatever is untouched is copied from the source as it stands. */
#ifndef CORE_PRINT_PRINT_H
#define CORE_PRINT_PRINT_H

#include "core/ir/ir.h"

struct sink {
    /* Text that lies in the source stays valid; any other only during the call. */
    void (*write)(struct sink *sink, struct text text);
};

enum omission {
    OMIT_LOCATIONS = 1 << 0, /* of ops and arguments */
    OMIT_COMMENTS = 1 << 1,
};

/* Prints a root, or any other op on a line of its own. Any edits must have been committed. Fails
 * before it prints if check_doubtful_edits does. */
void print_op_tree(struct document *document, struct op *op, unsigned omissions, struct sink *sink);

#endif
