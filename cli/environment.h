/* What a run gets from the process that it runs in, and what it gives back. */
#ifndef CLI_ENVIRONMENT_H
#define CLI_ENVIRONMENT_H

#include "core/base/host.h"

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
    bool is_output_terminal, is_errors_terminal, allows_color;
    struct heap *heap;
    const char *compiler;  /* MLIR_CLONE_OPT, or null */
    size_t cores;          /* the default of --jobs; 0 counts as 1 */
    double progress_delay; /* the seconds after which a run over many files shows its progress */
    struct thresholds thresholds;
};

#endif
