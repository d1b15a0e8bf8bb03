/* Writes the checks that a plan asks for into the test. */
#ifndef CORE_LIT_NEW_CHECKS_H
#define CORE_LIT_NEW_CHECKS_H

#include "core/lit/draft.h"
#include "core/lit/plan.h"

/* A new line has no origin, and its `copy` is one more than the index of its case. A case whose
 * checks cannot be written becomes FATE_DISAGREED, and keeps its old ones. Each portion with a case
 * that is to get new checks must have its printouts. */
struct draft draft_new_checks(struct plan *plan);

#endif
