/* A chunk of a test as it was read, beside what an edit has printed for it. */
#ifndef CORE_LIT_EDITED_CHUNK_H
#define CORE_LIT_EDITED_CHUNK_H

#include "core/lit/respelling.h"

/* Each array stands beside the cases. */
struct edited_chunk {
    struct cases cases;
    struct text newline;
    struct trace trace;
    struct respeller respeller;
    struct map entry_points; /* see entry_points.h */
    const struct op **ops;   /* that stand in their places now; null for a case that is gone */
    bool *maps_types;        /* in place; the clones all do */
    size_t outdated_line;    /* one whose checks may no longer hold; or NO_LINE */
};

#endif
