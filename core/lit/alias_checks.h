/* The checks that capture the aliases of one portion's printouts. */
#ifndef CORE_LIT_ALIAS_CHECKS_H
#define CORE_LIT_ALIAS_CHECKS_H

#include "core/lit/patterns.h"
#include "core/lit/plan.h"

struct alias_checks {
    struct interner by_value; /* without blanks */
    struct interner variables;
    alias_check_vector in_order; /* of the printouts; each after those that it needs */
    struct map listed;           /* those */
    size_t last_old_line;        /* of the old checks of aliases that stay; or NO_LINE */
};

/* Starts from the checks that stay in the portion, of which `is_kept` tells by line. */
struct alias_checks alias_checks_begin(const struct plan *plan, const struct family *family,
                                       const struct portion *portion, const bool *is_kept);

/* Gives each alias of the writer's printout a check, which is an old one if that fits. It gives
 * none where the approach would leave an alias without a definition. */
void alias_checks_add(struct alias_checks *checks, struct pattern_writer *writer,
                      enum approach approach);

/* Passes the prefixes of each check on to those that it needs, and finds the new ones their lines:
 * among the old ones in the printout's order, or else before `first_line`. */
void alias_checks_finish(struct alias_checks *checks, size_t first_line);

#endif
