/* Turns runs of text that differ into the hunks of a unified diff. The lines around them are those
 * of the second file. */
#ifndef CORE_COMPARE_HUNKS_H
#define CORE_COMPARE_HUNKS_H

#include "core/compare/rows.h"
#include "core/print/print.h"

/* Text of one side or both, which is to be shown as changed or passed over. */
struct step {
    struct text texts[SIDE_COUNT];
    bool differs;
    struct text op_name, symbol; /* of the function that it belongs to, or no text */
};

/* Set the fields above the blank line, and zero the rest. */
struct hunks {
    struct context *context;
    struct source *sources[SIDE_COUNT];
    struct blobs *blobs[SIDE_COUNT]; /* null for lines that are no IR */
    struct text bounds[SIDE_COUNT];  /* of all the steps; no text if there are none */
    size_t context_lines;
    size_t surplus_indentation[SIDE_COUNT]; /* left out of each line */
    bool clips_changes;                     /* long lines of context are clipped in any case */

    struct step pending; /* the latest steps, as far as they share lines */
    const char *passed[SIDE_COUNT];
    VECTOR(struct change) changes;
};

/* Steps come in the text order of both sides. */
void hunks_add(struct hunks *hunks, struct step step);

/* Call it after the last step. Returns whether any differed. */
bool hunks_finish(struct hunks *hunks);

struct diff_output {
    struct sink *sink;
    bool uses_color;
    struct buffer buffer, line; /* set their context */
};

void write_labels(struct diff_output *output, struct text before, struct text after);
void write_hunks(struct diff_output *output, const struct hunks *hunks);

#endif
