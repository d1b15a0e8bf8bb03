/* A Graphviz picture of a selection. */
#ifndef CORE_PICTURE_PICTURE_H
#define CORE_PICTURE_PICTURE_H

#include "core/ir/selection.h"
#include "core/print/print.h"

/* Writes one digraph, in linear time: the data flow and the branches of the selected ops and of
 * what they hold, and the references to each symbol that is drawn. A symbol is one node unless it
 * is selected alone or holds selected ops.
 *
 * The document has no edits. Memory comes from its context, and the call fails where value_type or
 * symbol_uses_build does, which is before anything is written. */
void draw_selection(struct document *document, const match_vector *selection, struct sink *sink);

#endif
