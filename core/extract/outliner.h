/* What the planning of --outline hands to its editing. */
#ifndef CORE_EXTRACT_OUTLINER_H
#define CORE_EXTRACT_OUTLINER_H

#include "core/analysis/memory.h"
#include "core/extract/outline.h"
#include "core/extract/repeats.h"
#include "core/extract/slice_function.h"

/* What is kept of a group's plan. There may be one for each op of the document, so it is small, and
 * its lists lie in the arena. */
struct outline {
    union {
        const struct outline *model; /* whose function it calls, which may be itself */
        struct op *function;         /* once that is made */
    } callee;
    struct op *site;       /* see call_site.h */
    struct op **ops;       /* and then those that are delayed */
    struct value **values; /* the inputs, and then what takes the place of each output */
    struct output_value *outputs;
    struct text *types; /* of the inputs, and then of the outputs */
    uint32_t op_count, input_count, output_count;
    unsigned delayed_count : 31;
    unsigned waits : 1; /* its call is made after all functions */
};

struct outliner {
    struct rewriter *rewriter;
    struct context *context;
    struct document *document;
    struct outlining outlining;
    struct op_set selected, taken;
    struct map holders;
    struct map tops, last_functions;
    struct map calls; /* the models, by the text of the function and the name of the parent */
    struct memory_analysis memory;
    VECTOR(struct outline) outlines;
    op_vector given, copied; /* the first of all groups, in their order */
    size_t function_count;

    struct slice_function planned; /* of the group in hand */
    struct shells shells;
    struct classes classes;
    struct classifier *classifier; /* null unless functions are shared */
    struct map models;             /* by symbol table and class */
};

static inline struct op *function_around(struct outliner *outliner, struct op *op)
{
    return op_parent(op_in_function(outliner->document, &outliner->tops, op));
}

/* outline_edits.c: makes the functions and the calls, and erases what has moved. */
void make_outlines(struct outliner *outliner);

#endif
