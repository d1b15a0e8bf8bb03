/* Which references may lead to the same memory, and what each op may do to it. Ask before the
 * document is edited. Everything lives in the document's context. */
#ifndef CORE_ANALYSIS_MEMORY_H
#define CORE_ANALYSIS_MEMORY_H

#include "core/ir/operation.h"

/* Each includes those before it. */
enum effect {
    NO_EFFECT,
    MAY_READ,
    MAY_WRITE,
};

static inline bool effects_commute(enum effect a, enum effect b)
{
    return !a || !b || (a == MAY_READ && b == MAY_READ);
}

/* The references of one function that are computed from one another, and so their memory. */
struct storage {
    enum visibility {
        STORAGE_PRIVATE, /* no other reference leads there */
        STORAGE_EXPOSED, /* a global, or an allocation whose address has got out */
        STORAGE_UNKNOWN, /* it may be any memory that is not private */
    } visibility;
    const struct op *global; /* all storages of one global overlap */
    bool is_captured;        /* a copy of an address may outlast its users */
    bool is_written;         /* an op that takes one of its references may write it */
};

/* Two storages that are not unknown overlap only if their keys are equal. */
static inline const void *storage_key(const struct storage *storage)
{
    return storage->global ? (const void *)storage->global : storage;
}

/* Set `document` and zero the rest. */
struct memory_analysis {
    struct document *document;
    struct map storages;  /* by value */
    struct map summaries; /* by callee */
    size_t call_depth;
};

/* Null for a value that is no reference. */
const struct storage *value_storage(struct memory_analysis *analysis, const struct value *value);

struct accesses {
    enum effect effect;
    bool is_unbounded; /* nothing states what it does, so it may do more than touch memory */
    VECTOR(const struct storage *) storages;
};

/* Replaces `accesses` with those of the op and its callee, but not of the ops in its regions.
 * Private memory that nothing writes is left out. */
void op_accesses(struct memory_analysis *analysis, const struct op *op, struct accesses *accesses);

#endif
