/* Finds flags in the table of actions. Internal to cli/options/. */
#ifndef CLI_OPTIONS_LOOKUP_H
#define CLI_OPTIONS_LOOKUP_H

#include "cli/options/action.h"

enum {
    MAX_GROUPS = MAX_SHARED_GROUPS + 3
};

typedef VECTOR(const struct flag *) flag_vector;

/* --then, and the flags with which the program tells of itself. */
extern const struct flag_group general_flags;

enum general_flag {
    GENERAL_THEN = 1,
    GENERAL_HELP,
    GENERAL_VERSION,
    GENERAL_COMPLETION,
};

/* Those of a stage with this action: its own first. Returns their number. */
size_t action_groups(const struct action *action, const struct flag_group *groups[MAX_GROUPS]);

static inline bool action_takes(const struct action *action, const struct flag *flag)
{
    return action_has(action, flag->trait) && !names_include(action->refuses, flag->name);
}

/* Null if the group has no such row. */
const struct flag *group_flag(const struct flag_group *group, const char *name);

/* The action's row for a flag of a stage, or null. `group` may be null; else it gets the row's
 * number among action_groups. */
const struct flag *action_flag(const struct action *action, const char *name, size_t *group);

/* One row for each name. */
flag_vector all_flags(struct context *context, action_table actions);

#endif
