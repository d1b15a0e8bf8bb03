#include "cli/heap.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    HUGE_PAGE_SIZE = 2 << 20,
    ALLOCATOR_ROOM = 64, /* for what malloc adds to a block */
    CHUNK_PAGES = 4,     /* of the arena's largest chunks, each of which takes its memory at once */
    CHUNK_SIZE = CHUNK_PAGES * HUGE_PAGE_SIZE - 2 * ALLOCATOR_ROOM,
    /* MADV_POPULATE_WRITE, which older headers lack and older kernels refuse */
    POPULATE_WRITE = 23,
};

/* This changes no byte, so it does no harm even if the chunk has been freed meanwhile. */
static void *populate(void *chunk)
{
    for (size_t page = 1; page < CHUNK_PAGES; page++)
        madvise((char *)chunk + page * HUGE_PAGE_SIZE, HUGE_PAGE_SIZE, POPULATE_WRITE);
    return NULL;
}

/* Has another core clear the later pages of a chunk while the first is being filled. The thread
 * takes no signal, since outputs_save relies on blocking them. */
static void populate_ahead(char *chunk)
{
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0 && CPU_COUNT(&cores) == 1)
        return;
    sigset_t all;
    sigset_t before;
    pthread_t thread;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    if (pthread_create(&thread, NULL, populate, chunk) == 0)
        pthread_detach(thread);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static void *resize(struct heap *heap, void *block, size_t size)
{
    (void)heap;
    if (!size) {
        free(block);
        return NULL;
    }
    if (size < HUGE_PAGE_SIZE)
        return realloc(block, size);
    /* The kernel aligns a mapping to huge pages only if it is a whole number of them. */
    size_t pages = (size + ALLOCATOR_ROOM) / HUGE_PAGE_SIZE + 1;
    bool is_chunk = !block && pages == CHUNK_PAGES;
    char *resized = realloc(block, pages * HUGE_PAGE_SIZE - ALLOCATOR_ROOM);
    if (!resized)
        return NULL;
    char *first_page = resized - (uintptr_t)resized % (size_t)getpagesize();
    madvise(first_page, pages * HUGE_PAGE_SIZE, MADV_HUGEPAGE);
    if (is_chunk)
        populate_ahead(first_page);
    return resized;
}

struct heap process_heap(void)
{
    struct heap heap = {.resize = resize, .arena_chunk_limit = CHUNK_SIZE};
    if (getentropy(&heap.hash_seed, sizeof heap.hash_seed) != 0)
        heap.hash_seed = (uintptr_t)&heap;
    return heap;
}
