/* A stage's work on one chunk, in a context of its own. */
#ifndef CLI_JOB_H
#define CLI_JOB_H

#include "cli/stage.h"

struct job {
    struct stage *stage;
    struct context context;
    struct chunk *chunk;       /* its own */
    struct registry *registry; /* of the thread that has it */
    struct document *document; /* null until it is parsed */
    struct matcher *matcher;   /* null until it has selected */
    match_vector selection;
    match_groups groups; /* each match apart, if the stage asks for that */

    struct file *file;
    struct output *output;    /* for its result */
    const match_vector *part; /* of the selection, that a new file is made from; null for all */
    size_t part_count;        /* of the separate pieces of IR that it has made */
    const struct kept_chunk
        *kept;                 /* what an edit has made of a test, in place of output; or null */
    struct excerpts *excerpts; /* for the new files that are made from a test */
    bool is_last;              /* of the stage */
    const struct op
        *hoisted_to;     /* the anchor, if cases have to take their aliases there; or null */
    bool lacks_anchor;   /* the stage has one, and it is not in this chunk */
    bool is_passed_over; /* it does not parse, as its test expects */
};

/* Null unless the job is for a file, and that is a test. */
static inline const struct lit_test *job_test(const struct job *job)
{
    return job->file ? job->file->input->test : NULL;
}

/* The job must then move no more. */
void job_init(struct job *job, struct stage *stage, struct chunk *chunk);

/* With its chunk. It takes a zeroed job too, and may be called again. */
void job_release(struct job *job);

/* Does nothing the second time. Any thread may call it. */
struct document *job_parse(struct job *job);

/* Parses, and runs the stage's selectors. Null if it has none. */
const match_vector *job_select(struct job *job);

/* Calls `work`, and adds the job's counts to the stage's. After a refusal it drops what the work
 * has written, reports, and returns false if the run is to go on. It escapes on any other failure.
 * It returns false without a word for a chunk that is passed over. */
bool job_guard(struct job *job, void (*work)(struct job *));

/* To be called when the job can no longer be refused: lets standard output flow, unless something
 * else can still refuse the run. */
void job_is_certain(const struct job *job);

/* Between chunks: lets a long listing go out, rather than hold it to the end of a log. */
void limit_held_output(const struct stage *stage);

#endif
