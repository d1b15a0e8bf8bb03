/* The ops that some ops need in a file of their own: symbols, outer values and what holds them. */
#ifndef CORE_EXTRACT_CLOSURE_H
#define CORE_EXTRACT_CLOSURE_H

#include "core/ir/op_references.h"

/* Each level includes those before it. */
enum keeping {
    KEEP_NOTHING,
    KEEP_SHELL, /* the op without the ops inside it, except those kept for their own sake */
    KEEP_DECLARATION,
    KEEP_WHOLE,
};

struct kept {
    enum keeping keeping;
    bool has_plain_members; /* those that are no symbols are all kept */
    op_vector members;      /* the kept ops directly in it, in no order */
};

/* Set the first three and zero the rest. */
struct closure {
    struct document *document;
    bool declares_callees;
    const char *why_missing; /* see struct extraction */
    struct map kept;         /* by op */
    struct map followed_aliases;
    op_vector unscanned;
    reference_vector references;
};

struct kept *closure_keep(struct closure *closure, struct op *op, enum keeping keeping);

/* These keep the symbols alone that something needs. */
void closure_keep_symbols_of(struct closure *closure, struct op *root);
void closure_keep_own_symbols(struct closure *closure, const struct op *op);
void closure_keep_symbols_in(struct closure *closure, struct text text, const struct op *user);

/* Keeps what the kept ops need, until nothing is missing. */
void closure_complete(struct closure *closure);

void closure_release(struct closure *closure);

#endif
