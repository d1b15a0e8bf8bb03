#include "cli/input/chunks.h"

#include "cli/options/options.h"
#include "core/syntax/lexer.h"

/* The closing quote, or null if the line has none. */
static const char *closing_quote(const char *quote, const char *end)
{
    for (const char *at = quote + 1; at < end; at++) {
        if (*at == '"')
            return at;
        at += *at == '\\' && at + 1 < end;
    }
    return NULL;
}

static const char *marker_in_line(struct text line, struct text marker)
{
    const char *end = text_end(line);
    bool has_strings = true;
    for (const char *at = line.start; at < end; at++) {
        if (text_starts_with(text_between(at, end), marker))
            return at;
        if (text_starts_with(text_between(at, end), TEXT("//")))
            return NULL;
        if (*at == '"' && has_strings) {
            const char *closing = closing_quote(at, end);
            has_strings = closing != NULL; /* a lone quote is prose */
            at = closing ? closing : at;
        }
    }
    return NULL;
}

struct text find_marker_line(struct text text, const char *marker)
{
    struct text rest = text;
    for (const char *found; (found = text_find(rest, text_from(marker)));) {
        const char *newline = text_find_last(text_between(rest.start, found), '\n');
        const char *line = newline ? newline + 1 : rest.start;
        rest = text_between(found, text_end(text));
        text_take_line(&rest);
        found = marker_in_line(text_between(line, rest.start), text_from(marker));
        if (!found)
            continue;
        while (found > line && (found[-1] == ' ' || found[-1] == '\t'))
            found--;
        return text_between(found, rest.start);
    }
    return NO_TEXT;
}

/* The whole lines that have been read, from `offset` bytes past the start of the next chunk. It
 * waits for one, and is empty only at the end. */
static struct text lines_from(struct chunk_reader *reader, size_t offset)
{
    struct input *input = reader->input;
    for (;; reader->next = input_read_more(input, reader->next)) {
        struct text rest = text_between(reader->next + offset, text_end(input->bytes));
        if (input_is_complete(input))
            return rest;
        const char *newline = text_find_last(rest, '\n');
        if (newline)
            return text_between(rest.start, newline + 1);
    }
}

/* An input that starts with IR is not searched for dumps, which would take a pass over it. */
static bool may_be_log(struct chunk_reader *reader)
{
    size_t offset = 0;
    for (struct text rest; (rest = lines_from(reader, offset)).length;) {
        offset += rest.length;
        while (rest.length) {
            struct text line = text_trim(text_take_line(&rest));
            if (text_starts_with(line, TEXT(DUMP_MARKER)))
                return true;
            if (line.length && !text_starts_with(line, TEXT("//")))
                return !log_line_is_ir(line);
        }
    }
    return false;
}

struct chunk_reader chunk_reader(struct input *input, const char *marker)
{
    struct chunk_reader reader = {input, marker, .next = input->source.text.start, .line = 1,
                                  .is_at_start = true};
    reader.seeks_log = !marker && may_be_log(&reader);
    return reader;
}

/* The marker line that ends the next chunk, or the empty text at the end of the input. */
static struct text find_end(struct chunk_reader *reader, size_t offset)
{
    const char *marker = reader->seeks_log ? DUMP_MARKER : reader->marker;
    for (struct text rest; (rest = lines_from(reader, offset)).length; offset += rest.length) {
        struct text line = marker ? find_marker_line(rest, marker) : NO_TEXT;
        if (line.start)
            return line;
    }
    return (struct text){reader->next + offset, 0};
}

/* A chunk that is not chosen may hold anything, so it is not lexed. */
static bool is_empty(struct text text)
{
    for (const char *at = text.start; at < text_end(text); at++) {
        if (at[0] == '/' && at[1] == '/')
            at = lexer_comment_end(at, text_end(text));
        else if (!byte_is(*at, BYTE_BLANK))
            return false;
    }
    return true;
}

/* The bytes of an input that is still being read will move, so the chunk takes a copy. */
static struct chunk *create_chunk(const struct chunk_reader *reader, struct text text)
{
    const struct source *whole = &reader->input->source;
    bool is_copy = !input_is_complete(reader->input);
    size_t size = sizeof(struct chunk) + (is_copy ? text.length + SOURCE_PADDING : 0);
    struct chunk *chunk = context_resize(whole->context, NULL, size, 1);
    if (is_copy) {
        text.start = memcpy(chunk + 1, text.start, text.length);
        memset((char *)(chunk + 1) + text.length, 0, SOURCE_PADDING);
    }
    *chunk = (struct chunk){.is_copy = is_copy};
    source_init_part(&chunk->source, whole, text, reader->line);
    chunk->source.newline = reader->newline;
    return chunk;
}

struct chunk *chunk_next(struct chunk_reader *reader)
{
    if (!reader->next)
        return NULL;
    size_t marker_length = 0;
    if (!reader->is_at_start) {
        struct text rest = lines_from(reader, 0);
        text_take_line(&rest);
        marker_length = (size_t)(rest.start - reader->next);
    }
    struct text end = find_end(reader, marker_length);
    if (reader->is_at_start)
        reader->newline = reader->input->source.newline;
    if (reader->seeks_log && end.length)
        reader->marker = DEFAULT_MARKER;
    reader->is_at_start = reader->seeks_log = false;

    struct chunk *chunk = create_chunk(reader, text_between(reader->next, end.start));
    struct text body = text_after(chunk->source.text, marker_length);
    chunk->marker = (struct text){chunk->source.text.start, marker_length};
    chunk->dump = log_read_marker(chunk->marker);
    bool is_dump = chunk->dump.title.start != NULL;
    chunk->text =
        is_dump || log_read_marker(end).title.start ? log_leading_ir(body, is_dump) : body;
    chunk->trailer = text_after(body, chunk->text.length);
    chunk->number = is_empty(body) ? 0 : ++reader->count;
    chunk->is_last = !end.length;
    chunk->is_split = reader->marker != NULL;

    reader->next = chunk->is_last ? NULL : end.start;
    if (reader->next)
        reader->line += text_count(chunk->source.text, '\n');
    return chunk;
}

void chunk_release(struct chunk *chunk)
{
    if (!chunk)
        return;
    VECTOR_RELEASE(chunk->source.context, &chunk->source.marks);
    context_release(chunk->source.context, chunk);
}
