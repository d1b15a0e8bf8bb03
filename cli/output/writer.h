/* Buffered writes that wait for a stream that does not block, where stdio would drop bytes. */
#ifndef CLI_OUTPUT_WRITER_H
#define CLI_OUTPUT_WRITER_H

#include "cli/system/threads.h"
#include "core/base/sink.h"

#include <stdio.h>

struct writer {
    const char *name;
    FILE *stream; /* borrowed; nothing else may write to it */
    struct buffer pending;
    size_t written;

    /* While the thread runs, it owns these and `written`. */
    struct thread thread;
    struct host host;
    struct buffer sent;
    struct text unwritten; /* of that */
};

static inline struct writer writer_for(struct context *context, const char *name, FILE *stream)
{
    return (struct writer){name, stream, {.context = context}, .sent.context = context};
}

/* These fail with STATUS_BROKEN if a write does. The second is for text that takes time to make: a
 * thread may write a copy meanwhile. The third may keep the buffer's block for that thread, and
 * leave an empty one in its place. A flush also releases the buffers. */
void writer_write(struct writer *writer, struct text text);
void writer_write_behind(struct writer *writer, struct text text);
void writer_take_buffer(struct writer *writer, struct buffer *buffer);
void writer_flush(struct writer *writer);

/* Waits for that thread, which must end before the context does. It cannot fail. */
void writer_wait(struct writer *writer);

#endif
