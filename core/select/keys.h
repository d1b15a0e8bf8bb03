/* Finds, among many patterns for ops of one name, the few that can fit an op. Each is filed under
 * the rarest of its words, strings, symbols and numbers, which the op must then have as well.
 * Internal to core/select/. */
#ifndef CORE_SELECT_KEYS_H
#define CORE_SELECT_KEYS_H

#include "core/select/fitter.h"
#include "core/select/program.h"

/* For the first node of a group of QUESTION_FITS. A small group gets no index. */
void index_pattern_group(struct context *context, struct node *first);

/* Appends those of the group that may fit. */
void find_pattern_peers(struct fitter *fitter, const struct node *first, const struct op *op,
                        node_vector *found);

#endif
