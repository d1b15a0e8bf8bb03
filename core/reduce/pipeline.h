/* The pass pipeline of an `mlir_reproducer`, as a flat list. */
#ifndef CORE_REDUCE_PIPELINE_H
#define CORE_REDUCE_PIPELINE_H

#include "core/ir/ir.h"

struct pipeline_item {
    enum item_kind {
        ITEM_OPENING, /* the name of an op, whose passes follow */
        ITEM_CLOSING,
        ITEM_PASS,
        ITEM_OPTION, /* of the pass before it */
    } kind;
    struct text text; /* as the string spells it */
    bool is_dropped;
};

struct pipeline {
    struct text string; /* with its quotes; no text if the document has none */
    VECTOR(struct pipeline_item) items;
    size_t pass_count;
};

/* It lives in the document's context. One whose brackets do not match has no items. */
struct pipeline pipeline_read(struct document *document);

/* A string, in the arena. The ops that are left without passes go too, but for the outermost. */
struct text pipeline_spell(struct context *context, const struct pipeline *pipeline);

#endif
