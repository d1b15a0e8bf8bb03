#include "core/base/buffer.h"

#include "core/base/byte_order.h"

void buffer_grow(struct buffer *buffer, size_t extra)
{
    size_t capacity = buffer->length + extra + buffer->capacity / 2 + 120;
    buffer->bytes = context_resize(buffer->context, buffer->bytes, capacity, 1);
    buffer->capacity = capacity;
}

/* Splits eight digits within one word: into two fours, then four pairs, then single digits. The
 * multiplications divide by 100 and by 10. */
void buffer_number(struct buffer *buffer, size_t number)
{
    if (number < 10) {
        buffer_byte(buffer, (char)('0' + number));
        return;
    }
    size_t upper = number / 100000000;
    if (upper)
        buffer_number(buffer, upper);
    uint64_t lower = number % 100000000;
    uint64_t fours = lower / 10000 | lower % 10000 << 32;
    uint64_t hundreds = (fours * 10486 >> 20) & 0x0000007F0000007FU;
    uint64_t pairs = hundreds | (fours - hundreds * 100) << 16;
    uint64_t tens = (pairs * 103 >> 10) & 0x000F000F000F000FU;
    uint64_t digits = tens | (pairs - tens * 10) << 8;
    unsigned zeros = upper ? 0 : (unsigned)__builtin_ctzll(digits | (uint64_t)1 << 56) / 8;
    digits = little_endian((digits | 0x3030303030303030U) >> 8 * zeros);
    memcpy(buffer_extend(buffer, sizeof digits), &digits, sizeof digits);
    buffer->length -= zeros;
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

void buffer_exchange_contents(struct buffer *a, struct buffer *b)
{
    a->bytes = context_hand_over(a->context, a->bytes, b->context);
    b->bytes = context_hand_over(b->context, b->bytes, a->context);
    struct buffer old = *a;
    *a = (struct buffer){a->context, b->bytes, b->length, b->capacity};
    *b = (struct buffer){b->context, old.bytes, old.length, old.capacity};
}
