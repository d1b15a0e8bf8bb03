/* What a case needs of the other cases in its chunk. */
#ifndef CORE_LIT_NEEDS_H
#define CORE_LIT_NEEDS_H

#include "core/lit/cases.h"

/* The cases are those of `document` alone, which is not edited. Each array stands beside them, and
 * `is_chosen` holds for the members of a module if it does for the module. */

/* In the arena: the symbols that the chosen cases reach, the modules around all those, and the
 * scripts. The chosen ones themselves are needed too. */
bool *find_needed_cases(const struct cases *cases, struct document *document,
                        const bool *is_chosen);

/* The same where no case is chosen; null if there is no script. */
bool *find_needs_of_scripts(const struct cases *cases, struct document *document);

/* Whether the chosen cases are all that the chunk is for: nothing else uses them, and the rest are
 * scripts and helpers of theirs. A helper has no label, and is no public function with a body. */
bool cases_fill_chunk(const struct cases *cases, struct document *document, const bool *is_chosen);

#endif
