/* Text to IR. */
#ifndef CORE_PARSE_PARSE_H
#define CORE_PARSE_PARSE_H

#include "core/dialect/registry.h"
#include "core/ir/ir.h"

/* Reads `text`, which is all of `source` or a run of its lines. The document lives in `context`,
 * and borrows the source and the registry. */
struct document *parse_document(struct context *context, struct registry *registry,
                                struct source *source, struct text text);

#endif
