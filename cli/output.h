/* Output that is held back until the run is known to succeed. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "core/base/vector.h"
#include "core/print/print.h"

#include <stdio.h>

struct output {
    struct sink sink;
    struct context *context;
    const char *path;   /* null for a stream */
    struct text source; /* text in here outlives the output, and is not copied */
    text_vector pieces;
    FILE *stream; /* once it is released */

    char *target, *temporary; /* while it is being saved */
};

typedef VECTOR(struct output *) output_vector;

/* In the arena. */
struct output *output_create(struct context *context, const char *path);

static inline void output_write(struct output *output, struct text text)
{
    output->sink.write(&output->sink, text);
}

/* Writes what is held, and from now on all as it comes. Fails if a write does. */
void output_release(struct output *output, FILE *stream);

bool output_equals(const struct output *output, struct text text);

/* Writes each to a temporary file, and only then renames them all, keeping modes and following
 * symbolic links. A failure or a signal leaves no temporary file behind. */
void outputs_save(struct context *context, const output_vector *outputs);

/* With any missing parents. */
void make_directories(struct context *context, const char *path);

#endif
