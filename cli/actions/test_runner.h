/* Runs the shell command of --reduce on candidates. Each run has a directory and a process group of
 * its own, and neither outlasts it. Interrupts must be caught meanwhile. */
#ifndef CLI_ACTIONS_TEST_RUNNER_H
#define CLI_ACTIONS_TEST_RUNNER_H

#include <sys/types.h>

#include "cli/options/options.h"
#include "core/reduce/reduce.h"

/* How a command ended. */
struct ending_report {
    int status; /* as waitpid gives it */
    bool is_timed_out;
    double seconds;       /* with the verifier's */
    struct buffer output; /* its start; standard output and standard error together */
    bool is_clipped;
};

struct test_slot {
    struct buffer directory, path; /* empty while the slot is free */
    pid_t process;                 /* 0 once it has been waited for */
    int pipe;                      /* -1 once it is closed */
    bool is_verifying;
    double started;
    struct buffer window;        /* the latest output, for a text that spans two reads */
    bool *has_seen;              /* each of the --fails-with texts */
    struct ending_report report; /* stays until the slot's next start */
    enum verdict verdict;
};

struct test_runner {
    struct context *context;
    const struct options *options;
    const char *file_name; /* of each candidate */
    const char *verifier;  /* a command that must accept a candidate first; may be null */
    double timeout;        /* in seconds; 0 for none */
    struct test_slot *slots;
    struct pollfd *polled;
    size_t slot_count;
    size_t test_count; /* of those started */
    struct buffer command;
};

/* Starts nothing. `input_path` gives the candidates their name. */
void runner_init(struct test_runner *runner, struct context *context, const struct options *options,
                 const char *input_path, size_t slot_count);

/* As in `struct tester`. They fail if the system refuses a file or a process. */
void runner_start(struct test_runner *runner, size_t slot, struct text candidate);
enum verdict runner_wait(struct test_runner *runner, size_t slot);
enum verdict runner_cancel(struct test_runner *runner, size_t slot);

/* Cancels every slot. It cannot fail, and takes a zeroed runner too. */
void runner_stop(struct test_runner *runner);

#endif
