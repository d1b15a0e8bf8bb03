/* Groups a test's checkers by their prefixes, and chooses the prefixes of new checks. */
#ifndef CORE_LIT_PREFIXES_H
#define CORE_LIT_PREFIXES_H

#include "core/lit/patterns.h"
#include "core/lit/plan.h"

/* Gives the plan its families, with their checkers and prefixes. Fails past MAX_CHECKERS. */
void find_families(struct plan *plan);

/* The prefixes under which each of the family's checkers gets its patterns from `first` up to
 * `limit`, and gets them once. `writers` stands beside the test's checkers. It is empty if some
 * that share all their prefixes disagree. It prefers prefixes that many share, or with
 * `prefers_own` those that few do. */
uint64_t choose_prefixes(const struct family *family, const struct pattern_writer *writers,
                         size_t first, size_t limit, bool prefers_own);

#endif
