/* Text under construction, owned by a context. */
#ifndef CORE_BASE_BUFFER_H
#define CORE_BASE_BUFFER_H

#include "core/base/context.h"

struct buffer {
    struct context *context;
    char *bytes;
    size_t length, capacity;
};

void buffer_grow(struct buffer *buffer, size_t extra);

/* Lengthens the buffer and returns the new, uninitialised bytes. */
static inline char *buffer_extend(struct buffer *buffer, size_t length)
{
    if (length >= buffer->capacity - buffer->length)
        buffer_grow(buffer, length);
    buffer->length += length;
    return buffer->bytes + buffer->length - length;
}

static inline void buffer_append(struct buffer *buffer, struct text text)
{
    if (TEXT_IS_EMPTY(text))
        return;
    char *bytes = buffer_extend(buffer, text.length);
    if (text.length > 3) {
        memcpy(bytes, text.start, text.length);
        return;
    }
    /* A sigil, a line end or a small indentation is not worth a call. */
    bytes[0] = text.start[0];
    bytes[text.length / 2] = text.start[text.length / 2];
    bytes[text.length - 1] = text.start[text.length - 1];
}

static inline void buffer_string(struct buffer *buffer, const char *string)
{
    buffer_append(buffer, text_from(string));
}

static inline void buffer_byte(struct buffer *buffer, char byte)
{
    *buffer_extend(buffer, 1) = byte;
}

void buffer_number(struct buffer *buffer, size_t number);

/* Appends ", " before every item of a list but the first. */
static inline void buffer_separate(struct buffer *buffer, size_t index)
{
    if (index)
        buffer_string(buffer, ", ");
}

/* The contents, followed by a zero byte; valid until the buffer next changes. */
struct text buffer_text(struct buffer *buffer);

/* Moves the contents to the arena and releases the buffer, which is then empty. */
struct text buffer_finish(struct buffer *buffer);
void buffer_release(struct buffer *buffer);

/* Each keeps its context. Those must share a heap. */
void buffer_exchange_contents(struct buffer *a, struct buffer *b);

#endif
