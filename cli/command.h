/* The whole program, apart from the process that it runs in. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "core/base/host.h"

#include <stdbool.h>
#include <stdio.h>

enum exit_status {
    EXIT_DONE,
    EXIT_NOTHING_SELECTED,
    EXIT_ERROR,
};

struct environment {
    FILE *input, *output, *errors;
    bool uses_color;
    struct heap *heap;
    const char *compiler; /* MLIR_CLONE_OPT, or null */
};

/* `argv` ends with a null. Releases all that it allocates. */
enum exit_status run_command(int argc, char **argv, const struct environment *environment);

#endif
