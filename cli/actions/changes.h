/* The flags that say how a clone differs from its original. */
#ifndef CLI_ACTIONS_CHANGES_H
#define CLI_ACTIONS_CHANGES_H

#include "cli/options/flags.h"
#include "core/clone/specialisation.h"

struct clone_settings {
    struct clone_options options;
    bool together;
};

/* The first fills a `struct clone_settings`, and the second a `struct specialisation` but for its
 * options. */
extern const struct flag_group clone_option_flags, change_flags;

/* The clone options apply from left to right, so only their outcome has to fit `flag`. Fails unless
 * that leaves the operands and the types, and unless `may_drop_regions` the regions. */
void require_whole_clones(struct context *context, const struct clone_options *options,
                          bool may_drop_regions, const char *flag);

/* Readers into a field that is a text. The last takes a %value or a @symbol. */
void flag_name(const struct flag_use *use);
void flag_visibility(const struct flag_use *use);
void flag_reference(const struct flag_use *use);

#endif
