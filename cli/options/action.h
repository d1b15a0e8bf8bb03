/* What an action says about itself. Each is a file in cli/actions/, and a row in table.c there. */
#ifndef CLI_OPTIONS_ACTION_H
#define CLI_OPTIONS_ACTION_H

#include "cli/options/flags.h"

struct job;
struct rewriter;

enum action_trait {
    ACTION_TAKES_SELECTOR = 1 << 0,
    ACTION_NEEDS_SELECTOR = 1 << 1, /* its first operand is one, unless a flag gave one */
    ACTION_PRINTS_IR = 1 << 2,      /* so it may replace its input, or feed another stage */
    ACTION_COPIES_INPUT = 1 << 3,   /* what it does not edit passes through */
    ACTION_SAVES_PARTS = 1 << 4,    /* under --output-dir */
    ACTION_LISTS = 1 << 5,          /* it takes any number of files, and goes on past a bad one */
    ACTION_JOINS_FILES = 1 << 6,    /* it makes one result of several files */
    ACTION_IGNORES_EDITS = 1 << 7,  /* added to an edit, it shows what that would touch */

    ACTION_SELECTS = ACTION_TAKES_SELECTOR | ACTION_NEEDS_SELECTOR,
    ACTION_EDITS = ACTION_PRINTS_IR | ACTION_COPIES_INPUT,
    ACTION_LISTING = ACTION_SELECTS | ACTION_LISTS | ACTION_IGNORES_EDITS,
};

enum {
    MAX_SHARED_GROUPS = 6
};

struct action {
    struct flag flag;    /* that chooses it; any reader gets the settings of `own` */
    const char *example; /* a command line, without the program's name */
    unsigned traits;

    struct flag_group own;
    const struct flag_group *shared[MAX_SHARED_GROUPS];
    const struct flag_group *tolerated; /* read like those, but help leaves it out */
    const char *refuses;                /* names of flags that it would otherwise take */

    /* It has one of these two: for each chunk of each file in turn, or for all the files itself. */
    void (*run_chunk)(struct job *job);
    void (*run)(struct stage *stage);

    /* Any of these may be null. */
    void (*edit)(struct job *job, struct rewriter *rewriter); /* for edit_chunk */
    void (*pass_over)(struct job *job); /* writes what is left of a chunk that was refused */
    void (*release)(void *settings);    /* at the end of the run, even of one that failed */
};

/* Ends with null. The first is the default, and the second is for flags that work alone. */
typedef const struct action *const *action_table;

static inline bool action_has(const struct action *action, unsigned traits)
{
    return (action->traits & traits) == traits;
}

#endif
