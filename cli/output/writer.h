/* Buffered writes that wait for a stream that does not block, where stdio would drop bytes. */
#ifndef CLI_OUTPUT_WRITER_H
#define CLI_OUTPUT_WRITER_H

#include "core/base/buffer.h"

#include <stdio.h>

struct writer {
    const char *name;
    FILE *stream; /* borrowed; nothing else may write to it */
    struct buffer pending;
    size_t written;
};

static inline struct writer writer_for(struct context *context, const char *name, FILE *stream)
{
    return (struct writer){name, stream, {.context = context}, 0};
}

/* Both fail with STATUS_BROKEN if a write does. A flush also releases the buffer. */
void writer_write(struct writer *writer, struct text text);
void writer_flush(struct writer *writer);

#endif
