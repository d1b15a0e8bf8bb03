/* Prints an edited chunk of a test into lines that know where they come from. */
#ifndef CORE_LIT_TRACE_H
#define CORE_LIT_TRACE_H

#include "core/lit/draft.h"

struct traced_line {
    struct draft_line line;
    size_t holder; /* the case that it stands in, in place; or NO_CASE */
    size_t entry;  /* the newcomer that it is a line of; or NO_ENTRY */
    bool is_new;   /* none of the source's text starts it */
};

#define NO_ENTRY SIZE_MAX

/* A symbol or a module that the edit has put among the cases, on lines of its own. */
struct newcomer {
    const struct op *op;
    size_t source;    /* the case that it is a clone of, or that moved; or NO_CASE */
    size_t neighbour; /* the case that it directly precedes or follows, but for other newcomers */
    size_t first_line, line_limit;
    size_t copy;
    bool is_before;           /* its neighbour */
    index_vector alias_lines; /* printed lines that go above it */
};

struct trace {
    VECTOR(struct traced_line) lines; /* without the comments and blank lines between the cases */
    VECTOR(struct newcomer) newcomers;
};

/* `cases` are those of the document as it was parsed, and `root` has been committed. In a new file
 * all cases count as being in place. `omissions` are not made, but decide which aliases are needed.
 */
struct trace trace_printing(const struct cases *cases, struct document *document, struct op *root,
                            unsigned omissions);

#endif
