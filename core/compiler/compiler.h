/* Learns what custom ops mean from the user's own compiler.
 *
 * The compiler prints the text in generic form, with the line and column of each op and argument as
 * its location. That reply gives complete records, and checks the parser's reading. */
#ifndef CORE_COMPILER_COMPILER_H
#define CORE_COMPILER_COMPILER_H

#include "core/ir/ir.h"

struct compiler {
    /* `input` has the lines and columns of the document. Gives its generic form with locations and
     * no aliases, followed by SOURCE_PADDING and owned by the document's context, or fails. */
    struct text (*print_generic)(struct compiler *compiler, struct document *document,
                                 struct text input);
};

/* The compiler is borrowed. It runs when a record is first needed from it, and only then. */
void document_use_compiler(struct document *document, struct compiler *compiler);

#endif
