/* The whole program, apart from the process that it runs in. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "core/base/host.h"

#include <stdbool.h>
#include <stdio.h>

enum exit_status {
    EXIT_DONE,
    EXIT_NOTHING_SELECTED,
    EXIT_DIFFERENT = EXIT_NOTHING_SELECTED,
    EXIT_ERROR,
};

/* The sizes of text, in bytes, from which laziness and threads pay. No result depends on them, and
 * tests lower them to zero. */
struct thresholds {
    size_t lazy_chunk, lazy_body, shared_chunk, worker;
};

struct environment {
    FILE *input, *output, *errors;
    bool uses_color;
    struct heap *heap;
    const char *compiler; /* MLIR_CLONE_OPT, or null */
    bool colors_output;   /* as `uses_color` does the errors */
    size_t cores;         /* the default of --jobs; 0 counts as 1 */
    struct thresholds thresholds;
};

/* `argv` ends with a null. Releases all that it allocates. */
enum exit_status run_command(int argc, char **argv, const struct environment *environment);

#endif
