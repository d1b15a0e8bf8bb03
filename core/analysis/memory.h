/* Which ops may read or write the buffers and pointers that they take. An op without the trait
 * `pure` or `reads` may do both, to any of them. */
#ifndef CORE_ANALYSIS_MEMORY_H
#define CORE_ANALYSIS_MEMORY_H

#include "core/ir/operation.h"

/* A memref, a pointer, a tensor of pointers, or a dialect's type that is named like one of those.
 * False if the type is hidden. */
bool value_is_buffer(struct document *document, const struct value *value);

/* Both are about the op's own operands, and false if none is a buffer. */
bool op_may_read_buffer(struct document *document, const struct op *op);
bool op_may_write_buffer(struct document *document, const struct op *op);

/* Whether it puts one buffer, as a pointer, into another. */
bool op_stores_buffer(struct document *document, const struct op *op);

/* Whether its result is the address of its operand, as a number. */
bool op_gives_address(const struct document *document, const struct op *op);

/* For an op that names a global: whether it writes that. */
bool op_stores_to_symbol(const struct op *op);

/* The ops that may write a buffer or any that may overlap it, in text order. Buffers that may
 * overlap share one list, which `known` keeps; zeroed, that is empty. All lives in the document's
 * context, and the document has no edits. */
const op_vector *buffer_writers(struct document *document, struct map *known,
                                const struct value *buffer);

/* The same for a global that `reader` loads by its name, in its function; null if there are none.
 */
const op_vector *global_writers(struct document *document, struct map *known,
                                const struct op *reader);

#endif
