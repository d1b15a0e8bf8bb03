/* Cuts items out of comma-separated lists in an op's text. */
#ifndef CORE_REWRITE_LISTS_H
#define CORE_REWRITE_LISTS_H

#include "core/ir/edits.h"

/* Patches `items` away with their commas. They may stand in several lists, in any order. Those that
 * made up a whole list are left to the caller: afterwards `items` holds one text for each such. */
void cut_list_items(struct document *document, struct op *op, text_vector *items);

/* The nearest byte of the op's text that is no blank; its first or last if there is none. */
const char *mark_before(const struct op *op, const char *place);
const char *mark_after(const struct op *op, const char *place);

/* Patches `text` away with the blanks before it. */
void cut_with_blanks(struct document *document, struct op *op, struct text text);

#endif
