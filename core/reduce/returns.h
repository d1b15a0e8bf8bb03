/* The ops that pass values out of a region: returns and yields. */
#ifndef CORE_REDUCE_RETURNS_H
#define CORE_REDUCE_RETURNS_H

#include "core/reduce/steps.h"

/* Those that end the function's own blocks. They live in the context. */
op_vector find_returns(struct edit *edit, const struct op *function);

/* `is_dropped` tells of the op's operands from `first` on. */
void drop_passed_values(struct edit *edit, struct op *op, size_t first, const bool *is_dropped);

/* Refuses if one is hidden. */
struct text_list types_of(struct edit *edit, const value_vector *values);

/* In the manner of the function that holds `op`, and before it. */
void create_return(struct edit *edit, struct op *op, const value_vector *values);

#endif
