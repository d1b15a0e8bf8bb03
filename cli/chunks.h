/* Cuts a file at its marker lines. */
#ifndef CLI_CHUNKS_H
#define CLI_CHUNKS_H

#include "core/base/vector.h"

struct chunk {
    struct text marker; /* the line before it, with its ending; empty for the first */
    struct text text;
};

typedef VECTOR(struct chunk) chunk_vector;

/* The first line that starts with `marker`, after any blanks; no text if there is none. */
struct text find_marker_line(struct text text, const char *marker);

/* Together the chunks are all of `text`. A null marker gives one. */
chunk_vector split_chunks(struct context *context, struct text text, const char *marker);

/* `choice` is the argument of --chunk. Fails if there is no such chunk. */
struct chunk choose_chunk(struct context *context, const chunk_vector *chunks, const char *choice);

#endif
