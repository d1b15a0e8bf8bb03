/* A stage makes a text from a text: it parses, edits, commits and prints. A document is edited only
 * once, so whatever edits again (--then, the reducer) prints into a text sink and parses that. */
#ifndef CORE_STAGE_STAGE_H
#define CORE_STAGE_STAGE_H

#include "core/base/buffer.h"
#include "core/dialect/registry.h"
#include "core/print/print.h"

/* The contents, followed by SOURCE_PADDING; valid until the buffer next changes. */
struct text stage_text(struct buffer *text);

/* The document lives in `context`. SOURCE_PADDING bytes after `text` can be read. */
struct document *stage_parse(struct context *context, struct registry *registry, struct text text);

/* Calls `work` with a context that ends with the call, and drops its warnings. False if it is
 * refused; any other failure goes on through the host. */
bool stage_try(struct host *host, size_t expected_bytes,
               void (*work)(struct context *context, void *argument), void *argument);

/* Whether stage_parse would take the text. It keeps nothing, and fails as stage_try does. */
bool stage_parses(struct host *host, struct registry *registry, struct text text);

#endif
