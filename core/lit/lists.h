/* A split test whose checks stand in one list for all of its chunks. */
#ifndef CORE_LIT_LISTS_H
#define CORE_LIT_LISTS_H

#include "core/lit/run_lines.h"

/* Whether one chunk has all the checks, and a label among them names a symbol that only other
 * chunks have. Then no chunk can be edited on its own. */
bool has_list_for_all_chunks(struct context *context, const struct lit_test *test);

#endif
