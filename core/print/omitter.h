/* A sink that leaves comments or locations out of the IR text that passes through it. */
#ifndef CORE_PRINT_OMITTER_H
#define CORE_PRINT_OMITTER_H

#include "core/print/print.h"

/* The text may come in any pieces that keep its tokens whole, and a dialect's body in several. */
struct omitter {
    struct sink sink;
    struct sink *next;
    unsigned omissions;
    struct buffer out;
    size_t kept_length;    /* of `out`, without the blanks at its end */
    char last_mark;        /* the last byte that was kept and is no blank */
    size_t location_depth; /* of parentheses, in one that is left out */
    size_t body_depth;     /* of angle brackets */
    bool drops_line_end;
};

struct omitter omitter_before(struct context *context, struct sink *next, unsigned omissions);

/* Passes on what is left, and releases the memory. */
void omitter_finish(struct omitter *omitter);

#endif
