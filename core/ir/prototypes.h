/* Most ops of a large file are spelled like many others, but for the names of their values, a
 * leading symbol, what their regions hold, and their location. The first of such ops to be asked
 * about is their prototype, and what is learned from its text holds for them all. */
#ifndef CORE_IR_PROTOTYPES_H
#define CORE_IR_PROTOTYPES_H

#include "core/ir/ir.h"

struct prototype {
    struct op *op;
    const struct record *record; /* core/dialect's; null until it is known to serve the others */
};

/* The `@name` that stands after the op's name and any keywords, as in `func.func private @f` and
 * `call @f`. No text if there is none, or if it is quoted or starts a path. */
struct text op_leading_symbol(const struct document *document, const struct op *op);

/* For an op that is as its text has it. Null if it has none. The result lives
 * in the arena. */
struct prototype *op_prototype(struct document *document, const struct op *op);

/* The text of `to` that corresponds to some of `from`, for two ops of one prototype. No text if it
 * starts or ends in a part in which they may differ. */
struct text corresponding_text(const struct document *document, const struct op *from,
                               struct text text, const struct op *to);

#endif
