/* The flags that say which ops a stage works on. */
#ifndef CLI_OPTIONS_SELECT_FLAGS_H
#define CLI_OPTIONS_SELECT_FLAGS_H

#include "cli/options/flags.h"

struct selector_argument {
    const char *text;
    bool is_file;
    const char *pasted_file; /* of a position, unless that is the one input */
};

struct select_options {
    VECTOR(struct selector_argument) selectors;
    const char *pick;
    bool allows_empty;
};

extern const struct flag_group select_flags;

/* Takes the FILE off each selector FILE:LINE:COLUMN. If there are no `files`, it becomes one. */
void split_pasted_selectors(struct context *context, struct select_options *options,
                            string_vector *files);

#endif
