/* Compiled selectors. Internal to core/select/. */
#ifndef CORE_SELECT_PROGRAM_H
#define CORE_SELECT_PROGRAM_H

#include "core/select/position.h"
#include "core/select/selector.h"

/* What works on a step's matches as a whole, after the walk. */
struct stage {
    enum stage_kind {
        STAGE_FILTER,
        STAGE_NTH,
        STAGE_DEFS,
        STAGE_USERS,
        STAGE_MATCHED, /* adds the other ops of a pattern's match */
        STAGE_PICK,
        STAGE_PARENT,
        STAGE_TOP,
    } kind;
    struct predicate predicate;
    size_t number; /* the rank, or the depth of a slice: SIZE_MAX for no limit */
    bool counts_from_end, follows_memory;
    const struct selector *until;
    const struct position *picked;
};

/* One step of a path. Its matches pass the tree's predicates, the waiting ones, the relation to the
 * step before, and then the stages. */
struct step {
    size_t id;
    predicate_vector predicates, waiting;
    const struct pattern *pattern;  /* if not null, the predicates bind, and so keep their order */
    const struct position *results; /* the one singled out with #N, or null */
    const struct step *previous;
    bool is_child;     /* of a match of the previous step, or of the top level if there is none */
    bool is_by_symbol; /* it is written @name */
    VECTOR(struct stage) stages;
    const struct selector *outlet; /* takes the matches straight from the walk, if not null */
    size_t
        pool; /* the first step without an outlet that has the same predicates, if this has none */
};

/* Whether the predicates are all that it asks. */
static inline bool step_is_plain(const struct step *step)
{
    return !step->previous && !step->is_child && !step->waiting.count && !step->stages.count &&
           !step->results;
}

struct selector {
    size_t id;
    VECTOR(struct step *) paths; /* the last step of each */
};

/* A node asks a question, or else accepts the op for a step. Either way its `next` is tried too, so
 * one walk finds the matches of all steps. */
struct node {
    const struct question *question;
    const struct step *accepts;
    struct node *child;    /* of a test */
    struct interner cases; /* of a switch: a node for each answer; of QUESTION_FITS: see keys.h */
    struct node *next;
    VECTOR(size_t) step_ids; /* of QUESTION_FITS: those below it */

    /* The walk passes over the steps that share a pool, and over all but the first of a group:
     * tests of one position for different lines or texts, which an index serves at once. */
    struct node *next_tried, *next_peer;
};

typedef VECTOR(const struct node *) node_vector;

/* A name in a selector, kept for suggestions. */
struct mentioned_name {
    char sigil; /* '@', '%', or 0 for an op's name */
    struct text text;
};

struct program {
    struct context *context;
    struct registry *registry;
    struct positions positions;
    VECTOR(struct step *) steps; /* each after all that it depends on */
    size_t selector_count, pattern_count;
    size_t slot_count;           /* the most that a pattern has */
    struct interner inner_names; /* of the ops of patterns that are no roots */
    bool has_bare_inner_name;
    VECTOR(struct selector *) requested;
    struct node *tree;
    VECTOR(struct mentioned_name) names;
    bool has_any_name; /* `*`, which is not among those */
};

#endif
