/* Makes a chunk of a test from the printed code and the old comments around the cases. */
#ifndef CORE_LIT_VIEW_H
#define CORE_LIT_VIEW_H

#include "core/lit/edited_chunk.h"

enum showing {
    SHOW_ALL,
    SHOW_CODE, /* without its directives and the comments around it */
    SHOW_NOTHING,
};

/* One way to see it. */
struct view {
    const enum showing *showings; /* by case */
    const bool *hides;            /* by newcomer; null to show all */
    const struct newcomer
        *stand_in;   /* takes the place of its source, with the shared checks; or null */
    bool is_excerpt; /* it has only those of the shared comments that the shown cases need */
    bool hides_new_aliases;
};

/* In the arena. A newcomer gets the comments of its source, and stands clear of its neighbour's. */
struct text view_chunk(struct edited_chunk *chunk, struct view view);

#endif
