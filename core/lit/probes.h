/* FileCheck stops at the first error before each label. So a test without labels would take a round
 * for each case that fails. A probe is a draft with labels, which finds all those in one. */
#ifndef CORE_LIT_PROBES_H
#define CORE_LIT_PROBES_H

#include "core/lit/draft.h"

/* Makes a label of each old check that is the start of its case's definition. */
void draft_add_labels(struct draft *draft);

#endif
