/* Strings that hold the name of a symbol. */
#ifndef CORE_DIALECT_SYMBOL_STRINGS_H
#define CORE_DIALECT_SYMBOL_STRINGS_H

#include "core/ir/ir.h"

/* Fills the document's list of those that a definition calls references. */
void find_symbol_strings(struct document *document);

/* Warns of the first other string that is one of these names, each of which is kept with its
 * symbol. `fate` completes "which is". */
void warn_of_symbol_strings(struct document *document, const struct interner *names,
                            const char *fate);

#endif
