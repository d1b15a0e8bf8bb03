/* Tables of flags. Each stands in the file that uses its settings, and reading, checking, help and
 * completion all come from its rows. */
#ifndef CLI_OPTIONS_FLAGS_H
#define CLI_OPTIONS_FLAGS_H

#include "cli/input/tree.h"
#include "core/base/buffer.h"

struct stage;

/* One flag as it was given. */
struct flag_use {
    struct context *context;
    const struct flag *flag;
    const char *argument; /* borrowed from argv; null if there is none */
    void *settings;       /* of the flag's group */
};

/* Several actions may each have a row of one name, if they agree on its letter and on whether it
 * takes an argument. */
struct flag {
    const char *name; /* without its dashes; null ends a table */

    /* As help shows it, or null. "[=...]" is optional, "a|b" is one of those words and "a,b" any of
     * them. FILE, DIR, PATH and COMMAND are completed as such. */
    const char *argument;
    const char *help;

    void (*read)(const struct flag_use *use); /* fails with a place in a bad argument */
    size_t field;                             /* an offset in the settings, for `read` */
    const char *needs, *excludes; /* names with blanks between; one of the needed is enough */
    const char *example;          /* if not null, help presents the flag as an action of its own */
    int value;                    /* for a reader that serves several flags */
    unsigned trait;               /* that the action must have */
    char letter;
    bool repeats;        /* its argument may be given again */
    bool works_alone;    /* without a selector or an action, it filters the whole file */
    bool implies_action; /* it chooses the action that it belongs to */
};

#define READ_INTO(reader, type, member) .read = (reader), .field = offsetof(type, member)

/* Flags that fill one struct of settings, which each stage has for itself. Any member may be null.
 */
struct flag_group {
    const char *title;
    const struct flag *flags;
    size_t settings_size;
    const void *defaults; /* null for zeros */

    /* Before any input is read, and after the stage has seen all of it. */
    void (*prepare)(struct stage *stage, void *settings);
    void (*finish)(struct stage *stage, void *settings);
};

#define FOR_EACH_FLAG(row, group)                                                                  \
    for (const struct flag *row = (group)->flags; row && row->name; row++)

static inline void *flag_field(const struct flag_use *use)
{
    return (char *)use->settings + use->flag->field;
}

/* Readers that store in the flag's field. Strings and those in a list cannot be empty. */
void flag_switch(const struct flag_use *use);
void flag_string(const struct flag_use *use);
void flag_list(const struct flag_use *use);
void flag_seconds(const struct flag_use *use); /* into a double */

/* The number, from 0, of `word` among those of the flag's argument. Fails on any other. */
unsigned flag_choose(const struct flag_use *use, struct text word);

/* The flag's argument without any brackets. */
struct text flag_argument(const struct flag *flag);

bool names_include(const char *names, const char *name);

/* "a, b or c" in the arena, with `prefix` before each. Any of " |," parts the words. */
const char *list_alternatives(struct context *context, const char *prefix, struct text words);

#endif
