/* Sorts the words of argv into stages, flags and operands, with getopt_long. Internal to
 * cli/options/. */
#ifndef CLI_OPTIONS_WORDS_H
#define CLI_OPTIONS_WORDS_H

#include "cli/options/lookup.h"

struct given_flag {
    const struct flag *flag; /* some row of its name */
    const char *argument;
};

typedef VECTOR(struct given_flag) given_vector;

struct stage_words {
    given_vector flags;
    string_vector operands;
};

struct words {
    VECTOR(struct stage_words) stages; /* at least one */
    given_vector file_flags;
    struct given_flag request; /* --help or its like, after which nothing is read; or zeros */
};

/* Fails on a flag that is unknown or ambiguous, or has an argument too many or too few. */
struct words sort_words(struct context *context, action_table actions, int argc, char **argv);

#endif
