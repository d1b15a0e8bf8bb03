/* Tells whether an edit did more to a test than its checks can follow. */
#ifndef CORE_LIT_OUTDATED_H
#define CORE_LIT_OUTDATED_H

#include "core/lit/edited_chunk.h"

/* The first old line whose code is not printed as it was, but for the names of symbols, in place
 * and in each copy of its case. Cases that are gone do not count. NO_LINE if there is none. */
size_t find_changed_code(const struct edited_chunk *chunk, bool is_new_file);

#endif
