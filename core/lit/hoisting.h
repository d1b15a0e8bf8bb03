/* Takes cases up past the definitions of their aliases, which go along. The rewriter leaves aliases
 * where they are, so the edit is made in place and the printed lines are moved. */
#ifndef CORE_LIT_HOISTING_H
#define CORE_LIT_HOISTING_H

#include "core/lit/edited_chunk.h"

/* Whether the selection is of such cases. The document is not edited yet. */
bool needs_hoisting(struct document *document, const match_vector *selection,
                    const struct op *anchor);

/* Puts the clones of the selected cases beside the anchor, or else those cases themselves. */
void hoist_cases(struct edited_chunk *chunk, const bool *is_selected, const struct op *anchor,
                 bool is_before);

#endif
