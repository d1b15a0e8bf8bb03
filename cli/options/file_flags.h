/* The flags of input and output, which hold for the whole run wherever they stand. */
#ifndef CLI_OPTIONS_FILE_FLAGS_H
#define CLI_OPTIONS_FILE_FLAGS_H

#include "cli/options/flags.h"

/* A string that was not given is null. */
struct file_options {
    string_vector paths; /* of the inputs: at least one, and "-" for standard input */
    string_vector definition_files;
    const char *marker; /* if the input is split */
    const char *choice; /* of --chunk */
    const char *compiler;
    size_t jobs; /* 0 for the default */
    const char *output, *output_directory;
    bool is_plain; /* a test is a file like any other */
    bool keeps_going, in_place, is_dry_run, verifies;
};

/* The first go with the first stage's action, and the second with the last one's. */
extern const struct flag_group input_flags, output_flags;

#endif
