/* The command line, parsed and checked. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "core/clone/edit.h"

enum action {
    ACTION_EDIT,
    ACTION_CAT,
    ACTION_ONLY_CLONES,
    ACTION_EXTRACT,
    ACTION_LIST,
    ACTION_COUNT,
    ACTION_JSON,
    ACTION_EXPLAIN,
    ACTION_HELP,
    ACTION_VERSION,
};

struct selector_argument {
    const char *text;
    bool is_file;
};

typedef VECTOR(const char *) string_vector;

/* Strings are borrowed from argv; one that was not given is null. */
struct options {
    enum action action;
    VECTOR(struct selector_argument) selectors;
    const char *pick, *anchor, *uses_in;
    struct edit_request edit; /* without the ops that selectors have yet to find */
    VECTOR(struct mapping_entry) mappings;
    bool has_times;

    bool declares_callees, each;
    const char *output_directory;

    string_vector files, definition_files;
    const char *output, *compiler;
    bool verifies;
    bool in_place, allows_empty, keeps_going;
    const char *marker; /* if the input is split */
    const char *chunk;
};

static inline bool action_lists(enum action action)
{
    return action == ACTION_LIST || action == ACTION_COUNT || action == ACTION_JSON;
}

#define DEFAULT_MARKER "// -----"

/* Fails through the context on a usage error. */
void options_parse(struct context *context, int argc, char **argv, struct options *options);

void options_take_operands(struct context *context, struct options *options, char **operands,
                           size_t count);

/* Fails on options that do not go together. */
void options_check(struct context *context, const struct options *options);

extern const char help_text[];

#endif
