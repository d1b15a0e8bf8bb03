#include "cli/options/completion.h"

#include "cli/options/lookup.h"
#include "core/syntax/bytes.h"

static const char bash_start[] =
    "# Bash completion for mlir-clone. Where it offers nothing, bash completes file names.\n"
    "_mlir_clone() {\n"
    "    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words=\n"
    "    # Bash makes a word of the \"=\" between an option and its value.\n"
    "    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}=\n"
    "    [[ $word == = ]] && word= previous+==\n"
    "    case $previous in\n";

static const char bash_end[] =
    "' ;;\n"
    "    esac\n"
    "    COMPREPLY=($(compgen -P \"${word%\"${word##*,}\"}\" -W \"$words\" -- \"${word##*,}\"))\n"
    "}\n"
    "complete -o default -F _mlir_clone mlir-clone\n";

static const struct completer {
    const char *argument, *bash, *zsh;
} completers[] = {
    {"FILE", ":", "_files"},
    {"PATH", ":", "_files"},
    {"DIR", "compopt +o default -o dirnames", "_files -/"},
    {"COMMAND", ":", "_cmdstring"},
    {NULL, "compopt +o default", " "},
};

static struct completer completer_of(struct context *context, action_table actions,
                                     const struct flag *flag)
{
    struct text argument = flag_argument(flag);
    struct buffer words = {.context = context};
    for (; text_is(argument, "ACTION") && *actions; actions++)
        buffer_append(&words, arena_format(context, " %s", (*actions)->flag.name));
    for (const char *at = argument.start; *argument.start >= 'a' && at < text_end(argument); at++)
        buffer_byte(&words, (char)(byte_is(*at, BYTE_SUFFIX) ? *at : ' '));
    const char *list = text_trim(buffer_text(&words)).start;
    if (words.length)
        return (struct completer){
            NULL, arena_format(context, "words='%s'", list).start,
            arena_format(context, text_has(argument, ',') ? "_sequence compadd - %s" : "(%s)", list)
                .start};
    const struct completer *completer = completers;
    while (completer->argument && !text_is(argument, completer->argument))
        completer++;
    return *completer;
}

void add_bash_completion(struct buffer *out, action_table actions)
{
    struct context *context = out->context;
    flag_vector flags = all_flags(context, actions);
    buffer_string(out, bash_start);
    for (size_t i = 0; i < flags.count; i++) {
        const struct flag *flag = flags.items[i];
        if (!flag->argument)
            continue;
        buffer_append(out, arena_format(context, "    --%s=", flag->name));
        if (*flag->argument != '[' || text_is(flag_argument(flag), "ACTION"))
            buffer_append(out, arena_format(context, " | --%s%s%.1s", flag->name,
                                            flag->letter ? " | -" : "", &flag->letter));
        buffer_append(
            out, arena_format(context, ") %s ;;\n", completer_of(context, actions, flag).bash));
    }
    buffer_string(out, "    *) [[ $word == -* ]] && words='");
    for (size_t i = 0; i < flags.count; i++)
        buffer_append(out, arena_format(context, "\n        --%s", flags.items[i]->name));
    buffer_string(out, bash_end);
}

/* Any flag may come again in a later stage. */
static void add_specification(struct buffer *out, action_table actions, const struct flag *flag,
                              struct text spelling)
{
    bool is_optional = flag->argument && *flag->argument == '[';
    buffer_append(out, arena_format(out->context, " \\\n    '*%s[", spelling.start));
    for (const char *at = flag->help; *at; at++) {
        buffer_string(out, *at == '\'' ? "'\\'" : strchr("[]", *at) ? "\\" : "");
        buffer_byte(out, *at);
    }
    buffer_byte(out, ']');
    if (flag->argument && (!is_optional || spelling.start[1] == '-'))
        buffer_append(out, arena_format(out->context, "%s:%.*s:%s", is_optional ? ":" : "",
                                        TEXT_SHOWN(flag_argument(flag)),
                                        completer_of(out->context, actions, flag).zsh));
    buffer_byte(out, '\'');
}

void add_zsh_completion(struct buffer *out, action_table actions)
{
    flag_vector flags = all_flags(out->context, actions);
    buffer_string(out, "#compdef mlir-clone\n\n_arguments -s -S");
    for (size_t i = 0; i < flags.count; i++) {
        const struct flag *flag = flags.items[i];
        bool is_required = flag->argument && *flag->argument != '[';
        add_specification(out, actions, flag,
                          arena_format(out->context, "--%s%s", flag->name,
                                       is_required      ? "="
                                       : flag->argument ? "=-"
                                                        : ""));
        if (flag->letter)
            add_specification(
                out, actions, flag,
                arena_format(out->context, "-%c%s", flag->letter, is_required ? "+" : ""));
    }
    buffer_string(out, " \\\n    '*:selector or file:_files'\n");
}
