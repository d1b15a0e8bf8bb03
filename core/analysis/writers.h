/* Finds the ops that may have written what another reads. Everything lives in the document's
 * context, and the document has no edits. */
#ifndef CORE_ANALYSIS_WRITERS_H
#define CORE_ANALYSIS_WRITERS_H

#include "core/analysis/memory.h"

struct writer_index {
    struct memory_analysis memory;
    struct map lists; /* by function and storage */
    struct map tops, loops;
};

/* The document's own, which serves any number of searches. */
struct writer_index *writer_index(struct document *document);

/* Set `index`, and zero the rest. */
struct writer_search {
    struct writer_index *index;
    struct map cursors; /* by list and region */
    op_vector found;
};

/* Appends to `found` the ops of the function around `root` that may write `storage`, and may run
 * before `root`. Each stands for the ops inside it, in a region around `root`. What the search has
 * found before is left out, so many calls take linear time together. */
void find_earlier_writers(struct writer_search *search, struct op *root,
                          const struct storage *storage);

void writer_search_release(struct writer_search *search);

#endif
