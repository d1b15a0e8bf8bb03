/* Sorts the command line's operands into the selector and the files. */
#include "cli/options/options.h"

#include "cli/system/file_status.h"

#include <unistd.h>

/* The length of the FILE of a selector FILE:LINE:COLUMN, which filters may follow; else 0. */
static size_t pasted_file_length(const char *selector)
{
    size_t limit = strcspn(selector, "([\"");
    for (const char *colon = strchr(selector, ':'); colon; colon = strchr(colon + 1, ':')) {
        const char *second = bytes_skip(colon + 1, BYTE_DIGIT);
        if (second == colon + 1 || second[0] != ':' || !byte_is(second[1], BYTE_DIGIT))
            continue;
        const char *end = bytes_skip(second + 1, BYTE_DIGIT);
        if (!*end || (*end == ':' && (size_t)(colon - selector) < limit))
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

static const char *pasted_name(const struct options *options, const char *path)
{
    for (size_t i = 0; i < options->files.count; i++) {
        const char *name = name_if_same(path, options->files.items[i]);
        if (name)
            return options->files.count == 1 ? NULL : name;
    }
    return path;
}

/* The rest of a diagnostic's line may be pasted too. */
static void split_pasted_selector(struct context *context, struct options *options,
                                  struct selector_argument *selector)
{
    size_t length = selector->is_file ? 0 : pasted_file_length(selector->text);
    if (!length)
        return;
    struct text file = {selector->text, length};
    selector->text += length + 1;
    size_t place_length = strspn(selector->text, "0123456789:");
    if (selector->text[place_length - 1] == ':' &&
        !byte_is(selector->text[place_length], BYTE_LETTER))
        selector->text = arena_text(context, (struct text){selector->text, place_length - 1}).start;
    const char *path = arena_text(context, file).start;
    if (options->files.count)
        selector->pasted_file = pasted_name(options, path);
    else if (!text_is(file, "<stdin>"))
        VECTOR_PUSH(context, &options->files, path);
}

bool operand_is_file(const char *operand)
{
    struct stat status;
    return strcmp(operand, "-") == 0 || text_ends_with(text_from(operand), TEXT(".mlir")) ||
           (stat(operand, &status) == 0 && !S_ISDIR(status.st_mode));
}

static void check_files(struct context *context, const struct options *options)
{
    size_t count = options->files.count;
    size_t standard_inputs = 0;
    for (size_t i = 0; i < count; i++)
        standard_inputs += strcmp(options->files.items[i], "-") == 0;
    if (options->in_place && standard_inputs)
        fail_at(context, NULL, "--in-place needs a file, not standard input");
    if (options->action == ACTION_DIFF) {
        if (count > 2 || standard_inputs > 1)
            fail_at(context, NULL, "--diff takes two files or one log; a selector goes after -s");
    } else if (count > 1 && options->action == ACTION_REDUCE) {
        fail_at(context, NULL, "--reduce takes one file and no selector");
    } else if (count > 1 && !options->in_place &&
               !action_in(options->action, FOR_LISTING | FOR(EXPLAIN))) {
        fail_at(context, NULL,
                "several files go only with --in-place, --list, --count, --json or --stats");
    }
}

void options_take_operands(struct context *context, struct options *options,
                           const string_vector *operands)
{
    size_t first_file = 0;
    if (action_in(options->action, FOR_SELECTING) && !options->selectors.count) {
        if (!operands->count)
            fail_at(context, NULL, "no selector was given; see --help");
        const char *selector = operands->items[first_file++];
        if (text_ends_with(text_from(selector), TEXT(".mlir")) && access(selector, F_OK) == 0)
            fail_at(context, selector, "a selector must come before the files; see --help");
        VECTOR_PUSH(context, &options->selectors, (struct selector_argument){.text = selector});
    }
    for (size_t i = first_file; i < operands->count; i++)
        VECTOR_PUSH(context, &options->files, operands->items[i]);
    for (size_t i = 0; i < options->selectors.count; i++)
        split_pasted_selector(context, options, &options->selectors.items[i]);
    if (!options->files.count)
        VECTOR_PUSH(context, &options->files, "-");
    check_files(context, options);
}
