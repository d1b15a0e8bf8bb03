/* Where text goes, and text that is too large to be made before it is written. */
#ifndef CORE_BASE_SINK_H
#define CORE_BASE_SINK_H

#include "core/base/buffer.h"

struct deferred;

enum {
    SINK_BUFFER_SIZE = 1 << 20 /* a buffer is best handed to a sink once it holds so much */
};

struct sink {
    /* Text that lies in the source stays valid; any other only during the call. */
    void (*write)(struct sink *sink, struct text text);

    /* Null for a sink that needs such text in one piece. */
    void (*write_deferred)(struct sink *sink, const struct deferred *deferred);
    /* For sink_take_buffer. Null for a sink that has no better way than `write`. */
    void (*take_buffer)(struct sink *sink, struct buffer *buffer);
};

/* The start of a larger struct, which says how to make a text from `source` and points to nothing
 * else. So a copy of it is good for as long as the source is. */
struct deferred {
    /* Writes the text in pieces. It allocates nothing, and fails only if the sink does. */
    void (*produce)(const struct deferred *deferred, struct sink *sink);
    size_t size; /* of the whole struct */
    struct text source;
    bool has_lasting_source; /* it outlasts every sink */
};

struct text_sink {
    struct sink sink;
    struct buffer *text; /* borrowed */
};

/* A sink that appends to `text`. */
struct text_sink text_sink(struct buffer *text);

/* Writes the contents, and leaves the buffer empty. It may then have another block. */
void sink_take_buffer(struct sink *sink, struct buffer *buffer);

void append_deferred(struct buffer *out, const struct deferred *deferred);

/* Through `write_deferred`, or else as one text that `context` holds during the call. */
void sink_write_deferred(struct context *context, struct sink *sink,
                         const struct deferred *deferred);

#endif
