#include "cli/output/escape.h"

#include "core/base/lanes.h"

/* The length of the well-formed UTF-8 sequence that starts `text`, or 0. */
static size_t decode_character(struct text text, uint32_t *character)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text.start;
    size_t length = bytes[0] < 0x80   ? 1
                    : bytes[0] < 0xC0 ? 0
                    : bytes[0] < 0xE0 ? 2
                    : bytes[0] < 0xF0 ? 3
                                      : 4;
    if (!length || length > text.length || bytes[0] > 0xF4)
        return 0;
    uint32_t value = length == 1 ? bytes[0] : bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        value = value << 6 | (bytes[i] & 0x3FU);
    }
    *character = value;
    return value < smallest[length] || value > 0x10FFFF || (value >= 0xD800 && value < 0xE000)
               ? 0
               : length;
}

static bool is_control(uint32_t character)
{
    return character < 0x20 || (character >= 0x7F && character < 0xA0);
}

/* How many bytes at the start are ASCII that needs no escape anywhere. */
static size_t plain_length(struct text text)
{
    size_t length = 0;
    for (size_t run = LANE_COUNT; run == LANE_COUNT && text.length - length >= LANE_COUNT;) {
        lanes bytes = lanes_load(text.start + length);
        length += run = lanes_run(lanes_in_range(bytes, ' ', '~') & ~lanes_equal(bytes, '"') &
                                  ~lanes_equal(bytes, '\\'));
    }
    while (length < text.length && text.start[length] >= ' ' && text.start[length] <= '~' &&
           text.start[length] != '"' && text.start[length] != '\\')
        length++;
    return length;
}

char *make_printable(char *to, struct text text, size_t *characters)
{
    for (*characters = 0; text.length;) {
        uint32_t character = ' ';
        size_t length = plain_length(text);
        *characters += length ? length : 1;
        if (!length)
            length = decode_character(text, &character);
        if (length && !is_control(character))
            to = (char *)memcpy(to, text.start, length) + length;
        else
            *to++ = character == '\t' ? ' ' : '?';
        text = text_after(text, length ? length : 1);
    }
    return to;
}

void append_printable(struct buffer *out, struct text text)
{
    size_t characters;
    char *end = make_printable(buffer_extend(out, text.length), text, &characters);
    out->length = (size_t)(end - out->bytes);
}

void append_json_string(struct buffer *out, struct text text)
{
    static const char digits[] = "0123456789abcdef";
    if (!text.start) {
        buffer_string(out, "null");
        return;
    }
    buffer_byte(out, '"');
    while (text.length) {
        uint32_t character = ' ';
        size_t length = plain_length(text);
        if (!length)
            length = decode_character(text, &character);
        if (!length) {
            buffer_string(out, "\\ufffd");
        } else if (is_control(character)) {
            const char escape[] = {
                '\\', 'u', '0', '0', digits[character >> 4], digits[character & 15]};
            buffer_append(out, (struct text){escape, sizeof escape});
        } else {
            if (character == '"' || character == '\\')
                buffer_byte(out, '\\');
            memcpy(buffer_extend(out, length), text.start, length);
        }
        text = text_after(text, length ? length : 1);
    }
    buffer_byte(out, '"');
}
