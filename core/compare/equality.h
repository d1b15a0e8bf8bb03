/* Whether two paired rows say the same. This is exact: no hash has a part in it. */
#ifndef CORE_COMPARE_EQUALITY_H
#define CORE_COMPARE_EQUALITY_H

#include "core/compare/pairing.h"

/* Set `pairing` and zero the rest. */
struct equality {
    struct pairing *pairing;
    struct map replacements[SIDE_COUNT]; /* by the text of a row, and a definition in it */
    struct map newest_in_gaps;
};

/* Ask in text order, and not of units. A value whose definition has no partner takes as its
 * replacement the first likely one that it meets in a user, and keeps it. */
bool rows_are_equal(struct equality *equality, const struct row *before, const struct row *after);

/* True only if two units are the same, judged by their bytes. It builds no isolated op's body. */
bool units_are_identical(const struct pairing *pairing, const struct row *before,
                         const struct row *after);

#endif
