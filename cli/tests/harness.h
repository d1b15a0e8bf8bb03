/* Runs the whole program inside a test or a fuzzer, on a heap that counts and can fail. */
#ifndef CLI_TESTS_HARNESS_H
#define CLI_TESTS_HARNESS_H

#include "cli/command.h"
#include "core/base/text.h"

#include <stdatomic.h>

struct test_heap {
    struct heap heap;
    size_t fails_at; /* the request to refuse, from 1; 0 for none */
    bool keeps_failing;
    atomic_size_t requests, live_blocks;
};

struct test_heap test_heap(void);

static inline bool heap_has_failed(const struct test_heap *heap)
{
    return heap->fails_at && heap->requests >= heap->fails_at;
}

struct outcome {
    enum exit_status status;
    char *output, *errors; /* each followed by a zero byte */
    size_t output_length, errors_length;
};

/* Without the program's name. */
#define ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})

enum {
    MAX_ARGV = 64
};

/* Fills `argv` and returns its length. */
int make_argv(char *argv[MAX_ARGV], const char *const *arguments);

/* `input` is standard input. All abort if the run leaks a block. Unless the run is eager, any body
 * may be lazy, and under -j any work may get a thread. */
struct outcome run_on_heap(struct test_heap *heap, struct text input, const char *const *arguments);
struct outcome run_program(struct text input, const char *const *arguments);
struct outcome run_eagerly(struct text input, const char *const *arguments);

void outcome_release(struct outcome *outcome);

static inline struct text outcome_text(const struct outcome *outcome)
{
    return (struct text){outcome->output, outcome->output_length};
}

/* The caller frees the result, which is followed by a zero byte. */
char *read_file(const char *path, size_t *length);

/* For code that also runs in fuzzers, where cmocka's assertions cannot. */
_Noreturn void give_up(const char *format, ...) PRINTF_LIKE(1);

#endif
