/* IR to text. Whatever is untouched is copied from the source as it stands. */
#ifndef CORE_PRINT_PRINT_H
#define CORE_PRINT_PRINT_H

#include "core/ir/ir.h"

struct sink {
    /* Text that lies in the source stays valid; any other only during the call. */
    void (*write)(struct sink *sink, struct text text);
};

struct print_options {
    bool with_caches;   /* in generic form, the attributes that the verifier of MLIR would add */
    bool with_comments; /* those above a symbol and after it, where it is printed alone */
};

/* Prints a root, or any other op on a line of its own. Every op that is to be printed in generic
 * form must have a complete record, so this fails only for want of memory. */
void print_op_tree(struct document *document, const struct op *op, struct print_options options,
                   struct sink *sink);

#endif
