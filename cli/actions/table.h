/* The actions, in the order in which help shows them. */
#ifndef CLI_ACTIONS_TABLE_H
#define CLI_ACTIONS_TABLE_H

#include "cli/options/action.h"

extern const struct action *const actions[];

#endif
