/* The data behind the dense_resource attributes of one document. */
#ifndef CORE_COMPARE_BLOBS_H
#define CORE_COMPARE_BLOBS_H

#include "core/ir/resources.h"

/* Set the first three and zero the rest. */
struct blobs {
    struct context *context;
    const struct document *document;
    struct interner *texts;
    bool are_ignored; /* then none is found, and keys stand for themselves */
    bool is_indexed;
    struct interner keys;
    struct map contents;
};

/* Takes the key as written. Null if there is none. */
const struct resource *blobs_find(struct blobs *blobs, struct text key);

/* The number in `texts` of a resource's value. A blob's alignment is no part of it. */
uint32_t blobs_content(struct blobs *blobs, const struct resource *resource);

#endif
