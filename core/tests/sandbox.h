/* cmocka, and a context for a test of the core to work in. */
#ifndef CORE_TESTS_SANDBOX_H
#define CORE_TESTS_SANDBOX_H

#include "core/parse/parse.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

struct sandbox_test {
    void (*run)(struct context *context);
};

/* Runs `work` in a new context. A refusal that reaches this guard fails the test. */
void in_sandbox(void (*work)(struct context *context, void *argument), void *argument);

void run_sandbox_test(void **state);

/* Like cmocka_unit_test, for a function that takes a context. */
#define SANDBOX_TEST(function)                                                                     \
    ((struct CMUnitTest){.name = #function,                                                        \
                         .test_func = run_sandbox_test,                                            \
                         .initial_state = &(struct sandbox_test){function}})

/* The message with which `work` refuses `text`, or "". Valid until the next refusal. */
const char *refusal_of(struct context *context, void (*work)(struct context *, struct text),
                       const char *text);

struct registry *sandbox_registry(struct context *context);

/* Both take a copy of `text`. */
struct source *sandbox_source(struct context *context, struct text text);
struct document *sandbox_parse(struct registry *registry, struct text text);

#define assert_text(context, text, expected)                                                       \
    assert_string_equal(arena_text(context, text).start, expected)

#define assert_contains(string, part)                                                              \
    (strstr(string, part) ? (void)0 : assert_string_equal(string, part))

#endif
