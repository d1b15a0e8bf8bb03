/* Pairs the chunks of two split files by what they hold. */
#ifndef CORE_COMPARE_CHUNK_PAIRING_H
#define CORE_COMPARE_CHUNK_PAIRING_H

#include "core/base/vector.h"

#define NO_CHUNK SIZE_MAX

/* Indexes into the two lists. One of them may be NO_CHUNK. */
struct chunk_pair {
    size_t before, after;
};

typedef VECTOR(struct chunk_pair) chunk_pair_vector;

/* Each chunk stands in one pair, and the pairs are in the order of both lists. Chunks pair if their
 * tokens are the same, else if their symbols are, else if their ops are, and else by their places.
 * The texts need not be valid IR. The caller releases the result. */
chunk_pair_vector pair_chunks(struct context *context, struct text_list before,
                              struct text_list after);

#endif
