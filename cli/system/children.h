/* Shell commands that run side by side, each in a process group that does not outlast it, and the
 * directories that they work in. Interrupts must be caught meanwhile. */
#ifndef CLI_SYSTEM_CHILDREN_H
#define CLI_SYSTEM_CHILDREN_H

#include "core/base/buffer.h"

#include <sys/types.h>

/* What tells how a command ended stays until the child's next start. */
struct child {
    pid_t process; /* 0 unless it is running */
    int pipe;      /* -1 once it is closed */
    double started;
    struct buffer output; /* standard output and standard error together */
    int status;           /* as waitpid gives it */
    bool is_timed_out;
    double seconds;
};

struct children {
    struct context *context;
    struct child *items;
    size_t count;
    struct pollfd *polled;
    double timeout; /* in seconds; 0 for none */

    /* Told when a child's output has grown by `length` bytes, and may shorten it. May be null. */
    void (*watch)(struct children *children, size_t index, size_t length);
};

/* Starts nothing. */
struct children children_create(struct context *context, size_t count);

/* For a child that is not running. Fails if the system refuses. */
void child_start(struct children *children, size_t index, const char *command,
                 const char *input_path);

/* Until some child ends or runs out of time, and returns its index; or `count` after an interrupt.
 * One must be running. */
size_t children_wait(struct children *children);

/* Kills it if it is running. It cannot fail. */
void child_stop(struct child *child);

/* Quoted, unless it needs no quotes and so may stand inside the user's own. */
void append_shell_word(struct buffer *out, const char *word);

/* Makes a new directory under TMPDIR, and puts its path into `path`, which is empty. */
void create_scratch_directory(struct buffer *path);

/* For a file in such a directory. Fails if it cannot be written. */
void write_scratch_file(struct context *context, const char *path, struct text text);

/* With all that is in it, and without following links. It empties `path`, and takes an empty one.
 */
void remove_scratch_directory(struct buffer *path);

#endif
