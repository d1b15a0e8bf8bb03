/* What the core needs from the process: memory, a place for warnings, and a way out on failure. */
#ifndef CORE_BASE_HOST_H
#define CORE_BASE_HOST_H

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* For what reports a fault. The paths that lead to it are compiled apart from those that run. */
#define COLD __attribute__((cold))

/* Keeps a large frame out of a recursive caller, or a rare path out of a hot one. */
#define NO_INLINE __attribute__((noinline))

/* The gravest last. */
enum status {
    STATUS_OK,
    STATUS_REFUSED, /* bad input, or a request that cannot be met */
    STATUS_NO_MEMORY,
    STATUS_BROKEN, /* a file gave way while in use, so no later work can succeed */
};

/* A place points into the text at fault (IR, a selector, definitions), or is null. */
struct diagnostic {
    const char *place;
    char message[640];
    const char *note_place;
    const char *note; /* static text; null for no note */
};

struct heap {
    /* Like realloc, and like free when `size` is 0. A null block has an `old_size` of 0. With a
     * pool, any thread may call it. */
    void *(*resize)(struct heap *heap, void *block, size_t old_size, size_t size);
    size_t arena_slab_limit; /* 0 for the default; tests make it tiny */
    uint64_t hash_seed;
};

struct host {
    struct heap *heap;
    void (*warn)(struct host *host, const struct diagnostic *warning);
    const struct pool *pool; /* see pool.h; null for one thread */

    bool avoids_shortcuts; /* for tests: the parser reads all by its grammar */

    jmp_buf *escape;
    enum status status;
    struct diagnostic error;
};

/* Runs `work`, and catches any failure in it, which `host->error` then describes. A context that
 * was being changed when it failed may only be destroyed. */
enum status host_guard(struct host *host, void (*work)(void *), void *argument);

/* Leaves the innermost guard with `host->error` as it stands. */
_Noreturn void host_escape(struct host *host, enum status status);

#endif
