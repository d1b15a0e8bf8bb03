/* What a symbol is to a linker. Dialects spell that with much the same words, so these go by the
 * words of an op's custom form and by the attributes of its generic form. */
#ifndef CORE_DIALECT_LINKAGE_H
#define CORE_DIALECT_LINKAGE_H

#include "core/dialect/record.h"

/* But for the last, each gives way to those after it. */
enum linkage {
    LINKAGE_DECLARED,
    LINKAGE_COPIED, /* a copy of a definition that is expected elsewhere */
    LINKAGE_WEAK,
    LINKAGE_PUBLIC,
    LINKAGE_PRIVATE, /* a definition that no other module can name */
};

struct linked_symbol {
    enum linkage linkage;
    bool may_be_mutable;
    bool is_appending; /* two of one name would have to be joined */
};

struct linked_symbol symbol_linkage(struct document *document, const struct op *symbol);

/* A canonical text, in the arena, that a declaration shares with its definition: their dialect and
 * their type. No text if the op shows no type. */
struct text symbol_link_type(struct document *document, const struct op *symbol);

/* Whether two declarations of one type are one, whatever their attributes. */
bool is_declared_by_type_alone(struct document *document, const struct op *declaration);

/* Whether the op only gathers symbols, so that two of one name are parts of one. A class is none.
 */
bool op_is_namespace(struct document *document, const struct op *op);

/* What becomes of equal ops that are no symbols, and stand beside symbols in several modules. */
enum repetition {
    REPETITION_OF_FACT,    /* if they name symbols they say the same of them, and one is enough */
    REPETITION_COUNTS,     /* each takes effect, whether or not anything uses its symbols */
    REPETITION_IS_INVALID, /* a module has one such op at most */
};

enum repetition op_repetition(const struct document *document, const struct op *op);

#endif
