/* What the program prints about itself, made from the tables of flags. Internal to cli/options/. */
#ifndef CLI_OPTIONS_HELP_H
#define CLI_OPTIONS_HELP_H

#include "cli/options/words.h"

/* For --help, --version or --completion. `argument` may be null, as may `action`, which one of the
 * flags `given` earlier chose. The text lives in the context. */
struct text reply_to(struct context *context, action_table actions, const struct flag *flag,
                     const char *argument, const given_vector *given, const struct action *action);

#endif
