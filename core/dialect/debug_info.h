/* The LLVM dialect's debug information. */
#ifndef CORE_DIALECT_DEBUG_INFO_H
#define CORE_DIALECT_DEBUG_INFO_H

#include "core/ir/ir.h"

/* What makes a function's subprogram its own: LLVM lets no two functions share one. */
struct subprogram {
    struct text ids[2];      /* each `distinct[N]`, or no text */
    const char *first_place; /* no alias before it names them; null if any may */
};

/* False if the function has none. */
bool op_subprogram(struct document *document, const struct op *function,
                   struct subprogram *subprogram);

#endif
