/* Runs the shell command of --reduce on candidates, each in a directory that does not outlast its
 * test. Interrupts must be caught meanwhile. */
#ifndef CLI_ACTIONS_TEST_RUNNER_H
#define CLI_ACTIONS_TEST_RUNNER_H

#include "cli/options/flags.h"
#include "cli/system/children.h"
#include "core/reduce/reduce.h"

/* What makes a candidate interesting. */
struct test {
    const char *command;
    string_vector failure_texts;
    bool wants_crash;
};

struct test_slot {
    struct buffer directory, path; /* the first is empty while the slot is free */
    bool is_verifying;
    bool *has_seen;        /* each of the failure texts */
    struct buffer excerpt; /* the start of the output */
    bool is_clipped;
    double seconds; /* with the verifier's */
    enum verdict verdict;
};

struct test_runner {
    struct children children; /* first, so that they lead here; one for each slot */
    const struct test *test;
    const char *file_name; /* of each candidate */
    const char *verifier;  /* a command that must accept a candidate first; may be null */
    struct test_slot *slots;
    size_t test_count; /* of those started */
    struct buffer command;
};

/* Starts nothing. `input_path` gives the candidates their name. */
struct test_runner runner_create(struct context *context, const struct test *test,
                                 const char *input_path, size_t slot_count);

/* As in `struct tester`. They fail if the system refuses a file or a process. */
void runner_start(struct test_runner *runner, size_t index, struct text candidate);
enum verdict runner_wait(struct test_runner *runner, size_t index);
enum verdict runner_cancel(struct test_runner *runner, size_t index);

/* Cancels every slot. It cannot fail, and takes a zeroed runner too. */
void runner_stop(struct test_runner *runner);

#endif
