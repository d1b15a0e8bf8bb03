/* The shell commands that carry out a test's RUN lines. */
#ifndef CORE_LIT_COMMANDS_H
#define CORE_LIT_COMMANDS_H

#include "core/lit/run_lines.h"

/* All but the last are absolute paths. */
struct test_paths {
    struct text original;  /* for `%s.expected`, and its directory for `%S` and `%p` */
    struct text copy;      /* for `%s`: the text that is being tried */
    struct text temporary; /* for `%t` */
    struct text printouts; /* with a checker's number after it, where that one's input is saved */
    const char *compiler;  /* stands in for a program whose name ends in -opt; may be null */
};

/* For bash with `pipefail`, and in the arena. Where the line would call a checker, it saves that
 * one's input. Fails on a substitution that only the test's own suite knows. */
struct text run_line_command(struct context *context, const struct lit_test *test, size_t index,
                             const struct test_paths *paths);

/* Likewise for a checker alone, which then reads standard input. */
struct text checker_command(struct context *context, const struct lit_test *test, size_t index,
                            const struct test_paths *paths);

#endif
