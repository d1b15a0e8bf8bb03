/* A named text, and the lines and columns of places in it. Lines are counted only on demand. */
#ifndef CORE_BASE_SOURCE_H
#define CORE_BASE_SOURCE_H

#include "core/base/vector.h"

enum {
    SOURCE_PADDING = 16 /* zero bytes, so that the parser can read ahead in words */
};

struct source {
    struct context *context; /* owns the line index */
    const char *name;
    struct text text;    /* borrowed; without a byte order mark, and followed by SOURCE_PADDING */
    struct text newline; /* the file's own line ending */
    size_t first_line;

    VECTOR(struct line_mark) marks;
    struct source_cursor {
        const char *place, *line_start;
        size_t line;
    } recent;
};

/* Both count from 1, the column in bytes. */
struct line_column {
    size_t line, column;
};

void source_init(struct source *source, struct context *context, const char *name,
                 struct text text);

/* For a run of the text of `whole`, or a copy of one, that starts on `first_line`. What follows it
 * need not be zeros, but SOURCE_PADDING bytes can be read. */
void source_init_part(struct source *part, const struct source *whole, struct text text,
                      size_t first_line);

static inline bool source_holds(const struct source *source, const char *place)
{
    return (uintptr_t)place - (uintptr_t)source->text.start <= source->text.length;
}

/* Takes constant time once the text up to `place` has been indexed. */
struct line_column source_locate(struct source *source, const char *place);

/* The text of a line without its ending; no text if the source has no such line. */
struct text source_line(struct source *source, size_t line);

/* The blanks that start the line of `place`; none for a place elsewhere. */
struct text source_indentation(struct source *source, const char *place);

#endif
