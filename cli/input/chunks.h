/* Cuts an input at its marker lines, one chunk at a time, so that a pipe need not be held. */
#ifndef CLI_INPUT_CHUNKS_H
#define CLI_INPUT_CHUNKS_H

#include "cli/input/input.h"
#include "cli/input/log.h"

#define DEFAULT_MARKER "// -----"

/* The three texts follow each other, and those of all chunks make up the input. */
struct chunk {
    struct text head;    /* the marker line, and in a log the messages before the IR */
    struct text text;    /* the IR */
    struct text trailer; /* in a log, the messages after it */

    struct text marker;   /* the line, with its end; empty if there is none */
    struct source source; /* of the three, with the input's line numbers */
    struct dump dump;
    size_t number; /* from 1; 0 for one of blanks and comments, which does not count */
    bool is_last;
    bool is_split;    /* false for an input that is read as a whole */
    bool is_in_log;   /* it is a dump, or stands next to one */
    bool is_unmarked; /* more IR after the first of a marker line, whose number it has */
    bool is_copy;     /* if not, it borrows the bytes of the input, which is complete */
};

struct chunk_reader {
    struct input *input;
    struct registry *registry;
    const char *marker;   /* null for none */
    bool seeks_log;       /* the input is split only if it proves to have a dump */
    const char *next;     /* where the next chunk starts; null after the last */
    struct text end;      /* the next marker line, or the empty text at the end of the input */
    struct text unmarked; /* IR that stands at `next`, before that line; or no text */
    size_t line, count;
    struct text newline;
    bool is_at_start;
};

/* Without a marker the input is one chunk, unless it is a log that does not start with IR. */
struct chunk_reader chunk_reader(struct input *input, struct registry *registry,
                                 const char *marker);

/* Null after the last. It lives in the input's context, and outlasts later chunks. Fails if a read
 * does. */
struct chunk *chunk_next(struct chunk_reader *reader);

/* The memory that it takes, beyond that of its input. */
static inline size_t chunk_held_size(const struct chunk *chunk)
{
    return sizeof *chunk + (chunk->is_copy ? chunk->source.text.length : 0);
}

/* An empty one with the name of the input. */
struct chunk *chunk_of_nothing(const struct input *input);

/* Takes null too. */
void chunk_release(struct chunk *chunk);

/* The first marker that stands in no string and no longer comment, from the blanks before it
 * through the end of its line. No text if there is none. */
struct text find_marker_line(struct text text, const char *marker);

#endif
