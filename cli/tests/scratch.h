/* A directory for one test's files. */
#ifndef CLI_TESTS_SCRATCH_H
#define CLI_TESTS_SCRATCH_H

#include "cli/tests/harness.h"
#include "core/tests/sandbox.h"

/* Like cmocka_unit_test, in an empty working directory that is removed afterwards. */
#define SCRATCH_TEST(test) cmocka_unit_test_setup_teardown(test, enter_scratch, leave_scratch)

int enter_scratch(void **state);
int leave_scratch(void **state);

void write_file(const char *path, const char *contents);
void assert_file_holds(const char *path, const char *contents);

/* In the working directory, hidden ones included. */
size_t count_files(void);

#endif
