/* Work on several cores. The core starts no thread: a host may lend it a pool. */
#ifndef CORE_BASE_POOL_H
#define CORE_BASE_POOL_H

#include "core/base/host.h"

struct task {
    struct host *host; /* of this task alone; it gets the status */
    void (*work)(void *argument);
    void *argument;
};

struct pool {
    size_t size;             /* the most tasks that are worth running at once */
    size_t bytes_per_worker; /* less text than this is not worth a thread */

    /* Runs each task under its host's guard, the first on the calling thread, and returns when all
     * have ended. They may run one after another, so none may wait for one that has not begun. */
    void (*run)(struct task *tasks, size_t count);

    /* A hint that the heap grows, by at least so much, while the other cores have nothing to do.
     * May be null. */
    void (*prepare_heap)(size_t expected_size);
};

/* How many workers should share `item_count` items of `bytes` bytes in all. At least one. */
size_t pool_worker_count(const struct host *host, size_t item_count, size_t bytes);

/* A host for another thread. It shares the heap, takes no warnings and has no pool. */
static inline struct host worker_host(const struct host *host)
{
    return (struct host){.heap = host->heap};
}

/* As the pool's `run`, for the first task's host, which is without its pool meanwhile. A single
 * task needs no pool. */
void pool_run(struct task *tasks, size_t count);

#endif
