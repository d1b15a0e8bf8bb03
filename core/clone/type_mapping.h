/* Puts one type for another throughout an op. */
#ifndef CORE_CLONE_TYPE_MAPPING_H
#define CORE_CLONE_TYPE_MAPPING_H

#include "core/clone/seeds.h"

/* In the arena. It fails on data that its new type cannot hold. */
struct substitution *type_mapping_create(struct rewriter *rewriter, mapping_vector entries);

/* retyping.c: for an op that the mapping has been applied to, once all clones are linked. Mends
 * what the text alone cannot change, and fails if a value from outside keeps its type. */
void finish_retyping(struct rewriter *rewriter, struct substitution *mapping, struct op *root);

#endif
