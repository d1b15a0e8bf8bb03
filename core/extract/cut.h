/* The selected ops of one function, on their way into a new one in another file. */
#ifndef CORE_EXTRACT_CUT_H
#define CORE_EXTRACT_CUT_H

#include "core/extract/closure.h"
#include "core/extract/extract.h"
#include "core/extract/matches.h"
#include "core/extract/slice_function.h"

struct cut {
    const struct extraction *extraction;
    op_vector ops;     /* in text order */
    struct op *source; /* the function, or the table for ops outside any */
    struct op *place;  /* the new function goes after this op, or where it would be */
    struct name_pattern name;
    struct slice_function made;
    bool is_whole; /* it has all of its function's ops, and first returns what that returns */
};

typedef VECTOR(struct cut *) cut_vector;

/* Fails if the function has several. */
struct block *block_to_cut(struct document *document, const struct op *function);

/* Finds its place, inputs and outputs, and keeps what it needs. */
void cut_plan(struct cut *cut, struct closure *closure);

/* Makes the function, and later fills it. */
void cut_create(struct rewriter *rewriter, struct cut *cut, struct insertion_point point);
void cut_fill(struct rewriter *rewriter, struct cut *cut);

/* cut_memory.c, once the slice is ordered */
void cut_check_memory(struct document *document, const struct cut *cut);

#endif
