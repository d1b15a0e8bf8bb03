/* Takes one file through --update-checks, one command at a time. It tries each text in a scratch
 * directory, and keeps what it has to say until its turn. */
#ifndef CLI_ACTIONS_CHECK_RUNNER_H
#define CLI_ACTIONS_CHECK_RUNNER_H

#include "cli/stage.h"
#include "cli/system/children.h"
#include "core/lit/commands.h"

/* Set the first five and zero the rest. */
struct check_runner {
    struct stage *stage;
    struct file *file;
    const struct selector *ops_to_check; /* may be null */
    struct children *children;
    size_t child;

    bool is_done;
    enum status status;
    struct diagnostic error;
    struct text words; /* of the program that failed */

    struct context context;
    struct buffer directory;
    struct test_paths paths;
    const struct lit_test *test;
    struct update *update; /* null if the file has no checks to update */
    size_t step;           /* that is running: first the RUN lines, and then the checkers */
};

/* To be called once, and then whenever its child has ended. False if it has started no other, and
 * is done. It never fails. */
bool check_runner_step(struct check_runner *runner);

/* Of one that is done: gives the stage its result, or reports its failure as the run does. */
void check_runner_finish(struct check_runner *runner);

/* It cannot fail, and may be called again. The child must not be running. */
void check_runner_release(struct check_runner *runner);

/* For the children: keeps only the start of a flood of messages. */
void check_runner_watch(struct children *children, size_t index, size_t length);

#endif
