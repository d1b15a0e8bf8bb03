#include "cli/system/heap.h"

#include "cli/system/pages.h"

#include <stdlib.h>
#include <string.h>
#include <sys/random.h> /* where macOS declares getentropy */
#include <unistd.h>

enum {
    LARGE_SIZE =
        4 * HUGE_PAGE_SIZE - 64, /* with its header, such a slab has a mapping of its own */
    SMALL_SLAB_SIZE = 1 << 20,   /* in one run of memory, it fills the gaps that vectors leave */
};

/* For a block that stays large, or stays small. */
static void *resize_in_kind(void *block, size_t old_size, size_t size)
{
    if (old_size >= LARGE_SIZE || size >= LARGE_SIZE)
        return pages_resize(block, old_size, size);
    if (!size) {
        free(block);
        return NULL;
    }
    return pages_resize_in_run(block, size);
}

static void *resize(struct heap *heap, void *block, size_t old_size, size_t size)
{
    (void)heap;
    if (!block || !size || (old_size >= LARGE_SIZE) == (size >= LARGE_SIZE))
        return resize_in_kind(block, old_size, size);
    void *moved = resize_in_kind(NULL, 0, size);
    if (moved) {
        memcpy(moved, block, old_size < size ? old_size : size);
        resize_in_kind(block, old_size, 0);
    }
    return moved;
}

struct heap process_heap(void)
{
    struct heap heap = {resize, pages_begin_run() ? SMALL_SLAB_SIZE : LARGE_SIZE, 0};
    if (getentropy(&heap.hash_seed, sizeof heap.hash_seed) != 0)
        heap.hash_seed = (uintptr_t)&heap;
    return heap;
}
