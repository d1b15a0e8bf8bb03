/* A document beside its generic twin. Internal to core/compiler/. */
#ifndef CORE_COMPILER_TWIN_H
#define CORE_COMPILER_TWIN_H

#include "core/compiler/compiler.h"
#include "core/dialect/record.h"

struct twin {
    struct record_source source;
    struct compiler *compiler;
    struct context *context;
    struct document *written, *generic; /* the first as it was parsed */
    struct source generic_source;

    struct map counterparts; /* the written op, region, block or argument of each generic one */
    struct map twins;        /* the generic op of each written one, by its start */
    struct map misread;      /* by an op's start: where the compiler reads it otherwise */
    struct map records;      /* by an op's start */
    const struct op *first_misread;
};

static inline void *counterpart(const struct twin *twin, const void *generic)
{
    return map_get(&twin->counterparts, generic);
}

/* pairing.c */
void pair_documents(struct twin *twin);

/* twin_record.c: null if the twin has parts that the written op cannot be given. */
const struct record *record_from_twin(struct twin *twin, const struct op *generic);

#endif
