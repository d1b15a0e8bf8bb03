#include "cli/chunks.h"

#include "core/syntax/lexer.h"

struct text find_marker_line(struct text text, const char *marker)
{
    struct text rest = text;
    for (const char *found; (found = text_find(rest, text_from(marker)));) {
        const char *start = found;
        while (start > text.start && (start[-1] == ' ' || start[-1] == '\t'))
            start--;
        rest = text_between(found, text_end(text));
        text_take_line(&rest);
        if (start == text.start || start[-1] == '\n')
            return text_between(start, rest.start);
    }
    return NO_TEXT;
}

chunk_vector split_chunks(struct context *context, struct text text, const char *marker)
{
    chunk_vector chunks = {0};
    struct text line = {text.start, 0};
    do {
        struct chunk chunk = {line, text_between(text_end(line), text_end(text))};
        line = marker ? find_marker_line(chunk.text, marker) : NO_TEXT;
        if (line.start)
            chunk.text = text_between(chunk.text.start, line.start);
        VECTOR_PUSH(context, &chunks, chunk);
    } while (line.start);
    return chunks;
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

struct chunk choose_chunk(struct context *context, const chunk_vector *chunks, const char *choice)
{
    bool from_end = choice[0] == '-';
    size_t number;
    if (!text_to_size(text_from(choice + from_end), &number)) {
        for (size_t i = chunks->count; i--;)
            if (text_find(chunks->items[i].marker, text_from(choice)))
                return chunks->items[i];
        fail_at(context, NULL, "--chunk: no marker line holds '%.*s'",
                TEXT_SHOWN(text_from(choice)));
    }
    size_t count = 0;
    for (size_t i = 0; i < chunks->count; i++) {
        struct chunk chunk = chunks->items[from_end ? chunks->count - 1 - i : i];
        if (!is_empty(chunk.text) && ++count == number)
            return chunk;
    }
    fail_at(context, NULL, "--chunk: there is no chunk %.*s; the input has %zu, counted from 1",
            TEXT_SHOWN(text_from(choice)), count);
}
