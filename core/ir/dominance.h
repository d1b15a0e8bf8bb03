/* Whether a value can be used at an op. Ask once the edits are done: answers are cached. */
#ifndef CORE_IR_DOMINANCE_H
#define CORE_IR_DOMINANCE_H

#include "core/ir/ir.h"

/* Set `document` and zero the rest. */
struct dominance {
    struct document *document;
    struct map op_order, nodes, regions;
};

enum reach {
    REACHES,
    REACHES_IF_GRAPH, /* the region's op has no definition to say whether order matters */
    OUT_OF_SCOPE,
    ISOLATED,
    NOT_DOMINATED,
};

enum reach value_reaches(struct dominance *dominance, const struct value *value,
                         const struct op *user);

#endif
