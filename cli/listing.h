/* Lists a selection, one op a line. Fails only for want of memory, or if the sink does. */
#ifndef CLI_LISTING_H
#define CLI_LISTING_H

#include "core/ir/selection.h"
#include "core/print/print.h"

void list_ops(struct document *document, const match_vector *selection, bool as_json,
              struct sink *sink);

#endif
