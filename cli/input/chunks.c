#include "cli/input/chunks.h"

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

struct chunk_reader chunk_reader(struct input *input, struct registry *registry, const char *marker)
{
    struct chunk_reader reader = {
        input, registry, marker, .next = input->source.text.start, .line = 1, .is_at_start = true};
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

/* For `ir`, and the text around it up to the next IR or marker line. The bytes of an input that is
 * still being read will move, so the chunk takes a copy. */
static struct chunk *cut_chunk(struct chunk_reader *reader, struct log_ir ir)
{
    const struct source *whole = &reader->input->source;
    const char *end = ir.next.start ? ir.next.start : reader->end.start;
    struct text text = text_between(reader->next, end);
    bool is_copy = !input_is_complete(reader->input);
    size_t size = sizeof(struct chunk) + (is_copy ? text.length + SOURCE_PADDING : 0);
    struct chunk *chunk = context_resize(whole->context, NULL, size, 1);
    if (is_copy) {
        text.start = memcpy(chunk + 1, text.start, text.length);
        memset((char *)(chunk + 1) + text.length, 0, SOURCE_PADDING);
    }
    *chunk = (struct chunk){
        .head = {text.start, (size_t)(ir.text.start - reader->next)},
        .marker = {text.start, 0},
        .number = reader->count,
        .is_last = !ir.next.start && !reader->end.length,
        .is_split = reader->marker != NULL,
        .is_copy = is_copy,
    };
    chunk->text = (struct text){text_end(chunk->head), ir.text.length};
    chunk->trailer = text_between(text_end(chunk->text), text_end(text));
    source_init_part(&chunk->source, whole, text, reader->line);
    chunk->source.newline = reader->newline;
    reader->unmarked = ir.next;
    reader->next = chunk->is_last ? NULL : end;
    reader->line += chunk->is_last ? 0 : text_count(text, '\n');
    return chunk;
}

static struct chunk *next_marked(struct chunk_reader *reader)
{
    size_t marker_length = 0;
    if (!reader->is_at_start) {
        struct text rest = lines_from(reader, 0);
        text_take_line(&rest);
        marker_length = (size_t)(rest.start - reader->next);
    }
    reader->end = find_end(reader, marker_length);
    if (reader->is_at_start)
        reader->newline = reader->input->source.newline;
    if (reader->seeks_log && reader->end.length)
        reader->marker = DEFAULT_MARKER;
    reader->is_at_start = reader->seeks_log = false;

    struct text body = text_between(reader->next + marker_length, reader->end.start);
    struct dump dump = log_read_marker((struct text){reader->next, marker_length});
    bool is_dump = dump.title.start;
    bool is_in_log = is_dump || log_read_marker(reader->end).title.start;
    struct chunk *chunk =
        cut_chunk(reader, is_in_log ? log_first_ir(reader->registry, body, is_dump)
                                    : (struct log_ir){body, NO_TEXT});
    chunk->marker.length = marker_length;
    chunk->dump = chunk->is_copy ? log_read_marker(chunk->marker) : dump;
    chunk->number = is_empty(body) ? 0 : ++reader->count;
    chunk->is_in_log = is_in_log;
    return chunk;
}

struct chunk *chunk_next(struct chunk_reader *reader)
{
    struct text ir = reader->unmarked;
    if (!ir.start)
        return reader->next ? next_marked(reader) : NULL;
    struct text rest = text_between(text_end(ir), reader->end.start);
    struct chunk *chunk =
        cut_chunk(reader, (struct log_ir){ir, log_next_ir(reader->registry, rest)});
    chunk->is_in_log = chunk->is_unmarked = true;
    return chunk;
}

struct chunk *chunk_of_nothing(const struct input *input)
{
    static const char padding[SOURCE_PADDING];
    struct chunk *chunk = context_resize(input->source.context, NULL, 1, sizeof *chunk);
    *chunk = (struct chunk){.text = {padding, 0}};
    source_init_part(&chunk->source, &input->source, chunk->text, 1);
    return chunk;
}

void chunk_release(struct chunk *chunk)
{
    if (!chunk)
        return;
    VECTOR_RELEASE(chunk->source.context, &chunk->source.marks);
    context_release(chunk->source.context, chunk);
}
