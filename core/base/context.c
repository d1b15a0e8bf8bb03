#include "core/base/context.h"

#include "core/base/pool.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    SMALLEST_SLAB = 4 << 10,
    LARGEST_SLAB = 64 << 20,
    SMALLEST_BLOCK = 64, /* with its size; each further class of small blocks doubles that */
#ifdef ARENA_POISONS
    SMALL_LIMIT = 0, /* so that the sanitizer sees each block's bounds and release */
#else
    SMALL_LIMIT = (SMALLEST_BLOCK << (SMALL_CLASS_COUNT - 1)) - sizeof(size_t),
#endif
};

/* Stands before a slab or a large block. A small one lies in the arena, behind its size alone. */
struct allocation {
    struct allocation *next, *previous;
    size_t padding; /* keeps malloc's alignment */
    size_t size;
};

void context_init(struct context *context, struct host *host, size_t expected_bytes)
{
    *context = (struct context){.host = host, .arena_slab_size = SMALLEST_SLAB + expected_bytes};
}

static size_t checked_size(struct context *context, size_t count, size_t item_size)
{
    size_t size;
    if (__builtin_mul_overflow(count, item_size, &size) || size > SIZE_MAX / 2)
        fail_no_memory(context);
    return size;
}

static struct allocation **link_to(struct context *context, const struct allocation *allocation)
{
    return allocation->previous ? &allocation->previous->next : &context->allocations;
}

static void *resize(struct context *context, void *block, size_t size)
{
    struct allocation *old = block ? (struct allocation *)block - 1 : NULL;
    struct allocation *allocation = context->host->heap->resize(
        context->host->heap, old, old ? old->size + sizeof *old : 0, size + sizeof *old);
    if (!allocation)
        fail_no_memory(context);
    if (!block)
        *allocation = (struct allocation){.next = context->allocations};
    allocation->size = size;
    *link_to(context, allocation) = allocation;
    if (allocation->next)
        allocation->next->previous = allocation;
    return allocation + 1;
}

static void disown(struct context *context, const struct allocation *allocation)
{
    *link_to(context, allocation) = allocation->next;
    if (allocation->next)
        allocation->next->previous = allocation->previous;
}

static struct allocation *own(struct context *context, struct allocation *allocation)
{
    allocation->previous = NULL;
    allocation->next = context->allocations;
    if (allocation->next)
        allocation->next->previous = allocation;
    return context->allocations = allocation;
}

static void release(struct context *context, struct allocation *allocation)
{
    disown(context, allocation);
    ASAN_UNPOISON_MEMORY_REGION(allocation + 1, allocation->size); /* the heap may unmap it */
    context->host->heap->resize(context->host->heap, allocation,
                                allocation->size + sizeof *allocation, 0);
}

static size_t size_of(const void *block)
{
    return ((const size_t *)block)[-1];
}

static bool is_small(size_t size)
{
    return SMALL_LIMIT != 0 && size <= SMALL_LIMIT;
}

static unsigned class_of(size_t size)
{
    return 31U -
           (unsigned)__builtin_clz((unsigned)(size + sizeof size - 1) / SMALLEST_BLOCK * 2 | 1);
}

static void *allocate_small(struct context *context, size_t size)
{
    unsigned class = class_of(size);
    void **spare = context->spares[class];
    if (spare) {
        context->spares[class] = *spare;
        return spare;
    }
    size_t *header = arena_allocate(context, (size_t)SMALLEST_BLOCK << class);
    *header = ((size_t)SMALLEST_BLOCK << class) - sizeof *header;
    return header + 1;
}

/* Moves a small block into one of `size` bytes, which `heir` owns. */
static void *move_small(struct context *context, void *block, struct context *heir, size_t size)
{
    void *moved = memcpy(context_resize(heir, NULL, size, 1), block, size_of(block));
    context_release_block(context, block);
    return moved;
}

/* A large block stays large, since its size tells its kind. */
void *context_resize(struct context *context, void *block, size_t count, size_t item_size)
{
    size_t size = checked_size(context, count, item_size);
    if (!block)
        return is_small(size) ? allocate_small(context, size) : resize(context, NULL, size);
    if (!is_small(size_of(block)))
        return resize(context, block, is_small(size) ? SMALL_LIMIT + 1 : size);
    return size <= size_of(block) ? block : move_small(context, block, context, size);
}

void context_release_block(struct context *context, void *block)
{
    if (is_small(size_of(block))) {
        void **spares = &context->spares[class_of(size_of(block))];
        *(void **)block = *spares;
        *spares = block;
    } else {
        release(context, (struct allocation *)block - 1);
    }
}

void *context_hand_over(struct context *context, void *block, struct context *heir)
{
    if (!block)
        return NULL;
    if (is_small(size_of(block)))
        return move_small(context, block, heir, size_of(block));
    disown(context, (struct allocation *)block - 1);
    return own(heir, (struct allocation *)block - 1) + 1;
}

static struct allocation *take_rewound(struct context *context)
{
    struct allocation *slab = context->rewound;
    context->rewound = slab->next;
    return own(context, slab);
}

void context_destroy(struct context *context)
{
    while (context->rewound)
        take_rewound(context);
    while (context->allocations)
        release(context, context->allocations);
    context->arena_left = 0;
    memset(context->spares, 0, sizeof context->spares);
}

void context_absorb(struct context *context, struct context *other)
{
    struct allocation *first = other->allocations;
    struct allocation *last = first;
    if (!first)
        return;
    while (last->next)
        last = last->next;
    if (other->arena_left > context->arena_left) {
        context->arena_next = other->arena_next;
        context->arena_left = other->arena_left;
        context->arena_slab_size = other->arena_slab_size;
    }
    last->next = context->allocations;
    if (last->next)
        last->next->previous = last;
    context->allocations = first;
    other->allocations = NULL;
    memset(other->spares, 0, sizeof other->spares);
    other->arena_left = 0;
}

void arena_rewind(struct context *context, struct arena_mark mark)
{
    while (context->allocations != mark.slab) {
        struct allocation *slab = context->allocations;
        ASAN_POISON_MEMORY_REGION(slab + 1, slab->size);
        disown(context, slab);
        slab->next = context->rewound;
        context->rewound = slab;
    }
    ASAN_POISON_MEMORY_REGION(mark.next, mark.left);
    context->arena_next = mark.next;
    context->arena_left = mark.left;
}

void context_expect(const struct context *context, size_t size)
{
    const struct pool *pool = context->host->pool;
    if (pool && pool->size > 1 && pool->prepare_heap)
        pool->prepare_heap(size);
}

void arena_add_slab(struct context *context, size_t size)
{
    if (context->rewound && context->rewound->size > size) {
        struct allocation *slab = take_rewound(context);
        context->arena_next = (char *)(slab + 1);
        context->arena_left = slab->size;
        return;
    }
    size_t limit = context->host->heap->arena_slab_limit;
    if (!limit)
        limit = LARGEST_SLAB;
    size_t planned = context->arena_slab_size < limit ? context->arena_slab_size : limit;
    size_t slab_size = planned > size ? planned : size + 1;
    context->arena_next = resize(context, NULL, slab_size);
    context->arena_left = slab_size;
    context->arena_slab_size = planned * 2;
    ASAN_POISON_MEMORY_REGION(context->arena_next, slab_size);
    if (slab_size == limit)
        context_expect(context, 0);
}

void *arena_array(struct context *context, size_t count, size_t item_size)
{
    size_t size = checked_size(context, count, item_size);
    void *array = arena_allocate(context, size);
    return size ? memset(array, 0, size) : array;
}

void *arena_copy(struct context *context, const void *items, size_t count, size_t item_size)
{
    size_t size = checked_size(context, count, item_size);
    void *copy = arena_allocate(context, size);
    return size ? memcpy(copy, items, size) : copy;
}

struct text arena_text(struct context *context, struct text text)
{
    char *copy = arena_allocate(context, text.length + 1);
    if (text.length)
        memcpy(copy, text.start, text.length);
    copy[text.length] = 0;
    return (struct text){copy, text.length};
}

struct text arena_format(struct context *context, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0)
        fail_no_memory(context);
    char *text = arena_allocate(context, (size_t)length + 1);
    va_start(arguments, format);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return (struct text){text, (size_t)length};
}

void fail_at(struct context *context, const char *place, const char *format, ...)
{
    struct diagnostic *error = &context->host->error;
    *error = (struct diagnostic){.place = place};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    host_escape(context->host, STATUS_REFUSED);
}

void fail_with_note(struct context *context, const char *place, const char *note_place,
                    const char *note, const char *format, ...)
{
    struct diagnostic *error = &context->host->error;
    *error = (struct diagnostic){.place = place, .note_place = note_place, .note = note};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    host_escape(context->host, STATUS_REFUSED);
}

void fail_broken(struct context *context, const char *format, ...)
{
    struct diagnostic *error = &context->host->error;
    *error = (struct diagnostic){0};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    host_escape(context->host, STATUS_BROKEN);
}

void fail_no_memory(struct context *context)
{
    context->host->error = (struct diagnostic){.message = "out of memory"};
    host_escape(context->host, STATUS_NO_MEMORY);
}

void warn_at(struct context *context, const char *place, const char *format, ...)
{
    struct diagnostic warning = {.place = place};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning.message, sizeof warning.message, format, arguments);
    va_end(arguments);
    context->host->warn(context->host, &warning);
}
