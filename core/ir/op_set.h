/* A set of ops, as a bit for each address that one could have. Neighbours share an entry of the
 * map, so that even a large set stays in the cache. A zeroed set is empty. */
#ifndef CORE_IR_OP_SET_H
#define CORE_IR_OP_SET_H

#include "core/ir/ir.h"

enum {
    OP_SET_WORD_BITS = 8 * sizeof(size_t)
};

struct op_set {
    struct map words;
};

static inline size_t op_set_index(const struct op *op)
{
    return (uintptr_t)op / sizeof *op;
}

/* True if the op was not yet in it. */
static inline bool op_set_add(struct context *context, struct op_set *set, const struct op *op)
{
    size_t *word = map_place_size(context, &set->words, NULL, op_set_index(op) / OP_SET_WORD_BITS);
    size_t before = *word;
    *word |= (size_t)1 << op_set_index(op) % OP_SET_WORD_BITS;
    return *word != before;
}

/* The op may be null. */
static inline bool op_set_has(const struct op_set *set, const struct op *op)
{
    size_t word = map_count(&set->words)
                      ? map_get_size_at(&set->words, NULL, op_set_index(op) / OP_SET_WORD_BITS)
                      : 0;
    return word >> op_set_index(op) % OP_SET_WORD_BITS & 1;
}

static inline void op_set_clear(struct op_set *set)
{
    if (map_count(&set->words))
        map_clear(&set->words);
}

static inline void op_set_release(struct context *context, struct op_set *set)
{
    map_release(context, &set->words);
}

#endif
