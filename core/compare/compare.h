/* A unified diff of two documents that ignores layout, comments, locations, the names of values,
 * blocks and aliases, the spelling of attributes, and the form of an op that has a definition. It
 * never starts the user's compiler. */
#ifndef CORE_COMPARE_COMPARE_H
#define CORE_COMPARE_COMPARE_H

#include "core/ir/selection.h"
#include "core/print/print.h"

struct compared {
    struct document *document;     /* as parsed, without edits */
    const match_vector *selection; /* null for all */
    struct text label;             /* for the line after --- or +++ */

    /* Both sides have `parts`, or neither. Then only `part` is compared, without the others that
     * lie in it. It is null on a side that lacks it. */
    const struct op *part;
    const struct map *parts;
};

/* True if they are the same, and then it writes nothing.
 *
 * Selections of symbols and isolated ops alone are compared wherever they stand, and one may be
 * empty. Otherwise the documents are paired whole, and differences outside both selections are
 * left out. The documents may have any contexts, on the host of `context`. Nothing stays allocated
 * in `context`. Fails only for want of memory. */
bool compare_documents(struct context *context, struct compared before, struct compared after,
                       bool uses_color, struct sink *sink);

#endif
