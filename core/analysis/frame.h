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

#endif
