#include "cli/options/help.h"

#include "cli/options/completion.h"
#include "cli/options/file_flags.h"
#include "cli/options/lookup.h"
#include "cli/options/select_flags.h"

enum {
    HELP_COLUMN = 28,
    LINE_WIDTH = 80,
};

static const char introduction[] =
    "Clone, reshape, extract and compare MLIR ops of any dialect. Other text stays.\n"
    "\n"
    "Usage: mlir-clone [ACTION] [OPTION]... SELECTOR [--then ...]... [FILE|DIR]...\n"
    "\n"
    "  mlir-clone @kernel --name kernel_v2 a.mlir    copy a function\n"
    "  mlir-clone @old --rename new -i test/         rename a symbol in a whole tree\n"
    "  mlir-clone --extract '412:defs(3)' a.mlir     line 412 and what feeds it\n"
    "\n"
    "A selector: NAME  @symbol  %value  LINE[:COLUMN]  a/child  a//descendant  a,b\n"
    "            op(operand, ...)  [key=value]  :type(T)  :not(S)  :defs  :users\n";

static const char conclusion[] =
    "\nExit status: 0 done, 1 nothing selected (or, for --diff, a difference), 2 error.\n"
    "More: mlir-clone --help ACTION, man mlir-clone, and man mlir-clone-recipes\n";

static void add_row(struct buffer *out, const struct flag *flag)
{
    const char *argument = flag->argument ? flag->argument : "";
    struct text usage = arena_format(out->context, "  %s%.1s%s--%s%s%s", flag->letter ? "-" : "",
                                     &flag->letter, flag->letter ? ", " : "", flag->name,
                                     *argument && *argument != '[' ? " " : "", argument);
    bool fits = usage.length + 2 <= HELP_COLUMN;
    buffer_append(out, arena_format(out->context, "%s%s%*s%s\n", usage.start, fits ? "" : "\n",
                                    HELP_COLUMN - (fits ? (int)usage.length : 0), "", flag->help));
}

/* With the rows that `action` takes, or all if that is null. */
static void add_group(struct buffer *out, const struct flag_group *group,
                      const struct action *action)
{
    bool has_title = false;
    FOR_EACH_FLAG (flag, group) {
        if (action && !action_takes(action, flag))
            continue;
        if (!has_title)
            buffer_append(out, arena_format(out->context, "\n%s:\n",
                                            group->title ? group->title : "Options"));
        has_title = true;
        add_row(out, flag);
    }
}

/* The names alone, on as many lines as they need. */
static void add_names(struct buffer *out, const char *label, const struct flag_group *group)
{
    size_t line = out->length;
    buffer_append(out, arena_format(out->context, "  %-*s", HELP_COLUMN / 2, label));
    FOR_EACH_FLAG (flag, group) {
        if (out->length - line + strlen(flag->name) + 3 > LINE_WIDTH) {
            line = out->length + 1;
            buffer_append(out, arena_format(out->context, "\n  %*s", HELP_COLUMN / 2, ""));
        }
        buffer_append(out, arena_format(out->context, " --%s", flag->name));
    }
    buffer_byte(out, '\n');
}

static void add_summary(struct buffer *out, action_table actions)
{
    buffer_string(out, introduction);
    add_group(out, &select_flags, NULL);
    buffer_string(out, "\nChoose one action:\n");
    for (action_table action = actions; *action; action++) {
        add_row(out, &(*action)->flag);
        FOR_EACH_FLAG (flag, &(*action)->own)
            if (flag->example)
                add_row(out, flag);
    }
    buffer_string(out, "\nSay what changes and where it goes (--help ACTION explains these):\n");
    for (size_t i = 0; i < MAX_SHARED_GROUPS && actions[0]->shared[i]; i++)
        add_names(out, actions[0]->shared[i]->title, actions[0]->shared[i]);
    for (action_table action = actions; *action; action++)
        if ((*action)->own.flags)
            add_names(out, (*action)->flag.name, &(*action)->own);
    add_group(out, &input_flags, NULL);
    add_group(out, &output_flags, NULL);
    add_group(out, &general_flags, NULL);
    buffer_string(out, conclusion);
}

/* `asked` is the action's flag that help was asked about, or null. */
static void add_action(struct buffer *out, const struct action *action, const struct flag *asked)
{
    bool is_own_topic = asked && asked->example;
    const struct flag_group *groups[MAX_GROUPS];
    buffer_string(out, "Action:\n");
    add_row(out, is_own_topic ? asked : &action->flag);
    buffer_append(out, arena_format(out->context, "\nExample:\n  mlir-clone %s\n",
                                    is_own_topic ? asked->example : action->example));
    for (size_t i = 0, count = action_groups(action, groups); i < count; i++)
        if (groups[i] != action->tolerated)
            add_group(out, groups[i], action);
    add_group(out, &input_flags, action);
    add_group(out, &output_flags, action);
}

/* The name of the flag that has this name or letter, or null. */
static const char *find_topic(struct context *context, action_table actions, const char *word)
{
    flag_vector flags = all_flags(context, actions);
    word += strspn(word, "-");
    for (size_t i = 0; i < flags.count; i++)
        if (strcmp(word, flags.items[i]->name) == 0 ||
            (word[0] && word[0] == flags.items[i]->letter && !word[1]))
            return flags.items[i]->name;
    return NULL;
}

/* The action of that name, or else the first that takes such a flag; null if none does. */
static const struct action *action_for(action_table actions, const char *name)
{
    for (action_table action = actions; *action; action++)
        if (strcmp((*action)->flag.name, name) == 0)
            return *action;
    while (*actions && !action_flag(*actions, name, NULL))
        actions++;
    return *actions;
}

/* A flag that is presented as an action, among those given; else null. */
static const char *topic_among(const given_vector *flags)
{
    for (size_t i = 0; i < flags->count; i++)
        if (flags->items[i].flag->example)
            return flags->items[i].flag->name;
    return NULL;
}

struct text reply_to(struct context *context, action_table actions, const struct flag *flag,
                     const char *argument, const given_vector *given, const struct action *action)
{
    struct buffer out = {.context = context};
    if (flag->value == GENERAL_VERSION)
        return TEXT("mlir-clone " VERSION "\n");
    if (flag->value == GENERAL_COMPLETION) {
        bool is_zsh = flag_choose(&(struct flag_use){context, .flag = flag}, text_from(argument));
        (is_zsh ? add_zsh_completion : add_bash_completion)(&out, actions);
        return buffer_text(&out);
    }
    const char *topic = argument ? find_topic(context, actions, argument) : NULL;
    if (!topic)
        topic = topic_among(given);
    /* --help may have been put into a whole command line, before a selector or a file. */
    if (!topic && !action && argument && strcmp(argument, "-") != 0 &&
        !argument[strspn(argument, "-abcdefghijklmnopqrstuvwxyz")])
        fail_at(context, argument, "there is no such action or option; --help lists them");
    if (topic && action_for(actions, topic))
        action = action_for(actions, topic);
    if (action)
        add_action(&out, action, topic ? action_flag(action, topic, NULL) : NULL);
    else
        add_summary(&out, actions);
    return buffer_text(&out);
}
