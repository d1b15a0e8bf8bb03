/* A sink that leaves comments or locations out of the IR text that passes through it. */
#ifndef CORE_PRINT_OMITTER_H
#define CORE_PRINT_OMITTER_H

#include "core/base/buffer.h"
#include "core/print/sink.h"

/* The text may come in any pieces that keep its tokens whole; a dialect's body may span several. */
struct omitter {
    struct sink sink;
    struct sink *next;
    unsigned omissions;
    struct buffer out;
    size_t kept_length; /* of `out`, without the blanks at its end */
    char last_mark;     /* the last byte that was kept and is no blank */
    bool drops_line_end;
    struct buffer open;    /* from a body or location on that an earlier piece did not close */
    size_t scanned_length; /* of that */
};

struct omitter omitter_before(struct context *context, struct sink *next, unsigned omissions);

/* Passes on what is left, and releases the memory. */
void omitter_finish(struct omitter *omitter);

#endif
