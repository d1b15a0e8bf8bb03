/* Hints that make large files quicker on Linux. They cannot fail, and elsewhere do nothing. */
#ifndef CLI_SYSTEM_SPEEDUPS_H
#define CLI_SYSTEM_SPEEDUPS_H

#include <stdbool.h>
#include <stddef.h>

enum {
    HUGE_PAGE_SIZE = 2 << 20,
};

/* The flag that has mmap read all of a file at once. */
extern const int speedup_map_flag;

/* The cores that this process may use. At least one. */
size_t speedup_core_count(void);

/* For fewer wake-ups. */
void speedup_widen_pipe(int descriptor);

/* Before writing `length` bytes: quicker than getting the room block by block. */
void speedup_reserve(int descriptor, size_t length);

/* `block` need not start a page. */
void speedup_use_huge_pages(void *block, size_t size);

/* Has malloc take its blocks from one long run of memory, and says whether it does. Only a very
 * large one that does not fit there gets a mapping, where it grows without being copied. */
bool speedup_gather_heap(void);
/* After each allocation: gives huge pages to that run as it grows, but not to its start, which is
 * all that a small input needs. */
void speedup_follow_heap(void *block, size_t size);
/* Has another core clear the next pages of that run, while the last ones are being filled. It is
 * a few of them, or as many as `expected_size` bytes need. */
void speedup_prepare_heap(size_t expected_size);

#endif
