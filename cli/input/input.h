/* Files in memory. */
#ifndef CLI_INPUT_INPUT_H
#define CLI_INPUT_INPUT_H

#include "cli/system/mapped_file.h"
#include "core/base/source.h"

#include <stdio.h>

struct input {
    struct text bytes; /* what is in hand, followed by SOURCE_PADDING */
    struct source source;
    struct stat status;                /* of the file, before it was read */
    struct mapped_file mapped;         /* zeroed if the bytes belong to the context */
    FILE *stream;                      /* that was opened for it, while it is being read */
    FILE *unread;                      /* has the rest; null if there is none */
    size_t capacity;                   /* of the bytes, while there is a rest */
    bool has_dropped;                  /* some bytes from the start */
    struct interner *names_used_apart; /* of a log; made on demand */
    const struct lit_test *test;       /* see stage_find_test */
    bool is_searched;                  /* for a RUN line */
    struct input *older;
};

/* Takes all of a file, but only the start of a pipe. `path` may be "-", for `standard_input`.
 * `input` must be zeroed, and closed even after a failure. Fails on a file that cannot be read, on
 * UTF-16 and on compressed data. */
void input_open(struct input *input, struct context *context, const char *path,
                FILE *standard_input);

/* If so, the bytes reach its end and move no more. */
static inline bool input_is_complete(const struct input *input)
{
    return !input->unread;
}

static inline bool input_is_whole(const struct input *input)
{
    return !input->unread && !input->has_dropped;
}

/* Drops the bytes before `kept`, and adds some. Returns where that place has moved to. */
const char *input_read_more(struct input *input, const char *kept);

void input_read_all(struct input *input);

bool input_is_bytecode(const struct input *input);

/* Takes over `bytes`, a block of the context that is followed by SOURCE_PADDING, and the name of
 * `model`, which may be `input` itself. */
void input_replace(struct input *input, const struct input *model, struct text bytes);

/* Keeps the status. It may be called again. */
void input_close(struct input *input);

#endif
