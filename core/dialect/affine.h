/* The affine dialect's rule for where an index may be defined. */
#ifndef CORE_DIALECT_AFFINE_H
#define CORE_DIALECT_AFFINE_H

#include "core/ir/operation.h"

/* Whether the operand must be a valid dimension or symbol. */
bool use_is_affine_index(struct document *document, const struct use *use);

/* For such a use. False also where the text does not show it. */
bool affine_index_is_valid(struct document *document, const struct use *use);

/* A use as an affine index, of the value or of what is computed from it, that would be invalid if a
 * call gave the value. Null if there is none among the ops that `counts` accepts. If the value
 * feeds hundreds of indexes, it is one of their uses, whatever it is for. */
const struct use *affine_use_that_needs_source(struct document *document, const struct value *value,
                                               bool (*counts)(const struct op *, const void *),
                                               const void *data);

#endif
