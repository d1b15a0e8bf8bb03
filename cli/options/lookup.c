#include "cli/options/lookup.h"

#include "cli/options/file_flags.h"
#include "cli/options/select_flags.h"
#include "core/base/interner.h"
#include "core/base/map.h"

static const struct flag general[] = {
    {"then", NULL, "start another stage, which reads this one's result", .value = GENERAL_THEN},
    {"help", "[=ACTION]", "print a summary, or an action's options", .value = GENERAL_HELP,
     .letter = 'h'},
    {"version", NULL, "print the version", .value = GENERAL_VERSION, .letter = 'V'},
    {"completion", "bash|zsh", "print that shell's completion script", .value = GENERAL_COMPLETION},
    {0},
};

const struct flag_group general_flags = {"Other", .flags = general};

size_t action_groups(const struct action *action, const struct flag_group *groups[MAX_GROUPS])
{
    size_t count = 0;
    groups[count++] = &action->own;
    for (size_t i = 0; i < MAX_SHARED_GROUPS && action->shared[i]; i++)
        groups[count++] = action->shared[i];
    if (action->tolerated)
        groups[count++] = action->tolerated;
    groups[count++] = &select_flags;
    return count;
}

const struct flag *group_flag(const struct flag_group *group, const char *name)
{
    FOR_EACH_FLAG (flag, group)
        if (strcmp(flag->name, name) == 0)
            return flag;
    return NULL;
}

const struct flag *action_flag(const struct action *action, const char *name, size_t *group)
{
    const struct flag_group *groups[MAX_GROUPS];
    size_t count = action_groups(action, groups);
    size_t number = 0;
    const struct flag *flag = strcmp(action->flag.name, name) == 0 ? &action->flag : NULL;
    while (!flag && number < count && !(flag = group_flag(groups[number], name)))
        number++;
    if (group)
        *group = number;
    return flag && action_takes(action, flag) ? flag : NULL;
}

flag_vector all_flags(struct context *context, action_table actions)
{
    const struct flag_group *groups[MAX_GROUPS] = {&general_flags, &input_flags, &output_flags};
    struct interner names = {0};
    struct map seen = {0};
    flag_vector flags = {0};
    for (size_t count = 3; count; count = *actions ? action_groups(*actions++, groups) : 0) {
        if (*actions && intern(context, &names, text_from((*actions)->flag.name)) == flags.count)
            VECTOR_PUSH(context, &flags, &(*actions)->flag);
        for (size_t i = 0; i < count; i++)
            if (map_add(context, &seen, groups[i]))
                FOR_EACH_FLAG (flag, groups[i])
                    if (intern(context, &names, text_from(flag->name)) == flags.count)
                        VECTOR_PUSH(context, &flags, flag);
    }
    map_release(context, &seen);
    interner_release(context, &names);
    return flags;
}
