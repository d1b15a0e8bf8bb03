/* Lists a selection, one op a line. Fails where op_record and op_symbol_paths do, or the sink. */
#ifndef CLI_ACTIONS_LISTING_H
#define CLI_ACTIONS_LISTING_H

#include "cli/input/chunks.h"
#include "core/ir/selection.h"
#include "core/print/print.h"

void list_ops(const struct chunk *chunk, struct document *document, const match_vector *selection,
              bool as_json, struct sink *sink);

#endif
