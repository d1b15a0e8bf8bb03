/* Output that is held back until the run is known to succeed. */
#ifndef CLI_OUTPUT_OUTPUT_H
#define CLI_OUTPUT_OUTPUT_H

#include "cli/output/destination.h"
#include "cli/output/writer.h"
#include "core/base/vector.h"
#include "core/print/print.h"

#include <stdio.h>

struct output {
    struct sink sink;
    struct context *context;
    const char *path;   /* null for a stream */
    struct text source; /* text in here outlives the output, and is not copied */
    text_vector pieces; /* an empty one points to a `struct deferred`, until output_settle */
    size_t copied_size; /* of those */
    size_t known_size;  /* of the whole file; 0 if it is not known beforehand */
    bool is_released;
    struct writer writer;
    const struct stat *as_read;     /* of the input that it replaces, which must still be so */
    struct destination destination; /* while it is being saved */
};

typedef VECTOR(struct output *) output_vector;

/* In the arena. */
struct output *output_create(struct context *context, const char *path);

static inline void output_write(struct output *output, struct text text)
{
    output->sink.write(&output->sink, text);
}

/* Writes and empties the buffer, if it is long enough or these are the last lines. */
static inline void output_take_lines(struct output *output, struct buffer *lines, bool are_last)
{
    if (lines->length >= SINK_BUFFER_SIZE || are_last)
        sink_take_buffer(&output->sink, lines);
}

/* Makes the text of the deferred pieces, for a caller that reads `pieces` itself. */
void output_settle(struct output *output);

/* All that it holds, in a new block of its context, and followed by SOURCE_PADDING. */
struct text output_join(const struct output *output);

/* Writes what is held. What comes later is no longer held, and another call flushes it. Fails if a
 * write does. */
void output_release(struct output *output, FILE *stream);

bool output_equals(const struct output *output, struct text text);

/* Checks that each can be replaced, writes each to a temporary file, and only then renames them
 * all. If a rename fails, warnings name the files that changed; any other failure changes none.
 * Neither a failure nor a signal leaves a temporary file behind. */
void outputs_save(struct context *context, const output_vector *outputs);

/* Saves one file in the same way. It keeps no memory, so it may be called without limit. `version`
 * may be null; otherwise the file must still be that, and it then describes the new one. */
void replace_file(struct host *host, const char *path, struct text bytes, struct stat *version);

/* `directory`/`number`-`title`.mlir, in the arena. The number makes the name distinct; of the
 * title, only what is safe in any file name stays. */
const char *numbered_path(struct context *context, const char *directory, size_t number,
                          struct text title);

/* With any missing parents. */
void make_directories(struct context *context, const char *path);

#endif
