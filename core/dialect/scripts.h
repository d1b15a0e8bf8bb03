/* Ops that tell a pass what to do with the IR around them. */
#ifndef CORE_DIALECT_SCRIPTS_H
#define CORE_DIALECT_SCRIPTS_H

#include "core/ir/ir.h"

/* A transform script or a PDL pattern, or a module that holds such ops and no others. */
bool op_is_script(const struct document *document, const struct op *op);

#endif
