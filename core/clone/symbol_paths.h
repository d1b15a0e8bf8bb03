/* Makes the text of symbol references follow their uses. */
#ifndef CORE_CLONE_SYMBOL_PATHS_H
#define CORE_CLONE_SYMBOL_PATHS_H

#include "core/ir/ir.h"

/* Patches each reference, from the document's symbol use number `first` on, whose symbol was
 * renamed or replaced. A reference in an alias changes there if all its users agree and
 * `may_change_aliases`; otherwise the users that differ get the alias written out.
 * Fails if a symbol cannot be named from where it is used. */
void rewrite_symbol_paths(struct document *document, size_t first, bool may_change_aliases);

#endif
