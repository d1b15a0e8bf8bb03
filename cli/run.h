/* The state of one command. Internal to cli/. */
#ifndef CLI_RUN_H
#define CLI_RUN_H

#include "cli/actions/stats.h"
#include "cli/command.h"
#include "cli/input/chunks.h"
#include "cli/options/options.h"
#include "cli/output/output.h"
#include "cli/output/report.h"
#include "cli/system/compiler.h"
#include "core/base/pool.h"
#include "core/select/selector.h"

struct run {
    struct host host; /* first, so that a warning finds its run */
    const struct environment *environment;
    int argc;
    struct context context;
    struct reporter reporter;
    struct options options;
    struct pool pool;
    struct registry registry;
    struct shell_compiler compiler; /* without a command if there is none */
    struct input *inputs;           /* the newest of all that are open */

    struct program *program;
    struct selector *selector, *anchor, *uses_in, *returned;

    struct output *output; /* where results go now */
    output_vector files;   /* to be saved at the end */
    size_t selected_count, extracted_count;
    struct text suggestion;
    struct stats stats;
    bool has_failed, has_difference, has_mixed_forms;
};

/* One chunk, in a context of its own. */
struct job {
    struct run *run;
    struct context context;
    struct chunk *chunk;       /* borrowed */
    struct source *source;     /* the chunk's */
    struct registry *registry; /* of the thread that has it */
    struct document *document; /* null until it is parsed */
    bool is_last;              /* of the run: after its checks, nothing else can refuse */
};

/* job.c. The caller destroys the job's context, and moves the job no more. */
void job_init(struct job *job, struct run *run, struct chunk *chunk);

/* Does nothing the second time. It only reads the run, so any thread may call it. */
struct document *job_parse(struct job *job);

/* In a job that is parsed. Null if the run has no selector. */
const match_vector *job_select(struct job *job);

/* Parses the chunk and does the run's action on it. Takes a job, as a guard passes it. */
void job_run(void *argument);

/* Lets standard output flow if nothing can refuse any more. */
void release_if_certain(const struct job *job);

/* In the output directory; it is saved at the end of the run. */
struct output *create_numbered_file(struct run *run, struct text title);

/* files.c: takes the run through its files and their chunks. */
void run_files(struct run *run);

/* The run closes it at the end, if nothing does before. */
struct input *run_open_input(struct run *run, const char *path);

/* The same for IR, which is converted if it is bytecode. */
struct input *run_open_ir(struct run *run, const char *path);

/* Splits as the options say. */
struct chunk_reader run_read_chunks(struct run *run, struct input *input);

/* Calls `work` with the job, and destroys its context if that fails. False after a refusal, which
 * it reports, if the run is to go on. It escapes on any other failure. */
bool job_guard(struct job *job, void (*work)(void *));

/* Between chunks: lets a long listing go out, rather than hold it to the end of a log. */
void run_limit_held_output(struct run *run);

/* reduction.c: all of --reduce, with its output. After an interrupt it raises that signal. */
void run_reduction(struct run *run);

/* choice.c: the chunk of --chunk, which the caller releases. Fails if there is none. */
struct chunk *choose_chunk(struct run *run, struct chunk_reader *reader);

/* Gives the number without its sign. */
bool choice_is_number(const char *choice, size_t *number);

#endif
