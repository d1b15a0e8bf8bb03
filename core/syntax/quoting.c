#include "core/syntax/quoting.h"

#include "core/syntax/bytes.h"

static int hex_value(char digit)
{
    return digit <= '9' ? digit - '0' : (digit | 0x20) - 'a' + 10;
}

struct text unquote(struct context *context, struct text spelling)
{
    if (text_starts_with(spelling, TEXT("@")))
        spelling = text_after(spelling, 1);
    if (spelling.length < 2 || spelling.start[0] != '"')
        return spelling;
    struct text inside = {spelling.start + 1, spelling.length - 2};
    if (!text_has(inside, '\\'))
        return inside;
    char *bytes = arena_array(context, inside.length + 1, 1);
    size_t length = 0;
    for (const char *at = inside.start; at < text_end(inside); at++) {
        char byte = *at;
        if (byte == '\\') {
            byte = *++at;
            if (byte == 'n' || byte == 't')
                byte = byte == 'n' ? '\n' : '\t';
            else if (byte_is(byte, BYTE_HEX))
                byte = (char)(hex_value(byte) * 16 + hex_value(*++at));
        }
        bytes[length++] = byte;
    }
    return (struct text){bytes, length};
}

void append_quoted(struct buffer *buffer, struct text bytes)
{
    static const char digits[] = "0123456789ABCDEF";
    buffer_byte(buffer, '"');
    size_t plain = 0;
    while (plain < bytes.length && byte_is(bytes.start[plain], BYTE_IDENTIFIER))
        plain++;
    buffer_append(buffer, (struct text){bytes.start, plain});
    for (size_t i = plain; i < bytes.length; i++) {
        unsigned char byte = (unsigned char)bytes.start[i];
        if (byte == '\\') {
            buffer_string(buffer, "\\\\");
        } else if (byte < ' ' || byte > '~' || byte == '"') {
            const char escape[] = {'\\', digits[byte >> 4], digits[byte & 15]};
            buffer_append(buffer, (struct text){escape, sizeof escape});
        } else {
            buffer_byte(buffer, (char)byte);
        }
    }
    buffer_byte(buffer, '"');
}

static bool consists_of(struct text text, unsigned classes)
{
    for (size_t i = 0; i < text.length; i++)
        if (!byte_is(text.start[i], classes))
            return false;
    return text.length != 0;
}

static bool is_identifier(struct text name)
{
    return consists_of(name, BYTE_IDENTIFIER) && byte_is(name.start[0], BYTE_LETTER);
}

struct text quoted_if_needed(struct context *context, struct text name)
{
    if (is_identifier(name))
        return name;
    struct buffer quoted = {.context = context};
    append_quoted(&quoted, name);
    return buffer_finish(&quoted);
}

void append_symbol(struct buffer *buffer, struct text name)
{
    buffer_byte(buffer, '@');
    if (is_identifier(name))
        buffer_append(buffer, name);
    else
        append_quoted(buffer, name);
}

bool is_value_name(struct text name)
{
    return name.length &&
           consists_of(name, byte_is(name.start[0], BYTE_DIGIT) ? BYTE_DIGIT : BYTE_SUFFIX);
}
