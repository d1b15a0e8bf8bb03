/* The owner of every allocation of one job, and the way to fail from it.
 *
 * No function in core/ returns an error: on bad input or exhaustion it leaves through the host's
 * innermost guard. Nothing leaks, since context_destroy releases all that the context gave out. */
#ifndef CORE_BASE_CONTEXT_H
#define CORE_BASE_CONTEXT_H

#include "core/base/host.h"
#include "core/base/text.h"

#if defined(__SANITIZE_ADDRESS__)
#define ARENA_POISONS 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define ARENA_POISONS 1
#endif
#endif

#ifdef ARENA_POISONS
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
#endif

enum {
    SMALL_CLASS_COUNT = 5
};

struct context {
    struct host *host;
    struct allocation *allocations;
    char *arena_next;
    size_t arena_left;
    size_t arena_slab_size;
    void *spares[SMALL_CLASS_COUNT]; /* released small blocks; each starts with the next one */
    struct allocation *rewound;      /* slabs that arena_rewind took back, the oldest first */
};

/* Allocates nothing. `expected_bytes` sizes the first arena slab. */
void context_init(struct context *context, struct host *host, size_t expected_bytes);
void context_destroy(struct context *context);

/* A block that can grow or go before the context does: like realloc, for `count` items, but aligned
 * only for pointers. */
void *context_resize(struct context *context, void *block, size_t count, size_t item_size);
void context_release_block(struct context *context, void *block);

/* Most vectors that are released have never held anything. */
static inline void context_release(struct context *context, void *block)
{
    if (block)
        context_release_block(context, block);
}

/* Returns the block, which may be null and may move. The two must share a heap. */
void *context_hand_over(struct context *context, void *block, struct context *heir);

/* Takes over all that `other` has given out. That must still be destroyed. They must share a heap.
 */
void context_absorb(struct context *context, struct context *other);

/* A hint that so many more bytes will be allocated, which another core can prepare meanwhile. */
void context_expect(const struct context *context, size_t size);

void arena_add_slab(struct context *context, size_t size);

/* Uninitialised memory that never moves, aligned for pointers. `size` must not be near SIZE_MAX. */
static inline void *arena_allocate(struct context *context, size_t size)
{
    size_t padded = (size + 7) & ~(size_t)7;
    if (padded >= context->arena_left)
        arena_add_slab(context, padded);
    char *memory = context->arena_next;
    context->arena_next += padded;
    context->arena_left -= padded;
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
    return memory;
}

struct arena_mark {
    struct allocation *slab;
    char *next;
    size_t left;
};

static inline struct arena_mark arena_mark(const struct context *context)
{
    return (struct arena_mark){context->allocations, context->arena_next, context->arena_left};
}

/* Takes back what was allocated since the mark, for use again. The context must own nothing but its
 * arena. */
void arena_rewind(struct context *context, struct arena_mark mark);

/* Asks for the cache line that lies so many after `place`. Any address will do. A function that
 * only prefetches must be inlined, or else gcc takes it for one without effect, and drops its
 * calls. */
ALWAYS_INLINE void prefetch(const void *place, ptrdiff_t lines)
{
    uintptr_t address = (uintptr_t)place + (uintptr_t)lines * 64;
    __builtin_prefetch((const void *)address); // NOLINT(performance-no-int-to-ptr)
}

/* For a pass that moves up through memory by about one op a step. */
ALWAYS_INLINE void prefetch_ahead(const void *place)
{
    prefetch(place, 24);
    prefetch(place, 25);
}

/* The same for a pass whose steps vary: they may cross a small function, or go to and fro between
 * clones and their originals. */
ALWAYS_INLINE void prefetch_step(const void *from, const void *to)
{
    uintptr_t lines = ((uintptr_t)to - (uintptr_t)from) / 64;
    prefetch(from, 48);
    prefetch(from, 49);
    prefetch(from, 50);
    prefetch(from, 51);
    for (; lines > 3 && lines < 16; lines--)
        prefetch(from, 48 + (ptrdiff_t)lines);
}

/* Zeroed, with the size arithmetic checked. */
void *arena_array(struct context *context, size_t count, size_t item_size);
void *arena_copy(struct context *context, const void *items, size_t count, size_t item_size);
#define ARENA_NEW(context, type) ((type *)arena_array(context, 1, sizeof(type)))

/* The results are followed by a zero byte. */
struct text arena_text(struct context *context, struct text text);
struct text arena_format(struct context *context, const char *format, ...) PRINTF_LIKE(2);

COLD _Noreturn void fail_at(struct context *context, const char *place, const char *format, ...)
    PRINTF_LIKE(3);
COLD _Noreturn void fail_with_note(struct context *context, const char *place,
                                   const char *note_place, const char *note, const char *format,
                                   ...) PRINTF_LIKE(5);
COLD _Noreturn void fail_broken(struct context *context, const char *format, ...) PRINTF_LIKE(2);
COLD _Noreturn void fail_no_memory(struct context *context);
COLD void warn_at(struct context *context, const char *place, const char *format, ...)
    PRINTF_LIKE(3);

#endif
