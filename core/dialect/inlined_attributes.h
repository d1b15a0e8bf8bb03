/* The attributes of the LLVM dialect that an inlined copy cannot share with its original: alias
 * scopes, which hold for one run of a body, the `tail` of a call, and the locations of a loop. */
#ifndef CORE_DIALECT_INLINED_ATTRIBUTES_H
#define CORE_DIALECT_INLINED_ATTRIBUTES_H

#include "core/ir/ir.h"

/* False if the document has none of the three. */
bool document_has_inlined_attributes(const struct document *document);

/* For one copy of a body. Set the first two and zero the rest. */
struct scope_renewal {
    struct document *document;
    size_t *next_distinct;
    struct interner ids; /* by the old id: the new one */
};

/* What the copy has in place of the attribute, or no text if that can stay. Scopes get other ids.
 * The result lives in the arena. */
struct text inlined_attribute(struct scope_renewal *renewal, struct text attribute);

/* Whether an op without a definition may name a scope in a syntax of its own. */
bool op_may_hide_alias_scope(const struct document *document, const struct op *op);

#endif
