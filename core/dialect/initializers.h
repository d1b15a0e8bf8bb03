/* The ops that give a global its first value, though it does not name them. */
#ifndef CORE_DIALECT_INITIALIZERS_H
#define CORE_DIALECT_INITIALIZERS_H

#include "core/ir/operation.h"

/* Those beside it that are isolated and no symbols, and store to it. Null if there are none. They
 * live in the document's context. */
const op_vector *symbol_initializers(struct document *document, const struct op *symbol);

#endif
