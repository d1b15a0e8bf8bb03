/* The command line, read and checked. */
#ifndef CLI_OPTIONS_OPTIONS_H
#define CLI_OPTIONS_OPTIONS_H

#include "cli/options/file_flags.h"
#include "cli/options/lookup.h"
#include "cli/options/select_flags.h"

struct stage_options {
    const struct action *action;
    size_t group_count;
    const struct flag_group *groups[MAX_GROUPS];
    void *settings[MAX_GROUPS]; /* beside the groups */
};

struct options {
    struct file_options files;
    VECTOR(struct stage_options) stages;
    struct text reply; /* to --help and its like, and then there is no stage; or no text */
};

/* Fails on a usage error. If there are several stages, `stage_number` then tells whose it is, from
 * 1. `argv` ends with a null, and is borrowed. */
struct options options_parse(struct context *context, action_table actions, int argc, char **argv,
                             size_t *stage_number);

/* For one of the groups of the stage's action. */
void *settings_of(const struct stage_options *stage, const struct flag_group *group);

#endif
