/* Refuses the slices that would mean something else in a function of their own. */
#ifndef CORE_EXTRACT_OUTLINE_CHECKS_H
#define CORE_EXTRACT_OUTLINE_CHECKS_H

#include "core/analysis/memory.h"
#include "core/extract/slice_function.h"

/* Fails if no call can give the value. `type` may be absent. */
void check_may_pass(struct document *document, const struct value *value, struct text type);

/* For a slice of `function` whose inputs and outputs have their types. */
void check_outline(struct memory_analysis *memory, const struct op *function,
                   const struct slice_function *made);

#endif
