/* Finds the case that each directive and each line of prose is about. */
#ifndef CORE_LIT_OWNERS_H
#define CORE_LIT_OWNERS_H

#include "core/lit/cases.h"

/* Does what cases_add does, and then gives the document's lines their owners.
 *
 * A label that names a case owns the checks up to the next such, wherever they stand. Other checks
 * go by their place: inside a case, or else touching it from above or below. Checks of aliases, and
 * those that come before the first label, are shared. */
void cases_add_with_owners(struct cases *cases, struct document *document);

#endif
