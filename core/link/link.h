/* Makes one module of several. */
#ifndef CORE_LINK_LINK_H
#define CORE_LINK_LINK_H

#include "core/ir/ir.h"
#include "core/print/sink.h"

/* Prints the first document with what the others add to it: all of that, or with `takes_needed`
 * only what the first reaches. The documents live in `context` and have no edits; they are of no
 * further use. Fails on a conflict, perhaps after it has printed a part. */
void link_documents(struct context *context, struct document *const *documents, size_t count,
                    bool takes_needed, struct sink *sink);

#endif
