/* Text to IR. */
#ifndef CORE_PARSE_PARSE_H
#define CORE_PARSE_PARSE_H

#include "core/dialect/registry.h"
#include "core/ir/ir.h"

/* Reads `text`, which is all of `source` or a run of its lines. The document lives in `context`,
 * and borrows the source and the registry. */
struct document *parse_document(struct context *context, struct registry *registry,
                                struct source *source, struct text text);

/* Which bodies to build at once. Any other is built when something looks inside, so a wrong choice
 * costs only time. */
struct laziness {
    size_t smallest_body; /* in bytes; a shorter one is read in place */

    /* For the bodies that hold an op of this name; null for none. Any thread may call it. */
    bool (*wants_op)(const void *state, struct text name);
    const void *state;
    bool wants_references; /* for those that may refer to a symbol */
};

/* The same document, or the same refusal, with the bodies of functions read on the host's pool and
 * left lazy unless they are wanted. */
struct document *parse_document_lazily(struct context *context, struct registry *registry,
                                       struct source *source, struct text text,
                                       const struct laziness *laziness);

/* Reads one op or more that are to go into `document`, where `dialect` is the default. The text
 * must lie in the arena, start with a line end and be followed by SOURCE_PADDING. The operands are
 * in scope as `%$0`, `%$1`, and so on. Returns the first op,
 * which leads to the others. They are in no block, and their own successors have no blocks. */
struct op *parse_fragment(struct document *document, struct text text, struct text dialect,
                          struct value *const *operands, size_t count);

#endif
