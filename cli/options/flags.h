/* The table of flags: how each is read, and what it goes with. Internal to the command line. */
#ifndef CLI_OPTIONS_FLAGS_H
#define CLI_OPTIONS_FLAGS_H

#include "cli/options/options.h"

/* What a flag does, as far as other flags care. */
enum flag_role {
    ROLE_PLACES = 1 << 0,
    ROLE_COUNTS = 1 << 1,
    ROLE_SHAPES = 1 << 2,
    ROLE_REWIRES = 1 << 3,
    ROLE_MOVES_SOME_USES = 1 << 4,
    ROLE_ERASES = 1 << 5,
    ROLE_DIRECTS_OUTPUT = 1 << 6,
    ROLE_DROPS_CHUNKS = 1 << 7,
    ROLE_REPLACES_WEIGHTS = 1 << 8,
};

/* One flag as it was given. */
struct flag_use {
    struct context *context;
    struct options *options;
    const struct flag *flag;
    const char *argument; /* null if there is none */
};

struct flag {
    const char *name; /* without its dashes */
    enum {
        NO_ARGUMENT,
        ARGUMENT,
        OPTIONAL_ARGUMENT, /* only after an `=` */
    } argument;
    int actions;                           /* those that it goes with */
    void (*read)(const struct flag_use *); /* null for a flag that only names its action */
    size_t field;               /* the offset in the options, for readers that take one */
    int value;                  /* for readers that serve several flags */
    enum action action;         /* the one that it chooses, unless that is ACTION_EDIT */
    int roles, needs, excludes; /* of roles; one flag with a needed role is enough */
    char letter;
    bool is_late; /* not in the first release, whose flags keep their abbreviations */
};

extern const struct flag flags[];
extern const size_t flag_count;

/* Fails unless the flags go with the action and with each other. `given` runs beside `flags`. */
void flags_check(struct context *context, enum action action, const bool *given);

#endif
