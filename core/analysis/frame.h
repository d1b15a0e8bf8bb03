/* What ties an op to the function that it stands in. */
#ifndef CORE_ANALYSIS_FRAME_H
#define CORE_ANALYSIS_FRAME_H

#include "core/ir/operation.h"

/* Each is a tighter tie than those before it. */
enum frame_tie {
    TIE_NONE,
    TIE_ALLOCATION, /* its memory lasts until the function returns */
    TIE_STACK,      /* it works on the stack, which a caller shares once the function is inlined */
    TIE_FUNCTION,   /* it has a meaning in this function alone */
};

/* For an op anywhere in `function`. A return from inside a region is tied. */
enum frame_tie op_frame_tie(struct document *document, const struct op *function,
                            const struct op *op);

/* Whether the user works together with the very op that gives this operand, so that no edit may put
 * a call between the two, or take that op's place. */
bool use_is_tied_to_source(struct document *document, const struct use *use);

/* Whether the stack memory that its regions take is known to be gone when they end. */
bool op_has_own_stack(struct document *document, const struct op *op);

#endif
