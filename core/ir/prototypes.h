/* Most ops of a large file are spelled like many others, but for the names of their values, what
 * their regions hold, and their location. The first of such ops to be asked about is their
 * prototype, and what is learned from its text holds for them all. */
#ifndef CORE_IR_PROTOTYPES_H
#define CORE_IR_PROTOTYPES_H

#include "core/ir/ir.h"

struct prototype {
    struct op *op;
    const struct record *record; /* core/dialect's; null until it is known to serve the others */
};

/* For an op that is as its text has it. Null if it has none, as a symbol does not. The result lives
 * in the arena. */
struct prototype *op_prototype(struct document *document, const struct op *op);

/* The place in `to` that corresponds to one in `from`, for two ops of one prototype. Null if that
 * lies in a part in which they may differ. */
const char *corresponding_place(const struct document *document, const struct op *from,
                                const char *place, const struct op *to);

#endif
