/* One command: the files that it reads, and the output that it holds back until it has succeeded.
 */
#ifndef CLI_RUN_H
#define CLI_RUN_H

#include "cli/environment.h"
#include "cli/input/input.h"
#include "cli/options/options.h"
#include "cli/output/output.h"
#include "cli/output/report.h"
#include "cli/system/compiler.h"
#include "core/base/pool.h"
#include "core/dialect/registry.h"

/* One input on its way through the stages. */
struct file {
    const char *path;
    const char *target;        /* the path under which its result replaces it; or null */
    struct input *original;    /* null until it is opened */
    struct input *input;       /* what the stage reads: that, or the result of the stage before */
    struct output *output;     /* what the stage has made of it so far; or null */
    struct assembly *assembly; /* has the chunks of a test instead, until its end; or null */
    size_t outdated_line;      /* of the first check that an edit may have outdated; or 0 */
    bool is_dropped;           /* later stages pass over it, and it stays as it is */
};

/* Only the run's own thread changes this. */
struct run {
    struct host host; /* first, so that a warning finds its run */
    const struct environment *environment;
    struct context context;
    struct options options;
    struct pool pool;
    struct registry registry;
    struct shell_compiler compiler; /* without a command if there is none */
    struct reporter reporter;
    bool keeps_going; /* past a chunk or file that is refused */

    VECTOR(struct file) files;
    string_vector side_paths;  /* of the other files that it has read */
    struct input *inputs;      /* the newest of all that were opened */
    struct output *output;     /* standard output, or the file of --output */
    output_vector saved;       /* the other files, which are written all or none at the end */
    string_vector directories; /* that are made for those */
    enum exit_status status;
};

/* Fills `files` from the options. Fails if the actions do not take that many. */
void run_list_files(struct run *run);

/* Zeroed. The run closes it at the end, if nothing does before. */
struct input *run_add_input(struct run *run);

/* The file's `input`, which is opened, and converted from bytecode, the first time. For a file that
 * was dropped, the run stops. */
struct input *run_open(struct run *run, struct file *file);

/* The same before the file's turn. False if it is bytecode, which has to wait. */
bool run_open_early(struct run *run, struct file *file);

/* It lasts as long as the run, diagnostics can point into it, and no output may replace it. */
struct text run_read_side_file(struct run *run, const char *path);

/* A file that is written together with the run's result, or not at all. */
struct output *run_add_output(struct run *run, const char *path);

/* Fails if `path` leads to a file that the run reads. */
void run_protect_inputs(struct run *run, const char *path);

/* Writes what the run holds for standard output, and from now on lets that flow. */
void run_release_output(struct run *run);

/* Saves the files, and then prints. */
void run_deliver(struct run *run);

/* Reports the host's error, unless that has been done, and makes the exit status 2. */
void run_report_failure(struct run *run);

/* After a guard has caught `status`: reports a refusal, and returns only if the run is to go on. */
void run_go_on_or_stop(struct run *run, enum status status);

/* Ends the run with exit status 2 and no further word. */
_Noreturn void run_stop(struct run *run);

#endif
