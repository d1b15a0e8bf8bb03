/* The few cases of a chunk that a new file has. Any number of files can be made from one chunk, so
 * each takes time in proportion to itself. */
#ifndef CORE_LIT_EXCERPTS_H
#define CORE_LIT_EXCERPTS_H

#include "core/ir/selection.h"
#include "core/lit/cases.h"
#include "core/rewrite/rewriter.h"

/* For a document that is not edited, and in its context. */
struct excerpts *excerpts_begin(const struct lit_test *test, struct document *document);

struct excerpt {
    struct cases cases; /* with only their own lines, their aliases and the shared checks */
    bool has_case;      /* of the selection; if not, the rest is not set */
    bool is_whole;      /* these are all the chunk's cases, with all its lines */
};

/* For a rewriter that has made a new file, and has yet to commit it. If that has a selected case,
 * it gets the chunk's scripts too, with what they need. */
struct excerpt excerpt_of(struct excerpts *excerpts, struct rewriter *rewriter,
                          const match_vector *selection);

#endif
