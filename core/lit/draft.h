/* A new text of a test, as lines that know where they come from. */
#ifndef CORE_LIT_DRAFT_H
#define CORE_LIT_DRAFT_H

#include "core/lit/cases.h"

struct draft_line {
    struct text text; /* without an end it gets the file's own */
    size_t origin;    /* the old line that it stands for, or NO_LINE */
    size_t copy;      /* 0 in the original; else the number of the clone or moved op that has it */
    size_t place;     /* see below; lines of one place stay in the order in which they were added */
};

static inline size_t place_before(size_t old_line)
{
    return 2 * old_line;
}

static inline size_t place_at(size_t old_line)
{
    return 2 * old_line + 1;
}

struct draft {
    const struct cases *cases; /* has the old lines */
    struct text newline;
    VECTOR(struct draft_line) lines;
};

void draft_add(struct draft *draft, struct draft_line line);

/* Adds an old line in its place, or else what is left of it without its comment. */
void draft_add_old(struct draft *draft, size_t line, bool keeps_comment);

void draft_sort(struct draft *draft);

/* Sorts the lines, and returns their text, in the arena and followed by SOURCE_PADDING. Offsets
 * such as `expected-error @+2` and `[[@LINE+1]]` point at the same old lines as before, and an
 * expectation about a line that is gone goes too. The text ends in a line end if the old one did.
 */
struct text draft_finish(struct draft *draft);

#endif
