/* The LLVM dialect's alias scopes, which hold for one run of a function's body. */
#ifndef CORE_DIALECT_ALIAS_SCOPES_H
#define CORE_DIALECT_ALIAS_SCOPES_H

#include "core/ir/ir.h"

bool document_has_alias_scopes(const struct document *document);

/* For one copy of a body. Set the first two and zero the rest. */
struct scope_renewal {
    struct document *document;
    size_t *next_distinct;
    struct interner ids; /* by the old id: the new one */
};

/* For an attribute that is a scope or a list of them, the same with other ids; otherwise no text.
 * The result lives in the arena. */
struct text renew_alias_scopes(struct scope_renewal *renewal, struct text attribute);

/* Whether an op without a definition may name a scope in a syntax of its own. */
bool op_may_hide_alias_scope(const struct document *document, const struct op *op);

#endif
