#include "core/select/reader.h"

#include "core/syntax/lexer.h"
#include "core/syntax/quoting.h"

char reader_peek(struct selector_reader *reader)
{
    while (reader->at < reader->end && byte_is(*reader->at, BYTE_BLANK))
        reader->at++;
    return (char)(reader->at < reader->end ? *reader->at : 0);
}

bool reader_accept(struct selector_reader *reader, const char *marks)
{
    reader_peek(reader);
    if (!text_starts_with(text_between(reader->at, reader->end), text_from(marks)))
        return false;
    reader->at += strlen(marks);
    return true;
}

void reader_fail(struct selector_reader *reader, const char *expected)
{
    reader_peek(reader);
    fail_at(reader->context, reader->at, "expected %s", expected);
}

void reader_expect(struct selector_reader *reader, char mark)
{
    if (reader_peek(reader) != mark)
        fail_at(reader->context, reader->at, "expected '%c'", mark);
    reader->at++;
}

size_t read_number(struct selector_reader *reader)
{
    reader_peek(reader);
    struct text digits = text_between(reader->at, bytes_skip(reader->at, BYTE_DIGIT));
    size_t number;
    if (!text_to_size(digits, &number) || number >= SIZE_MAX / 2)
        reader_fail(reader, digits.length ? "a smaller number" : "a number");
    reader->at = text_end(digits);
    return number;
}

static bool is_wildcard(char byte)
{
    return byte == '*' || byte == '?';
}

struct word read_word(struct selector_reader *reader, unsigned classes)
{
    const char *start = reader->at;
    if (start < reader->end && *start == '"')
        reader->at = lexer_string_end(reader->context, start, reader->end);
    else
        while (reader->at < reader->end &&
               (byte_is(*reader->at, classes) || is_wildcard(*reader->at)))
            reader->at++;
    struct text spelling = text_between(start, reader->at);
    if (!spelling.length)
        return (struct word){NO_TEXT, false};
    return (struct word){unquote(reader->context, spelling),
                         text_has(spelling, '*') || text_has(spelling, '?')};
}

struct text read_argument(struct selector_reader *reader, char closer)
{
    const char *start = reader->at;
    char opener = closer == ')' ? '(' : '[';
    for (size_t depth = 0; reader->at < reader->end && (depth || *reader->at != closer);) {
        depth += *reader->at == opener;
        depth -= *reader->at == closer;
        reader->at = *reader->at == '"' ? lexer_string_end(reader->context, reader->at, reader->end)
                                        : reader->at + 1;
    }
    struct text argument = text_trim(text_between(start, reader->at));
    if (reader->at == reader->end)
        reader_expect(reader, closer);
    if (!argument.length)
        reader_fail(reader, "a value");
    return argument;
}

struct text glob_pattern(struct context *context, struct text text)
{
    struct buffer pattern = {.context = context};
    for (size_t i = 0; i < text.length; i++) {
        if (text.start[i] == '[' || text.start[i] == '\\')
            buffer_byte(&pattern, '\\');
        buffer_byte(&pattern, text.start[i]);
    }
    return buffer_finish(&pattern);
}
