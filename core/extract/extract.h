/* Clones a selection into a new file that stands alone. */
#ifndef CORE_EXTRACT_EXTRACT_H
#define CORE_EXTRACT_EXTRACT_H

#include "core/extract/shells.h"
#include "core/ir/selection.h"

struct extraction {
    struct shells *shells;        /* for all the parts of a document; may be null */
    struct text name, visibility; /* each may be absent */
    size_t number;                /* for {n} in the name, from 1 */
    bool declares_selection, declares_callees, keeps_signature;
    const char *why_missing;      /* ends the error about a missing symbol; null for a warning */
    const match_vector *returned; /* null for the results that the selection does not use up */

    /* `returned` in parts. One that has no op in the selection's own functions is looked for in the
     * functions that the selection calls. */
    const match_vector *alternatives;
    size_t alternative_count;
};

/* For a rewriter that has begun a file. Takes time in proportion to the result, and returns the
 * name of what was selected. */
struct text extract_ops(struct rewriter *rewriter, const match_vector *selection,
                        const struct extraction *extraction);

#endif
