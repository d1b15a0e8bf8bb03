/* The functions that a user's test runs, whose names and arguments --keep-signature keeps. They are
 * `@main`, or else the public functions that nothing calls. */
#ifndef CORE_REDUCE_ENTRIES_H
#define CORE_REDUCE_ENTRIES_H

#include "core/ir/operation.h"

/* They outlast the document in which they were found. Zeroed, there are none. */
struct entries {
    struct interner names;
    struct interner signatures; /* of all the functions of those names */
};

struct entries entries_find(struct context *context, struct document *input);

/* For an op of the input or of any candidate. */
bool is_entry(const struct entries *entries, struct document *document, const struct op *op);

/* Whether those of a candidate take what they took. If there is only one, it must be there. */
bool entries_are_kept(const struct entries *entries, struct document *document);

#endif
