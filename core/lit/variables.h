/* FileCheck's variables, which tie checks to each other. */
#ifndef CORE_LIT_VARIABLES_H
#define CORE_LIT_VARIABLES_H

#include "core/lit/cases.h"

struct check_variable {
    struct text text; /* with its brackets; no text at the end of a pattern */
    struct text name; /* empty for a number that is computed */
    bool is_definition;
};

/* Removes all through the next `[[...]]` from `pattern`, and returns that. */
struct check_variable variable_take(struct text *pattern);

/* `is_kept` stands beside the lines, and says which checks an edit keeps. This takes out the shared
 * ones that define only variables which the other checks no longer use: the alias that such a check
 * matches has gone from the output with its users. With `drops_unused` it takes out all shared
 * checks that the others do not need. Returns a check that goes although its variable is used, or
 * NO_LINE. */
size_t drop_orphaned_checks(const struct cases *cases, bool *is_kept, bool drops_unused);

#endif
