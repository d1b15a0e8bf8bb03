/* Hints that make large files quicker on Linux. They cannot fail, and elsewhere do nothing. */
#ifndef CLI_SYSTEM_SPEEDUPS_H
#define CLI_SYSTEM_SPEEDUPS_H

#include <stddef.h>

enum {
    HUGE_PAGE_SIZE = 2 << 20,
    BLOCK_PAGES = 4, /* of the arena's largest blocks */
};

/* The flag that has mmap read all of a file at once. */
extern const int speedup_map_flag;

/* The cores that this process may use. At least one. */
size_t speedup_core_count(void);

/* For fewer wake-ups. */
void speedup_widen_pipe(int descriptor);

/* Before writing `length` bytes: quicker than getting the room block by block. */
void speedup_reserve(int descriptor, size_t length);

/* A block with a mapping of its own grows without being copied. Once one such is freed, glibc would
 * stop making them. */
void speedup_map_large_blocks(void);

/* `start` is the start of a page. */
void speedup_use_huge_pages(char *start, size_t count);

/* Has another core clear the later huge pages of a block while the first is being filled. */
void speedup_populate(void *block, size_t size);

#endif
