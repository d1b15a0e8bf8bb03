#include "core/base/buffer.h"

void buffer_grow(struct buffer *buffer, size_t extra)
{
    size_t capacity = buffer->length + extra + buffer->capacity / 2 + 120;
    buffer->bytes = context_resize(buffer->context, buffer->bytes, capacity, 1);
    buffer->capacity = capacity;
}

void buffer_number(struct buffer *buffer, size_t number)
{
    char digits[20];
    char *first = digits + sizeof digits;
    do {
        *--first = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    buffer_append(buffer, text_between(first, digits + sizeof digits));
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
