#include "cli/options/words.h"

#include "cli/options/file_flags.h"

#include <getopt.h>

enum {
    FIRST_LONG = 256 /* getopt_long gives a long flag as its number from here on */
};

static _Noreturn void fail_on(struct context *context, const flag_vector *flags, const char *word)
{
    if (word[1] != '-')
        word = arena_format(context, "-%c", optopt).start;
    struct text name = {word + 2, strcspn(word + 2, "=")};
    struct buffer fitting = {.context = context};
    size_t count = 0;
    for (size_t i = 0; i < flags->count; i++) {
        const struct flag *flag = flags->items[i];
        if (optopt == FIRST_LONG + (int)i || (optopt && optopt == flag->letter))
            fail_at(context, NULL, "the option '%.100s' %s; see --help", word,
                    flag->argument ? "needs an argument" : "takes no argument");
        if (name.length && text_starts_with(text_from(flag->name), name)) {
            buffer_string(&fitting, count++ ? " " : "");
            buffer_string(&fitting, flag->name);
        }
    }
    if (count > 1)
        fail_at(context, NULL, "the option '%.100s' is ambiguous: it could be %s", word,
                list_alternatives(context, "--", buffer_text(&fitting)));
    fail_at(context, NULL, "unknown option '%.100s'; see --help", word);
}

/* The `+` has getopt_long stop at each operand, so that its stage is known. */
static struct option *describe(const flag_vector *flags, struct buffer *letters)
{
    struct option *described = arena_array(letters->context, flags->count + 1, sizeof *described);
    buffer_string(letters, "+:");
    for (size_t i = 0; i < flags->count; i++) {
        const struct flag *flag = flags->items[i];
        int argument = !flag->argument          ? no_argument
                       : *flag->argument == '[' ? optional_argument
                                                : required_argument;
        described[i] = (struct option){flag->name, argument, NULL, FIRST_LONG + (int)i};
        if (flag->letter)
            buffer_append(letters, (struct text){(char[]){flag->letter, ':'},
                                                 argument == required_argument ? 2 : 1});
    }
    return described;
}

static void add_flag(struct context *context, struct words *words, struct given_flag given)
{
    const char *name = given.flag->name;
    if (group_flag(&input_flags, name) || group_flag(&output_flags, name))
        VECTOR_PUSH(context, &words->file_flags, given);
    else if (!group_flag(&general_flags, name))
        VECTOR_PUSH(context, &VECTOR_LAST(&words->stages).flags, given);
    else if (given.flag->value == GENERAL_THEN)
        VECTOR_PUSH(context, &words->stages, (struct stage_words){0});
    else
        words->request = given;
}

/* Gathering the flags would be a tenth of the work of a small clone that has none. */
static flag_vector possible_flags(struct context *context, action_table actions, int argc,
                                  char **argv)
{
    for (int i = 1; i < argc; i++)
        if (argv[i][0] == '-')
            return all_flags(context, actions);
    return (flag_vector){0};
}

struct words sort_words(struct context *context, action_table actions, int argc, char **argv)
{
    flag_vector flags = possible_flags(context, actions, argc, argv);
    struct buffer letters = {.context = context};
    struct option *described = describe(&flags, &letters);
    struct words words = {0};
    VECTOR_PUSH(context, &words.stages, (struct stage_words){0});
    opterr = optind = 0; /* glibc, musl and macOS all start afresh at 0 */
    for (int at = 1; at < argc && !words.request.flag; at = optind) {
        optopt = 0;
        int found = getopt_long(argc, argv, buffer_text(&letters).start, described, NULL);
        if (found == '?' || found == ':')
            fail_on(context, &flags, argv[at]);
        for (int end = optind > at ? argc : at + 1; found == -1 && optind < end; optind++)
            VECTOR_PUSH(context, &VECTOR_LAST(&words.stages).operands, argv[optind]);
        for (size_t i = 0; i < flags.count; i++) {
            const struct flag *flag = flags.items[i];
            bool has_argument = found >= FIRST_LONG || described[i].has_arg == required_argument;
            if (found == FIRST_LONG + (int)i || found == flag->letter)
                add_flag(context, &words,
                         (struct given_flag){flag, flag->argument && has_argument ? optarg : NULL});
        }
    }
    if (words.request.flag && !words.request.argument)
        words.request.argument = argv[optind];
    return words;
}
