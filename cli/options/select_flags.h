/* The flags that say which ops a stage works on. */
#ifndef CLI_OPTIONS_SELECT_FLAGS_H
#define CLI_OPTIONS_SELECT_FLAGS_H

#include "cli/options/flags.h"

struct selector_argument {
    const char *text;
    bool is_file, is_pattern;
    const char *pasted_file; /* of a position, unless that is the one input */
};

typedef VECTOR(struct selector_argument) selector_argument_vector;

struct select_options {
    selector_argument_vector selectors;
    selector_argument_vector rules; /* of an edit that a listing has been added to */
    const char *pick;
    bool allows_empty;
};

extern const struct flag_group select_flags;

/* A reader that appends to the flag's field. The flag's value tells whether it names a file. */
void read_selector_argument(const struct flag_use *use);

/* Takes the FILE off each selector FILE:LINE:COLUMN. If there are no `files`, it becomes one. */
void split_pasted_selectors(struct context *context, struct select_options *options,
                            string_vector *files);

#endif
