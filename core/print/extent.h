/* The text that goes with an op, for those who cut a file without the printer. */
#ifndef CORE_PRINT_EXTENT_H
#define CORE_PRINT_EXTENT_H

#include "core/ir/ir.h"

/* An op that is alone on its lines has them whole, with its trailing comment and line end, and with
 * the comments above it if they are attached. Any other has the blanks on one side. */
struct text op_extent(struct document *document, const struct op *op);

#endif
