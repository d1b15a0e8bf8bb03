/* Files in memory. */
#ifndef CLI_INPUT_H
#define CLI_INPUT_H

#include "cli/mapping.h"
#include "core/base/source.h"

#include <stdio.h>

struct input {
    struct text bytes; /* all of the file, followed by SOURCE_PADDING */
    struct source source;
    struct stat status;     /* of the file, before it was read */
    struct mapping mapping; /* zeroed if the bytes belong to the context */
    FILE *stream;           /* while it is being read */
    struct input *older;
};

/* `path` may be "-", for `standard_input`. `input` must be zeroed, and closed even after a failure.
 * Fails on a file that cannot be read, and on UTF-16. */
void input_open(struct input *input, struct context *context, const char *path,
                FILE *standard_input);

bool input_is_bytecode(const struct input *input);

/* Takes over `bytes`, which must be as read_stream gives them. */
void input_replace(struct input *input, struct text bytes);

/* All that is left of a stream, in a block of the context and followed by SOURCE_PADDING. */
struct text read_stream(struct context *context, const char *name, FILE *stream, size_t expected);

/* May be called again. */
void input_close(struct input *input);

#endif
