/* Keeps an edit of a log from trusting what a dump does not show. Outside a log, these check
 * nothing. */
#ifndef CLI_ACTIONS_DUMPS_H
#define CLI_ACTIONS_DUMPS_H

#include "cli/job.h"

/* If the whole log is printed, fails on a symbol that another chunk uses and does not define. */
void require_users_in_sight(struct job *job, const struct op *op);

/* The same for each symbol at the top of the chunk. */
void require_top_users_in_sight(struct job *job);

/* False for the dump of one private symbol, whose users would stand outside it. */
bool may_strip_unused(struct job *job);

/* What to say of a symbol that a new file would lack, if the chunk is the dump of a part of a
 * module; else null. */
const char *why_symbols_are_missing(const struct job *job);

/* These fail if the messages that are printed with the chunk quote what the edit is to remove. */
void require_no_data_in_messages(struct job *job, size_t least_size);
void require_no_locations_in_messages(struct job *job);

#endif
