/* Keeps candidates from running for ever: what feeds a loop's condition, bounds and step stays as
 * it is while the loop does. Everything lives in the edit's context. */
#ifndef CORE_REDUCE_LOOPS_H
#define CORE_REDUCE_LOOPS_H

#include "core/reduce/steps.h"

/* Before the edit. The other functions then answer for the document as it was. */
void find_loop_feeders(struct edit *edit);

bool use_feeds_loop(const struct edit *edit, const struct use *use);
bool value_feeds_loop(const struct edit *edit, const struct value *value);

/* Through a result, an operand or memory. */
bool op_feeds_loop(const struct edit *edit, const struct op *op);

/* An op that feeds a loop with what `writer` writes; null if there is none. */
const struct op *loop_reader_of(const struct edit *edit, const struct op *writer);

/* After the edit, and before its commit: refuses if a loop that stays is fed otherwise. */
void check_loop_feeders(struct edit *edit);

#endif
