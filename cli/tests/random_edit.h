/* Makes up a command line that edits a given text. Many such edits are rightly refused. */
#ifndef CLI_TESTS_RANDOM_EDIT_H
#define CLI_TESTS_RANDOM_EDIT_H

#include "cli/tests/harness.h"
#include "core/tests/choices.h"

struct random_edit {
    const char *arguments[MAX_ARGV]; /* ends with a null; points into `storage` */
    size_t count;
    char storage[MAX_ARGV][160];
};

/* Anything that clones, names, places, rewires or erases. `text` is followed by a zero byte. */
void choose_edit(struct random_edit *edit, struct choices *choices, struct text text);
void choose_extraction(struct random_edit *edit, struct choices *choices, struct text text);

/* Shows how to repeat an edit that went wrong. */
void print_edit(const struct random_edit *edit, struct text before, struct text after);

/* Aborts unless the output of an edit parses. */
void check_parses(const struct random_edit *edit, struct text before, struct text after);

#endif
