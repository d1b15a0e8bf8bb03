/* One pass of rules over a document. It finds and checks all matches before it edits, since the
 * analyses need the document as it was parsed.
 *
 * Ops that a replacement copies out of a matched region are not the rule's own, and the sweep is
 * not over until they have been tried as roots. That takes another pass, over a new document. */
#ifndef CORE_PATTERN_SWEEP_H
#define CORE_PATTERN_SWEEP_H

#include "core/pattern/rules.h"
#include "core/rewrite/rewriter.h"
#include "core/select/selector.h"

/* Set the first three, and zero the rest. It serves the passes over one text. */
struct sweep {
    const rule_vector *rules;
    const struct program *program; /* has their patterns, in order */
    bool repeats;                  /* another sweep follows any that changes something */

    size_t rewrite_count, skip_count; /* in the present sweep */
    bool is_unfinished;               /* so the next pass continues it */

    const char
        *symbol_place; /* of a symbol or a table of them that the last pass replaced; or null */

    bool is_limited;
    struct map marks; /* by op, in the document's context */
};

/* Makes these the only roots, with whatever comes to replace them. */
void sweep_limit(struct sweep *sweep, struct context *context, const match_vector *roots);

/* Warns of the matches that it skips, and fails at a replacement that is no valid IR. */
void sweep_run(struct sweep *sweep, struct rewriter *rewriter);

/* These carry the sweep over to the document that is parsed from what the last one printed. The
 * first comes after the commit, and appends to `marks`. */
void sweep_leave(const struct sweep *sweep, struct document *document, struct buffer *marks);
void sweep_enter(struct sweep *sweep, struct document *document, struct text marks);

#endif
