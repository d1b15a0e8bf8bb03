/* Most ops of a large file are spelled like many others, but for the names of their values, a
 * leading symbol, what their regions hold, and their location. The first of such ops to be asked
 * about is their prototype, and what is learned from its text holds for them all. */
#ifndef CORE_IR_PROTOTYPES_H
#define CORE_IR_PROTOTYPES_H

#include "core/ir/ir.h"

struct prototype {
    struct op *op;
    const struct record *record; /* core/dialect's; null until it is known to serve the others */
    struct text leading_symbol;
};

/* The `@name` that stands after the op's name and any keywords, as in `func.func private @f` and
 * `call @f`. No text if there is none, or if it is quoted or starts a path. */
struct text op_leading_symbol(const struct document *document, const struct op *op);

/* For an op that is as its text has it. Null if it has none. The result lives
 * in the arena. */
struct prototype *op_prototype(struct document *document, const struct op *op);

/* The leading symbol of an op of that prototype. */
struct text op_symbol_like(const struct document *document, const struct op *op,
                           const struct prototype *prototype);

/* A place in the text that the ops of one prototype share. */
struct spot {
    enum {
        SPOT_NAME,
        SPOT_USE,
        SPOT_REGION,
        SPOT_END,
    } origin;
    uint32_t number; /* of that use or region */
    int32_t offset;
};

/* For an op that has a prototype. False if the place lies where such ops may differ. */
bool spot_of(const struct document *document, const struct op *op, const char *place,
             struct spot *spot);

/* The same place in another op of that prototype. */
const char *spot_in(const struct document *document, const struct op *op, struct spot spot);

#endif
