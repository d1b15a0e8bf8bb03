/* Growable arrays, owned by a context. A zeroed vector is empty. A push may move the items. */
#ifndef CORE_BASE_VECTOR_H
#define CORE_BASE_VECTOR_H

#include "core/base/context.h"

#include <stdlib.h>

#define VECTOR(type)                                                                               \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

static inline void *vector_grow(struct context *context, void *items, size_t *capacity,
                                size_t wanted, size_t item_size)
{
    size_t grown = wanted + *capacity + 40 / item_size; /* at first, the smallest block */
    items = context_resize(context, items, grown, item_size);
    *capacity = grown;
    return items;
}

#define VECTOR_RESERVE(context, vector, wanted)                                                    \
    (__builtin_expect((wanted) <= (vector)->capacity, 1)                                           \
         ? (void)0                                                                                 \
         : (void)((vector)->items = vector_grow(context, (vector)->items, &(vector)->capacity,     \
                                                wanted, sizeof *(vector)->items)))

/* The item is evaluated after room is made, so it must not itself change the vector. */
#define VECTOR_PUSH(context, vector, ...)                                                          \
    (VECTOR_RESERVE(context, vector, (vector)->count + 1),                                         \
     (vector)->items[(vector)->count] = (__VA_ARGS__), (void)(vector)->count++)

#define VECTOR_POP(vector) ((vector)->items[--(vector)->count])
#define VECTOR_LAST(vector) ((vector)->items[(vector)->count - 1])

/* Like qsort, but linear on items that are in order already or in reverse order, as most are. */
void sort_items(void *items, size_t count, size_t item_size,
                int (*compare)(const void *, const void *));

#define VECTOR_SORT(vector, compare)                                                               \
    sort_items((vector)->items, (vector)->count, sizeof *(vector)->items, compare)

/* A copy of the items in the arena. */
#define VECTOR_KEEP(context, vector)                                                               \
    arena_copy(context, (vector)->items, (vector)->count, sizeof *(vector)->items)

#define VECTOR_RELEASE(context, vector)                                                            \
    (context_release(context, (vector)->items), (vector)->items = NULL,                            \
     (void)((vector)->count = (vector)->capacity = 0))

/* The result of a qsort comparison. */
#define ORDER_OF(a, b) (((a) > (b)) - ((a) < (b)))

typedef VECTOR(struct text) text_vector;

/* A qsort comparison of texts by their places. */
int compare_text_starts(const void *a, const void *b);

#define TEXT_LIST(vector) ((struct text_list){(vector).items, (vector).count})

#endif
