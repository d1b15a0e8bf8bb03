/* Refuses the slices that would mean something else in a function of their own. */
#ifndef CORE_EXTRACT_OUTLINE_CHECKS_H
#define CORE_EXTRACT_OUTLINE_CHECKS_H

#include "core/analysis/memory.h"
#include "core/extract/slice_function.h"

/* Whether no call can pass the op's result, but a copy of the op gives the same. */
bool must_be_copied(struct document *document, const struct op *op);

/* For an op whose result no call can pass. */
_Noreturn void fail_to_pass(struct document *document, const struct op *op);

/* For a slice of `function` whose inputs and outputs have their types. */
void check_outline(struct memory_analysis *memory, const struct op *function,
                   const struct slice_function *made);

#endif
