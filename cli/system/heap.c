#include "cli/system/heap.h"

#include "cli/system/speedups.h"

#include <stdlib.h>
#include <sys/random.h> /* where macOS declares getentropy */
#include <unistd.h>

enum {
    ALLOCATOR_ROOM = 64, /* for what malloc adds to a block */
    BLOCK_SIZE = BLOCK_PAGES * HUGE_PAGE_SIZE - 2 * ALLOCATOR_ROOM,
};

static void *resize(struct heap *heap, void *block, size_t size)
{
    (void)heap;
    if (!size) {
        free(block);
        return NULL;
    }
    if (size < HUGE_PAGE_SIZE / 4) /* from there on, one huge page costs less than its small ones */
        return realloc(block, size);
    /* The kernel aligns a block to huge pages only if it is a whole number of them. */
    size_t pages = (size + ALLOCATOR_ROOM) / HUGE_PAGE_SIZE + 1;
    char *resized = realloc(block, pages * HUGE_PAGE_SIZE - ALLOCATOR_ROOM);
    if (!resized)
        return NULL;
    char *first_page = resized - (uintptr_t)resized % (size_t)sysconf(_SC_PAGESIZE);
    speedup_use_huge_pages(first_page, pages);
    return resized;
}

struct heap process_heap(void)
{
    struct heap heap = {.resize = resize, .arena_slab_limit = BLOCK_SIZE};
    speedup_map_large_blocks();
    if (getentropy(&heap.hash_seed, sizeof heap.hash_seed) != 0)
        heap.hash_seed = (uintptr_t)&heap;
    return heap;
}
