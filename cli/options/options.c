/* Chooses each stage's action, and reads the flags by that action's rows. */
#include "cli/options/options.h"

#include "cli/options/help.h"
#include "cli/options/words.h"

#include <sys/stat.h>
#include <unistd.h>

struct reader {
    struct context *context;
    action_table actions;
    given_vector read; /* the first use of each row, in one stage or among the file flags */
};

void *settings_of(const struct stage_options *stage, const struct flag_group *group)
{
    size_t i = 0;
    while (stage->groups[i] != group)
        i++;
    return stage->settings[i];
}

static _Noreturn void fail_misfit(const struct reader *reader, const struct action *action,
                                  const struct flag *flag)
{
    if (action != reader->actions[0])
        fail_at(reader->context, NULL, "--%s does not go with --%s", flag->name, action->flag.name);
    bool is_shared = group_flag(&output_flags, flag->name) != NULL;
    struct buffer names = {.context = reader->context};
    for (action_table other = reader->actions; *other; other++) {
        if (is_shared ? action_takes(*other, flag)
                      : action_flag(*other, flag->name, NULL) != NULL) {
            buffer_string(&names, names.length ? " " : "");
            buffer_string(&names, (*other)->flag.name);
        }
    }
    fail_at(reader->context, NULL, "--%s needs %s", flag->name,
            list_alternatives(reader->context, "--", buffer_text(&names)));
}

static void read_flag(struct reader *reader, struct given_flag given, void *settings)
{
    const struct given_flag *first = NULL;
    for (size_t i = 0; i < reader->read.count; i++)
        first = reader->read.items[i].flag == given.flag ? &reader->read.items[i] : first;
    if (!first)
        VECTOR_PUSH(reader->context, &reader->read, given);
    else if (!given.flag->repeats && (first->argument || given.argument))
        fail_at(reader->context, NULL, "--%s is given twice, and holds one value",
                given.flag->name);
    if (given.flag->read)
        given.flag->read(&(struct flag_use){reader->context, given.flag, given.argument, settings});
}

/* Checks the flags that have been read against each other, and forgets them. */
static void check_together(struct reader *reader)
{
    for (size_t i = 0; i < reader->read.count; i++) {
        const struct flag *flag = reader->read.items[i].flag;
        bool is_content = !flag->needs;
        for (size_t j = 0; j < reader->read.count; j++) {
            const char *other = reader->read.items[j].flag->name;
            if (names_include(flag->excludes, other))
                fail_at(reader->context, NULL, "--%s does not go with --%s", flag->name, other);
            is_content |= names_include(flag->needs, other);
        }
        if (!is_content)
            fail_at(reader->context, NULL, "--%s needs %s", flag->name,
                    list_alternatives(reader->context, "--", text_from(flag->needs)));
    }
    reader->read.count = 0;
}

static bool names_file(const char *operand)
{
    return text_ends_with(text_from(operand), TEXT(".mlir"));
}

static bool filters_whole_file(const struct action *filter, const struct stage_words *words)
{
    bool works_alone = false;
    for (size_t i = 0; i < words->flags.count; i++) {
        const struct flag *flag = action_flag(filter, words->flags.items[i].flag->name, NULL);
        if (!flag)
            return false;
        works_alone |= flag->works_alone;
    }
    const char *operand = words->operands.count ? words->operands.items[0] : "-";
    return works_alone &&
           (strcmp(operand, "-") == 0 || names_file(operand) || access(operand, F_OK) == 0);
}

static bool chooses(const struct action *action, const char *name)
{
    const struct flag *own = group_flag(&action->own, name);
    return strcmp(action->flag.name, name) == 0 || (own && own->implies_action);
}

/* Null if no flag names one. */
static const struct action *named_action(action_table actions, const given_vector *flags)
{
    const struct action *chosen = NULL;
    for (size_t i = 0; i < flags->count; i++)
        for (action_table action = actions; *action; action++)
            if (chooses(*action, flags->items[i].flag->name) &&
                (!chosen || (*action)->traits & ~chosen->traits & ACTION_IGNORES_EDITS))
                chosen = *action;
    return chosen;
}

static bool is_edit_flag(action_table actions, const char *name)
{
    for (; *actions; actions++)
        if ((action_has(*actions, ACTION_NEEDS_SELECTOR | ACTION_PRINTS_IR) ||
             group_flag(&select_flags, (*actions)->flag.name)) &&
            action_flag(*actions, name, NULL))
            return true;
    return false;
}

static struct stage_options read_stage(struct reader *reader, const struct stage_words *words)
{
    struct stage_options stage = {.action = named_action(reader->actions, &words->flags)};
    if (!stage.action)
        stage.action = reader->actions[filters_whole_file(reader->actions[1], words)];
    stage.group_count = action_groups(stage.action, stage.groups);
    for (size_t i = 0; i < stage.group_count; i++) {
        const struct flag_group *group = stage.groups[i];
        stage.settings[i] = arena_array(reader->context, 1, group->settings_size);
        if (group->defaults)
            memcpy(stage.settings[i], group->defaults, group->settings_size);
    }
    for (size_t i = 0; i < words->flags.count; i++) {
        struct given_flag given = words->flags.items[i];
        size_t group;
        const struct flag *flag = action_flag(stage.action, given.flag->name, &group);
        if (flag)
            read_flag(reader, (struct given_flag){flag, given.argument}, stage.settings[group]);
        else if (!action_has(stage.action, ACTION_IGNORES_EDITS) ||
                 !is_edit_flag(reader->actions, given.flag->name))
            fail_misfit(reader, stage.action, given.flag);
    }
    check_together(reader);
    return stage;
}

/* An op may be called like a file, as `math.log` is, so any other name counts only where the run
 * would have no input file to read. */
static bool starts_with_file(const string_vector *operands, bool is_last_stage)
{
    const char *first = operands->items[0];
    struct stat status;
    if (stat(first, &status) != 0)
        return false;
    if (names_file(first) || text_ends_with(text_from(first), TEXT("/")))
        return true;
    const char *second = operands->count > 1 ? operands->items[1] : "";
    return is_last_stage && (S_ISDIR(status.st_mode) || status.st_size) &&
           strcmp(second, "-") != 0 && access(second, F_OK) != 0;
}

/* Takes the stage's selector off its operands, if it needs one. */
static void take_selector(struct context *context, const struct stage_options *stage,
                          string_vector *operands, bool is_last_stage)
{
    struct select_options *options = settings_of(stage, &select_flags);
    if (!action_has(stage->action, ACTION_NEEDS_SELECTOR) || options->selectors.count ||
        options->rules.count)
        return;
    if (!operands->count)
        fail_at(context, NULL, "no selector was given; see --help");
    const char *selector = operands->items[0];
    if (starts_with_file(operands, is_last_stage))
        fail_at(context, selector,
                "a selector must come before the files, or follow -s; see --help");
    VECTOR_PUSH(context, &options->selectors, (struct selector_argument){.text = selector});
    memmove(operands->items, operands->items + 1, --operands->count * sizeof *operands->items);
}

static void read_file_flags(struct reader *reader, struct options *options,
                            const given_vector *flags)
{
    for (size_t i = 0; i < flags->count; i++) {
        const struct flag *flag = flags->items[i].flag;
        size_t stage = group_flag(&input_flags, flag->name) ? 0 : options->stages.count - 1;
        if (!action_takes(options->stages.items[stage].action, flag))
            fail_misfit(reader, options->stages.items[stage].action, flag);
        read_flag(reader, flags->items[i], &options->files);
    }
    check_together(reader);
}

static void check_followed(struct context *context, const struct action *action,
                           const string_vector *operands)
{
    if (operands->count)
        fail_at(context, operands->items[0], "files follow the last stage");
    if (!action_has(action, ACTION_PRINTS_IR))
        fail_at(context, NULL, "--%s prints no IR, so it must be the last stage",
                action->flag.name);
}

struct options options_parse(struct context *context, action_table actions, int argc, char **argv,
                             size_t *stage_number)
{
    struct reader reader = {context, .actions = actions};
    struct words words = sort_words(context, actions, argc, argv);
    if (words.request.flag)
        return (struct options){
            .reply = reply_to(context, actions, words.request.flag, words.request.argument,
                              &VECTOR_LAST(&words.stages).flags,
                              named_action(actions, &VECTOR_LAST(&words.stages).flags))};
    struct options options = {0};
    for (size_t i = 0; i < words.stages.count; i++) {
        *stage_number = words.stages.count > 1 ? i + 1 : 0;
        struct stage_options stage = read_stage(&reader, &words.stages.items[i]);
        bool is_last = i + 1 == words.stages.count;
        take_selector(context, &stage, &words.stages.items[i].operands, is_last);
        if (!is_last)
            check_followed(context, stage.action, &words.stages.items[i].operands);
        VECTOR_PUSH(context, &options.stages, stage);
    }
    *stage_number = 0;
    read_file_flags(&reader, &options, &words.file_flags);
    string_vector *paths = &options.files.paths;
    *paths = VECTOR_LAST(&words.stages).operands;
    for (size_t i = 0; i < options.stages.count; i++)
        split_pasted_selectors(context, settings_of(&options.stages.items[i], &select_flags),
                               paths);
    if (!paths->count)
        VECTOR_PUSH(context, paths, "-");
    return options;
}
