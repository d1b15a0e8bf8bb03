/* Changes the results of a function whose arguments may name them. */
#ifndef CORE_EXTRACT_RESULTS_H
#define CORE_EXTRACT_RESULTS_H

#include "core/rewrite/rewriter.h"

/* `origins` has the old number of each result, or NO_INDEX for a new one; it may be null if there
 * are no results. An argument's attribute that names a result gets its new number, or goes with it.
 * Results keep their own attributes if `keeps_attributes`, and otherwise only those so named do. */
void change_results(struct rewriter *rewriter, struct op *function, struct text_list types,
                    const uint32_t *origins, bool keeps_attributes);

#endif
