/* Makes the names in edited IR mean to MLIR's parser what they mean in the graph. */
#ifndef CORE_CLONE_CLASHES_H
#define CORE_CLONE_CLASHES_H

#include "core/ir/ir.h"

/* Renames each value under `root` whose name would be defined twice or capture a forward use. New
 * values yield to old ones. Fails where a name that the user chose would have to yield. */
void resolve_name_clashes(struct document *document, struct op *root);

#endif
