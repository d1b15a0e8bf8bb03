/* Strings that hold the name of a symbol. */
#ifndef CORE_DIALECT_SYMBOL_STRINGS_H
#define CORE_DIALECT_SYMBOL_STRINGS_H

#include "core/ir/operation.h"

/* Fills the document's list of those that a definition calls references. */
void find_symbol_strings(struct document *document);

struct string_mention {
    struct op *user; /* the document's root, for a string in an alias */
    struct op *symbol;
};

typedef VECTOR(struct string_mention) mention_vector;

/* Where the other strings of live ops may name these symbols. A string is given for one symbol of
 * its name, which then counts as the user of the next. The caller releases them. */
mention_vector find_string_mentions(struct document *document, const op_vector *symbols);

/* Appends the symbols in its sight that the strings of an op without a definition may name.
 * `followed` starts empty, and keeps later calls from reading the same aliases again. */
void op_string_symbols(struct document *document, const struct op *op, struct map *followed,
                       op_vector *symbols);

/* Warns of the first other string that is one of these names, each of which is kept with its
 * symbol. `fate` completes "which is". */
void warn_of_symbol_strings(struct document *document, const struct interner *names,
                            const char *fate);

#endif
