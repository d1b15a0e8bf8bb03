/* Clones a selection into a new file that stands alone. */
#ifndef CORE_CLONE_EXTRACT_H
#define CORE_CLONE_EXTRACT_H

#include "core/ir/operation.h"
#include "core/ir/selection.h"

struct extract_request {
    struct text name, visibility; /* each may be absent */
    size_t number;                /* for {n} in the name, from 1 */
    bool declares_selection, declares_callees;
    bool all_generic;
};

/* In the document's arena. The file is the opening texts, the ops, and the closing texts. */
struct extracted_file {
    text_vector opening, closing;
    op_vector ops;
    struct text title; /* the name of what was selected */
};

/* Takes time in proportion to the result. The document's own ops do not change, so it may be called
 * again and again. */
struct extracted_file extract_selection(struct document *document, const match_vector *selection,
                                        const struct extract_request *request);

#endif
