/* One action with its selector and flags. It makes a text from each file's text, for the next stage
 * or for the run's output. */
#ifndef CLI_STAGE_H
#define CLI_STAGE_H

#include "cli/input/chunks.h"
#include "cli/run.h"
#include "core/select/patterns.h"

struct stage {
    struct run *run;
    const struct action *action;
    const struct stage_options *options;
    void *settings;            /* of the action's own flags */
    struct program *program;   /* of all its selectors; null if it has none */
    struct selector *selector; /* likewise */
    const char *choice;        /* of --chunk, which only the first stage has */
    const char *directory;     /* of --output-dir, which only the last has */
    bool is_last;

    /* A group of flags may change these as it prepares, and they stay so. */
    bool copies_all; /* its result has every byte of the input that no edit touches */
    bool may_stream; /* standard output may flow once nothing can be refused any more */
    bool may_select_nothing;
    const char *outcome;   /* as in "nothing was selected" */
    bool selects_each;     /* its jobs have `groups` */
    bool needs_chunks;     /* the input is split even if no flag says so */
    bool needs_references; /* these two tell the parser which bodies to build at once */
    bool needs_every_op;

    /* For the upkeep of tests. */
    const struct specialisation *specialisation; /* may be null */
    const struct selector *anchor; /* that cases go to, even from another chunk; or null */
    const char *anchor_text;
    bool is_before_anchor;
    bool reads_any_text; /* its `pass_over` does the work on text that is not MLIR */

    /* Sums over the chunks that are done. */
    size_t selected_count, part_count;
    const char *suggestion; /* for a selector that finds nothing; or null */
    struct near_miss miss;  /* of its patterns */
};

/* For the stage of this index in the run's options. Fails on a bad selector or setting. */
void stage_prepare(struct stage *stage, struct run *run, size_t index);

/* While a group prepares: one more selector, the union of the texts. Null if the first text is. */
struct selector *stage_compile(struct stage *stage, const char *const *texts, size_t count);

/* Null if the input is no test, and under --plain. A test is read to its end, and the result lasts
 * as long as the input is open. */
const struct lit_test *stage_find_test(const struct stage *stage, struct input *input);

/* Splits as the options say, or else as a test's RUN lines do if the action takes chunks. */
struct chunk_reader stage_read_chunks(const struct stage *stage, struct input *input);

/* It only reads the stage, so any thread may call it with a context and registry of its own. */
struct document *stage_parse_chunk(const struct stage *stage, struct context *context,
                                   struct registry *registry, struct chunk *chunk);

/* Where the stage's result for this open file goes. */
struct output *stage_output(struct stage *stage, struct file *file);

/* Makes the file's result its next input, unless this is the last stage, and frees what is no
 * longer needed. It may be called again. */
void stage_finish_file(struct stage *stage, struct file *file);

/* Lets the groups of flags finish, and then finishes each file. */
void stage_finish(struct stage *stage);

/* On a terminal, if the stage has several files and is taking long. */
void stage_show_progress(struct stage *stage, size_t done_count);

#endif
