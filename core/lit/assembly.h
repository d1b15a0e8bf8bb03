/* Puts a test together from its chunks, after an edit has added, removed or moved some. */
#ifndef CORE_LIT_ASSEMBLY_H
#define CORE_LIT_ASSEMBLY_H

#include "core/lit/upkeep.h"
#include "core/print/sink.h"

/* Set the first four and zero the rest. It copies what does not lie in the test's text. */
struct assembly {
    struct context *context;
    const struct lit_test *test;
    struct text marker, newline;

    VECTOR(struct assembled_chunk) chunks;
    bool is_changed;
    new_chunk_vector arrivals; /* the chunks that have departed from their places */

    /* Where those go. */
    size_t anchor_count, anchor_chunk;
    bool is_before_anchor;
    const char *anchor_place; /* in that chunk's old text, for cases that join it; or null */
};

/* `marker` is the chunk's marker line, or empty for the first. */
void assembly_add(struct assembly *assembly, struct text marker, const struct kept_chunk *chunk,
                  bool is_changed);

/* For a test that is made of such parts alone. It gets the RUN lines of the old one. */
void assembly_add_excerpt(struct assembly *assembly, struct text text);

/* To be called before the chunk that has the anchor is edited and added. */
void assembly_add_anchors(struct assembly *assembly, struct document *document,
                          const match_vector *anchors, bool is_before);

/* Writes the test, without the RUN lines that have lost their checks. If cases have departed, there
 * must be one anchor. */
void assembly_finish(struct assembly *assembly, struct sink *sink);

#endif
