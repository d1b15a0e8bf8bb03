/* Sorts the command line's operands into the selector and the files. */
#include "cli/options.h"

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
    if (!options->files.count && !text_is(file, "<stdin>"))
        VECTOR_PUSH(context, &options->files, arena_text(context, file).start);
}

void options_take_operands(struct context *context, struct options *options, char **operands,
                           size_t count)
{
    if (options->action != ACTION_CAT && !options->selectors.count) {
        if (!count)
            fail_at(context, NULL, "no selector was given; see --help");
        if (text_ends_with(text_from(*operands), TEXT(".mlir")) && access(*operands, F_OK) == 0)
            fail_at(context, *operands, "a selector must come before the files; see --help");
        VECTOR_PUSH(context, &options->selectors, (struct selector_argument){*operands++, false});
        count--;
    }
    for (size_t i = 0; i < count; i++)
        VECTOR_PUSH(context, &options->files, operands[i]);
    for (size_t i = 0; i < options->selectors.count; i++)
        split_pasted_selector(context, options, &options->selectors.items[i]);
    if (!options->files.count)
        VECTOR_PUSH(context, &options->files, "-");
}
