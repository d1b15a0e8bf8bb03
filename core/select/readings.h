/* The ways in which the fitter can read an op. Internal to the fitter. */
#ifndef CORE_SELECT_READINGS_H
#define CORE_SELECT_READINGS_H

#include "core/select/fitter.h"

/* Binds the results of the pattern's op, or tells that it has other ones. */
bool bind_results(struct fitter *fitter, const struct pattern_op *pattern, struct op *op);

/* Whether swapping its operands gives another way to fit. */
bool op_commutes(struct fitter *fitter, const struct op *op);

/* The text can be read with its two names swapped if the pattern binds each, and the types agree.
 */
bool swaps_in_text(struct fitter *fitter, const struct pattern_op *pattern, const struct op *op);

/* A region whose custom form leaves something out cannot be read as the pattern's text. */
bool region_shows_all(struct document *document, const struct pattern_op *pattern,
                      const struct record_region *meaning, const struct region *region);

#endif
