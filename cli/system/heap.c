#include "cli/system/heap.h"

#include "cli/system/speedups.h"

#include <stdlib.h>
#include <sys/random.h> /* where macOS declares getentropy */
#include <unistd.h>

enum {
    ALLOCATOR_ROOM = 64,       /* for what malloc adds to a block */
    SMALL_SLAB_SIZE = 1 << 20, /* in one run of memory, it fills the gaps that vectors leave */
    LARGE_SIZE = 4 * HUGE_PAGE_SIZE - 2 * ALLOCATOR_ROOM, /* may have a mapping of its own */
};

static void *resize(struct heap *heap, void *block, size_t size)
{
    (void)heap;
    if (!size) {
        free(block);
        return NULL;
    }
    /* The kernel aligns a mapping to huge pages only if it is a whole number of them. */
    if (size >= LARGE_SIZE)
        size = ((size + ALLOCATOR_ROOM) / HUGE_PAGE_SIZE + 1) * HUGE_PAGE_SIZE - ALLOCATOR_ROOM;
    void *resized = realloc(block, size);
    if (!resized)
        return NULL;
    speedup_follow_heap(resized, size);
    if (size >= LARGE_SIZE)
        speedup_use_huge_pages(resized, size);
    return resized;
}

struct heap process_heap(void)
{
    struct heap heap = {resize, speedup_gather_heap() ? SMALL_SLAB_SIZE : LARGE_SIZE, 0};
    if (getentropy(&heap.hash_seed, sizeof heap.hash_seed) != 0)
        heap.hash_seed = (uintptr_t)&heap;
    return heap;
}
