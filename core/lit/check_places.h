/* Where in a test the new checks of a case go. */
#ifndef CORE_LIT_CHECK_PLACES_H
#define CORE_LIT_CHECK_PLACES_H

#include "core/lit/plan.h"

/* The old lines before which they go. */
struct check_place {
    size_t head, body; /* the label with the signature, and the rest */
    struct text head_indentation, body_indentation;
};

/* By case, in the arena: where a family's old checks stand, or else as those of the nearest case
 * stand to that one. */
struct check_place *find_check_places(const struct plan *plan, const struct family *family);

#endif
