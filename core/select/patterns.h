/* Patterns in the predicate tree. Each op of a pattern is two questions: its name, which is a case
 * of a switch, and its text, which binds variables. A later op is found through a bound value. */
#ifndef CORE_SELECT_PATTERNS_H
#define CORE_SELECT_PATTERNS_H

#include "core/select/fitter.h"
#include "core/select/selector.h"

/* Adds a path that selects all the ops of each match, whose root must be among the matches of
 * `roots` unless that is null. The pattern is kept, with its ops put in the order of matching.
 * Fails at an op that the root does not lead to. */
void selector_add_pattern(struct program *program, struct selector *selector,
                          struct pattern *pattern, const struct selector *roots);

size_t program_pattern_count(const struct program *program);

/* For a sweep, which asks about one root after another. The program has patterns alone. */

struct pattern_match {
    const struct pattern *pattern;
    const struct bound *bounds; /* by slot */
    const struct step *step;
};

/* What the pattern's op of that index has matched. The root is the first. */
static inline struct op *matched_op(struct pattern_match match, size_t index)
{
    return match.bounds[match.pattern->ops.items[index]->slot].op;
}

typedef VECTOR(struct pattern_match) pattern_match_vector;

/* A matcher that has walked nothing. It lives in the document's context. */
struct matcher *matcher_create(const struct program *program, struct document *document);

struct fitter *matcher_fitter(struct matcher *matcher);

/* Like walk_next over the document, but passes over the bodies in which nothing can match. */
struct op *matcher_next_op(const struct matcher *matcher, const struct op *op);

/* One match for each pattern that has this root, in their order. They last until the next call. */
const pattern_match_vector *matcher_match_root(struct matcher *matcher, struct op *root);

/* From now on the op is part of no match. */
void matcher_exclude(struct matcher *matcher, const struct op *op);

/* The root at which a pattern came nearest to matching. Zeroed, there is none. */
struct near_miss {
    size_t score;
    size_t number;      /* of the pattern */
    const char *place;  /* in the document that it was last set from */
    struct text reason; /* a clause; no text if the pattern matches there */
    size_t effort;      /* the search gives up once this is large */
};

/* True if the document has a nearer miss, which then replaces `miss`. Its reason lives in the
 * document's context. This takes any program. */
bool find_near_miss(const struct program *program, struct document *document,
                    struct near_miss *miss);

#endif
