#include "core/base/buffer.h"

void buffer_grow(struct buffer *buffer, size_t extra)
{
    size_t capacity = buffer->length + extra + buffer->capacity / 2 + 120;
    buffer->bytes = context_resize(buffer->context, buffer->bytes, capacity, 1);
    buffer->capacity = capacity;
}

void buffer_number(struct buffer *buffer, size_t number)
{
    size_t length = 1;
    for (size_t limit = 10; length < 20 && number >= limit; limit *= 10)
        length++;
    for (char *digits = buffer_extend(buffer, length); length--; number /= 10)
        digits[length] = (char)('0' + number % 10);
}

struct text buffer_text(struct buffer *buffer)
{
    *buffer_extend(buffer, 0) = 0;
    return (struct text){buffer->bytes, buffer->length};
}

struct text buffer_finish(struct buffer *buffer)
{
    struct text text = arena_text(buffer->context, (struct text){buffer->bytes, buffer->length});
    buffer_release(buffer);
    return text;
}

void buffer_release(struct buffer *buffer)
{
    context_release(buffer->context, buffer->bytes);
    *buffer = (struct buffer){.context = buffer->context};
}
