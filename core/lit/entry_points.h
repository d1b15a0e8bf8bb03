/* Keeps the options of RUN lines that name a symbol, such as `-e main`, in step with a rename. */
#ifndef CORE_LIT_ENTRY_POINTS_H
#define CORE_LIT_ENTRY_POINTS_H

#include "core/lit/respelling.h"

/* By their places in the test, the words that must take the new name of a symbol. Fails if a RUN
 * line depends on an old name and cannot follow, and warns of one that merely has the word. */
struct map find_entry_points(const struct respeller *respeller);

/* For an old line of the test. Returns `text` if it stays as it is. */
struct text respell_entry_points(const struct respeller *respeller, const struct map *entry_points,
                                 struct text text);

#endif
