/* A document beside the compiler's reply, which is its generic form. Internal to core/compiler/. */
#ifndef CORE_COMPILER_REPLY_H
#define CORE_COMPILER_REPLY_H

#include "core/compiler/compiler.h"
#include "core/dialect/record.h"

struct reply {
    struct record_source source;
    struct compiler *compiler;
    struct context *context;
    struct document *written, *generic; /* the first as it was parsed */
    struct source generic_source;

    struct map counterparts; /* the written op, region, block or argument of each generic one */
    struct map generic_ops;  /* the generic op of each written one, by its start */
    struct map misread;      /* by an op's start: where the compiler reads it otherwise */
    struct map records;      /* by an op's start */
    const struct op *first_misread;
};

static inline void *counterpart(const struct reply *reply, const void *generic)
{
    return map_get(&reply->counterparts, generic);
}

/* pairing.c */
void pair_documents(struct reply *reply);

/* reply_record.c: null if the generic op has parts that the written op cannot be given. */
const struct record *record_from_reply(struct reply *reply, const struct op *generic);

#endif
