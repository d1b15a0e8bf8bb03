/* Makes up a small file that MLIR parses: generic and custom form, nested regions, several blocks,
 * graph regions, result groups, nested symbol tables, and few names, each used many times. */
#ifndef CORE_TESTS_RANDOM_IR_H
#define CORE_TESTS_RANDOM_IR_H

#include "core/tests/choices.h"

/* The caller frees the result. In each op, operands stand in the order of generic form. */
char *random_ir(struct choices *choices);

/* A copy of `text` with one small change, after which it may well not parse. The caller frees it.
 */
char *random_damage(struct choices *choices, const char *text);

#endif
