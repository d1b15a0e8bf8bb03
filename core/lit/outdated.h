/* Tells whether an edit did more to a test than its checks can follow. */
#ifndef CORE_LIT_OUTDATED_H
#define CORE_LIT_OUTDATED_H

#include "core/lit/edited_chunk.h"

/* The first old line whose code is not printed as it was, but for the names of symbols, in place
 * and in each copy of its case. Cases that are gone do not count. NO_LINE if there is none. */
size_t find_changed_code(const struct edited_chunk *chunk, bool is_new_file);

/* A -NOT check at the end of a case holds up to the next label of its prefix. Where cases have
 * different prefixes, a new order may put one that it forbids in that range. This returns such a
 * check, or null. */
const char *find_open_negation(struct context *context, const struct lit_test *test);

#endif
