/* Reads the command line by the table of flags, in the manner of getopt_long. */
#include "cli/options/flags.h"

enum {
    DEFAULT_WEIGHTS_OVER = 1024
};

struct command_line {
    struct context *context;
    struct options *options;
    char **next, **end;
    bool *given; /* beside `flags` */
    string_vector operands;
};

/* Null unless exactly one flag of that age starts with `prefix`. */
static const struct flag *complete_flag(struct text prefix, bool is_late, size_t *count)
{
    const struct flag *found = NULL;
    for (const struct flag *flag = flags; flag < flags + flag_count; flag++) {
        if (flag->is_late == is_late && text_starts_with(text_from(flag->name), prefix)) {
            found = flag;
            ++*count;
        }
    }
    return *count == 1 ? found : NULL;
}

static const struct flag *find_flag(struct text name)
{
    for (const struct flag *flag = flags; flag < flags + flag_count; flag++)
        if (text_is(name, flag->name))
            return flag;
    size_t count = 0;
    const struct flag *flag = complete_flag(name, false, &count);
    return count ? flag : complete_flag(name, true, &count);
}

static bool will_reduce(const struct command_line *line)
{
    for (char **word = line->next; word < line->end; word++)
        if (text_starts_with(text_from(*word), TEXT("--red")))
            return true;
    return line->options->action == ACTION_REDUCE;
}

/* `word` is the flag as it was spelled, and `argument` what was attached to it. */
static void take_flag(struct command_line *line, const struct flag *flag, const char *word,
                      const char *argument)
{
    const char *fault = NULL;
    if (!flag)
        fail_at(line->context, NULL, "unknown option '%.100s'; see --help", word);
    if (argument && flag->argument == NO_ARGUMENT)
        fault = "takes no argument";
    else if (!argument && flag->argument == ARGUMENT && line->next == line->end)
        fault = "needs an argument";
    else if (!argument && flag->argument == ARGUMENT)
        argument = *line->next++;
    if (fault)
        fail_at(line->context, NULL, "the option '%.100s' %s; see --help", word, fault);
    line->given[flag - flags] = true;
    if (flag->action && (!line->options->action || flag->action >= ACTION_HELP))
        line->options->action = flag->action;
    if (flag->read)
        flag->read(&(struct flag_use){line->context, line->options, flag, argument});
}

static void take_long_flag(struct command_line *line, const char *word)
{
    struct text name = {word + 2, strcspn(word + 2, "=")};
    const char *argument = *text_end(name) ? text_end(name) + 1 : NULL;
    if (text_is(name, "keep") && !argument && !will_reduce(line))
        name = TEXT("keep-going"); /* which it abbreviated before it was a flag */
    take_flag(line, find_flag(name), word, argument);
}

static void take_letters(struct command_line *line, const char *letters)
{
    while (*letters && line->options->action < ACTION_HELP) {
        const char word[] = {'-', *letters++, 0};
        const struct flag *flag = NULL;
        for (size_t i = 0; i < flag_count && !flag; i++)
            flag = flags[i].letter == word[1] ? &flags[i] : NULL;
        bool takes_rest = flag && flag->argument == ARGUMENT && *letters;
        take_flag(line, flag, word, takes_rest ? letters : NULL);
        if (takes_rest)
            return;
    }
}

static void take_words(struct command_line *line)
{
    bool has_flags = true;
    while (line->next < line->end && line->options->action < ACTION_HELP) {
        const char *word = *line->next++;
        if (!has_flags || word[0] != '-' || !word[1])
            VECTOR_PUSH(line->context, &line->operands, word);
        else if (word[1] != '-')
            take_letters(line, word + 1);
        else if (word[2])
            take_long_flag(line, word);
        else
            has_flags = false;
    }
}

static bool *given_flag(const struct command_line *line, const char *name)
{
    return &line->given[find_flag(text_from(name)) - flags];
}

/* The clone options apply from left to right, so only their outcome has to fit the action. */
static void settle_clone_options(const struct command_line *line)
{
    const struct clone_options *clone = &line->options->variation.options;
    *given_flag(line, "no-regions") = !clone->clones_regions;
    *given_flag(line, "no-operands") = !clone->clones_operands;
    *given_flag(line, "result-types") = clone->has_result_types;
}

/* --weights and --strip, with no selector and nothing that needs one, filter the whole file. */
static bool implies_cat(const struct command_line *line)
{
    const struct options *options = line->options;
    if (options->action != ACTION_EDIT || (!options->weights && !options->strips))
        return false;
    for (size_t i = 0; i < flag_count; i++)
        if (line->given[i] && !action_in(ACTION_CAT, flags[i].actions))
            return false;
    return !line->operands.count || operand_is_file(line->operands.items[0]);
}

static void check_clone_count(struct context *context, const struct options *options)
{
    if ((options->rewiring == REWIRE_REPLACE || options->rewiring == REWIRE_TO_CLONE) &&
        options->times != 1)
        fail_at(context, NULL, "--replace and --replace-uses need exactly one clone of each op");
    if (options->rewiring == REWIRE_TO_EXISTING && options->has_times && options->times)
        fail_at(context, NULL, "--replace-uses-with does not go with --times");
}

void options_parse(struct context *context, int argc, char **argv, struct options *options)
{
    *options = (struct options){
        .variation.options = CLONE_ALL, .times = 1, .weights_over = DEFAULT_WEIGHTS_OVER};
    struct command_line line = {context, options, argv + 1, argv + argc,
                                .given = arena_array(context, flag_count, sizeof(bool))};
    take_words(&line);
    if (options->action >= ACTION_HELP)
        return;
    settle_clone_options(&line);
    if (implies_cat(&line))
        options->action = ACTION_CAT;
    options->each |= options->output_directory && options->action == ACTION_EXTRACT;
    flags_check(context, options->action, line.given);
    check_clone_count(context, options);
    options_take_operands(context, options, &line.operands);
}
