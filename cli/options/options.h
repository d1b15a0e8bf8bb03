/* The command line, parsed and checked. */
#ifndef CLI_OPTIONS_OPTIONS_H
#define CLI_OPTIONS_OPTIONS_H

#include "core/clone/commands.h"

enum action {
    ACTION_EDIT,
    ACTION_CAT,
    ACTION_ONLY_CLONES,
    ACTION_EXTRACT,
    ACTION_OUTLINE,
    ACTION_INLINE,
    ACTION_REDUCE,
    ACTION_LIST,
    ACTION_COUNT,
    ACTION_JSON,
    ACTION_STATS,
    ACTION_DOT,
    ACTION_HISTORY,
    ACTION_DIFF,
    ACTION_EXPLAIN,
    ACTION_HELP,
    ACTION_VERSION,
};

/* Sets of actions. */
#define FOR(name) (1 << ACTION_##name)
enum {
    FOR_ALL = FOR(HELP) - 1,
    FOR_CLONING = FOR(EDIT) | FOR(ONLY_CLONES),
    FOR_COPYING = FOR(EDIT) | FOR(CAT) | FOR(OUTLINE) | FOR(INLINE), /* the rest passes through */
    FOR_LISTING = FOR(LIST) | FOR(COUNT) | FOR(JSON) | FOR(STATS),
    FOR_LOOKING = FOR_LISTING | FOR(DOT) | FOR(HISTORY) | FOR(DIFF), /* these print no IR */
    FOR_SELECTING = FOR_ALL & ~(FOR(CAT) | FOR(REDUCE) | FOR(DIFF)), /* these need a selector */
};

static inline bool action_in(enum action action, int set)
{
    return set >> action & 1;
}

enum rewiring {
    REWIRE_NOTHING,
    REWIRE_TO_CLONE,
    REWIRE_TO_EXISTING, /* makes no clone */
    REWIRE_PER_USER,
    REWIRE_REPLACE, /* the clone takes its original's place */
};

enum {
    STRIP_LOCATIONS = 1 << 0,
    STRIP_COMMENTS = 1 << 1,
    STRIP_UNUSED = 1 << 2,
};

struct selector_argument {
    const char *text;
    bool is_file;
    const char *pasted_file; /* of a position, unless that is the one input */
};

typedef VECTOR(const char *) string_vector;

/* Strings are borrowed from argv; one that was not given is null. */
struct options {
    enum action action;
    VECTOR(struct selector_argument) selectors;
    const char *pick, *anchor, *uses_in;
    struct variation variation;
    size_t times;
    enum rewiring rewiring;
    struct text existing; /* the value or symbol for REWIRE_TO_EXISTING */
    bool has_times, is_before_anchor, together, erases, drops_uses, all_generic;

    bool declares_callees, each, keeps_signature;
    string_vector returned; /* selectors */
    const char *output_directory;

    enum weights weights;
    size_t weights_over;
    unsigned strips;

    const char *test;
    string_vector failure_texts;
    string_vector kept; /* selectors */
    double timeout;     /* in seconds; 0 for the default */
    size_t jobs;        /* 0 for the default */
    bool wants_crash;

    bool verifies, in_place, allows_empty, keeps_going;
    string_vector files, definition_files;
    const char *output, *compiler;
    const char *marker; /* if the input is split */
    const char *chunk;
};

static inline bool moves_uses(const struct options *options)
{
    return options->together || options->erases || options->rewiring != REWIRE_NOTHING;
}

/* Fails through the context on a usage error. */
void options_parse(struct context *context, int argc, char **argv, struct options *options);

/* Whether an operand that could be a selector is rather a file. */
bool operand_is_file(const char *operand);

void options_take_operands(struct context *context, struct options *options,
                           const string_vector *operands);

extern const char help_text[];

#endif
