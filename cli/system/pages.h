/* Puts the heap on huge pages on Linux, where a fault for each small one would take a fifth of a
 * run. Elsewhere it is left as libc has it. */
#ifndef CLI_SYSTEM_PAGES_H
#define CLI_SYSTEM_PAGES_H

#include <stdbool.h>
#include <stddef.h>

enum {
    HUGE_PAGE_SIZE = 2 << 20
};

/* Like realloc, and like free when `size` is 0, for a block with a mapping of its own. It grows
 * without being copied. */
void *pages_resize(void *block, size_t old_size, size_t size);

/* Has malloc take its blocks from one long run of memory, and says whether it does. */
bool pages_begin_run(void);
/* Like realloc. It gives huge pages to that run as it grows, but not to its start, which is all
 * that a small input needs. */
void *pages_resize_in_run(void *block, size_t size);
/* Has another core clear the next pages of that run, while the last ones are being filled. It is a
 * few of them, or as many as `expected_size` bytes need. */
void pages_prepare_run(size_t expected_size);

#endif
