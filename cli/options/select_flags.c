#include "cli/options/select_flags.h"

#include "cli/options/action.h"
#include "cli/system/file_status.h"
#include "core/syntax/bytes.h"

#include <unistd.h>

void read_selector_argument(const struct flag_use *use)
{
    selector_argument_vector *arguments = flag_field(use);
    VECTOR_PUSH(use->context, arguments,
                (struct selector_argument){use->argument, .is_file = use->flag->value != 0});
}

static void read_pattern(const struct flag_use *use)
{
    read_selector_argument(use);
    VECTOR_LAST((selector_argument_vector *)flag_field(use)).is_pattern = true;
}

#define INTO(reader, member) READ_INTO(reader, struct select_options, member), .repeats = true

static const struct flag flags[] = {
    {"select", "SEL", "add a selector; all operands are then files",
     INTO(read_selector_argument, selectors), .trait = ACTION_TAKES_SELECTOR, .letter = 's'},
    {"select-file", "FILE", "add one selector for each line",
     INTO(read_selector_argument, selectors), .value = true, .trait = ACTION_TAKES_SELECTOR,
     .letter = 'f'},
    {"match", "PATTERN", "select the ops that match this MLIR text", INTO(read_pattern, selectors),
     .trait = ACTION_TAKES_SELECTOR},
    {"rewrite", "RULE", "with a listing: select what the rule matches",
     INTO(read_selector_argument, rules), .trait = ACTION_IGNORES_EDITS},
    {"rules", "FILE", "with a listing: select what the rules match",
     INTO(read_selector_argument, rules), .value = true, .trait = ACTION_IGNORES_EDITS},
    {"pick", "VAR", "select the op that defines $VAR in the pattern",
     READ_INTO(flag_string, struct select_options, pick), .excludes = "match",
     .trait = ACTION_TAKES_SELECTOR},
    {"allow-empty", NULL, "succeed even if nothing is selected",
     READ_INTO(flag_switch, struct select_options, allows_empty)},
    {0},
};

const struct flag_group select_flags = {"Select ops", flags,
                                        .settings_size = sizeof(struct select_options)};

/* The length of the FILE of a selector FILE:LINE:COLUMN, which filters may follow; else 0. */
static size_t pasted_file_length(const char *selector)
{
    for (const char *colon = strchr(selector, ':'); colon; colon = strchr(colon + 1, ':')) {
        const char *second = bytes_skip(colon + 1, BYTE_DIGIT);
        if (second == colon + 1 || second[0] != ':' || !byte_is(second[1], BYTE_DIGIT))
            continue;
        const char *end = bytes_skip(second + 1, BYTE_DIGIT);
        if (!*end || (*end == ':' && (size_t)(colon - selector) < strcspn(selector, "([\"")))
            return (size_t)(colon - selector);
    }
    return 0;
}

/* The name that the input has in diagnostics, if `path` leads to it; else null. */
static const char *name_if_same(const char *path, const char *input)
{
    bool is_standard = strcmp(input, "-") == 0;
    const char *name = is_standard ? "<stdin>" : input;
    struct stat own;
    struct stat other;
    bool is_same = strcmp(path, name) == 0 ||
                   (stat(path, &own) == 0 &&
                    (is_standard ? fstat(STDIN_FILENO, &other) : stat(input, &other)) == 0 &&
                    is_same_file(&own, &other));
    return is_same ? name : NULL;
}

static const char *pasted_name(const string_vector *files, const char *path)
{
    for (size_t i = 0; i < files->count; i++) {
        const char *name = name_if_same(path, files->items[i]);
        if (name)
            return files->count == 1 ? NULL : name;
    }
    return path;
}

/* The rest of a diagnostic's line may be pasted too. */
static void split_pasted_selector(struct context *context, string_vector *files,
                                  struct selector_argument *selector)
{
    size_t length =
        selector->is_file || selector->is_pattern ? 0 : pasted_file_length(selector->text);
    if (!length)
        return;
    struct text file = {selector->text, length};
    selector->text += length + 1;
    size_t place_length = strspn(selector->text, "0123456789:");
    if (selector->text[place_length - 1] == ':' &&
        !byte_is(selector->text[place_length], BYTE_LETTER))
        selector->text = arena_text(context, (struct text){selector->text, place_length - 1}).start;
    const char *path = arena_text(context, file).start;
    if (files->count)
        selector->pasted_file = pasted_name(files, path);
    else if (!text_is(file, "<stdin>"))
        VECTOR_PUSH(context, files, path);
}

void split_pasted_selectors(struct context *context, struct select_options *options,
                            string_vector *files)
{
    for (size_t i = 0; i < options->selectors.count; i++)
        split_pasted_selector(context, files, &options->selectors.items[i]);
}
