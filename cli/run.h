/* The state of one command. Internal to cli/. */
#ifndef CLI_RUN_H
#define CLI_RUN_H

#include "cli/command.h"
#include "cli/compiler.h"
#include "cli/input.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/report.h"
#include "core/select/selector.h"

struct run {
    struct host host; /* first, so that a warning finds its run */
    const struct environment *environment;
    int argc;
    struct context context;
    struct reporter reporter;
    struct options options;
    struct registry registry;
    struct shell_compiler compiler; /* without a command if there is none */
    struct input *inputs;           /* the newest of all that are open */

    struct program *program;
    struct selector *selector, *anchor, *uses_in;

    struct output *output; /* where results go now */
    output_vector files;   /* to be saved at the end */
    size_t selected_count, extracted_count;
    struct text suggestion;
    bool has_failed;
};

/* One chunk, in a context of its own. */
struct job {
    struct run *run;
    struct context context;
    struct source *source;
    struct text text;
    bool is_last; /* of the run: after its checks, nothing else can refuse */
    bool is_parsed;
};

/* Parses the chunk and does the run's action on it. Takes a job, as a guard passes it. */
void job_run(void *argument);

/* Lets standard output flow if nothing can refuse any more. */
void release_if_certain(const struct job *job);

/* In the output directory; it is saved at the end of the run. */
struct output *create_numbered_file(struct run *run, struct text title);

#endif
