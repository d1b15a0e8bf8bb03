/* Completion scripts, made from the tables of flags. Internal to cli/options/. */
#ifndef CLI_OPTIONS_COMPLETION_H
#define CLI_OPTIONS_COMPLETION_H

#include "cli/options/action.h"

void add_bash_completion(struct buffer *out, action_table actions);
void add_zsh_completion(struct buffer *out, action_table actions);

#endif
