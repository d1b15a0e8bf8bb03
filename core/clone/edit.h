/* Puts clones to work in a document: names and places them, moves uses, erases originals. */
#ifndef CORE_CLONE_EDIT_H
#define CORE_CLONE_EDIT_H

#include "core/clone/clone.h"
#include "core/ir/selection.h"

/* Both are spelled as in MLIR: two values, or two symbol paths. */
struct mapping_entry {
    struct text from, to;
};

enum rewiring {
    REWIRE_NOTHING,
    REWIRE_TO_CLONE,
    REWIRE_TO_EXISTING, /* makes no clone */
    REWIRE_PER_USER,
    REWIRE_REPLACE, /* the clone takes its original's place */
};

struct edit_request {
    struct clone_options options;
    struct text name, visibility; /* each may be absent */
    size_t times;
    struct op *anchor; /* where clones go; null for after their originals */
    bool is_before_anchor;
    const struct mapping_entry *mappings;
    size_t mapping_count;
    bool together;
    enum rewiring rewiring;
    struct text existing;        /* the value or symbol for REWIRE_TO_EXISTING */
    const match_vector *uses_in; /* the users whose uses may move; null for all */
    bool erases, drops_uses;
    bool all_generic;
};

/* Edits the document, and appends the clones to `clones` unless that is null. Whatever could make
 * the text fail to parse is refused, and then the document is of no further use. */
void edit_document(struct document *document, const match_vector *selection,
                   const struct edit_request *request, op_vector *clones);

/* `pattern` with {name} and {n} filled in. */
struct text expand_name(struct context *context, struct text pattern, struct text name,
                        size_t number);

#endif
