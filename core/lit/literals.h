/* Text that is to stand for itself in a check. */
#ifndef CORE_LIT_LITERALS_H
#define CORE_LIT_LITERALS_H

#include "core/lit/run_lines.h"

/* `out` ends in a pattern. What FileCheck, lit or the compiler would act on is put into a regex. */
void append_literal(struct buffer *out, const struct lit_test *test, struct text text);

#endif
