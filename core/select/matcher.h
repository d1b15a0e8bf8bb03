/* The state of running a program over one document. Internal to core/select/. */
#ifndef CORE_SELECT_MATCHER_H
#define CORE_SELECT_MATCHER_H

#include "core/dialect/conventions.h"
#include "core/dialect/values.h"
#include "core/ir/operation.h"
#include "core/select/patterns.h"
#include "core/select/program.h"

/* The matches of a step or selector, with indexes that are made on demand. */
struct match_set {
    match_vector matches;
    bool is_settled;
    struct map members;   /* by op: its match */
    struct map ancestors; /* the ops that have a member below them */
    match_vector outermost;
};

/* Where a switch leads for one op name. */
struct name_case {
    const struct node *node, *chain;
};

/* Whether an op of some name may match. */
enum chance {
    CHANCE_UNKNOWN,
    CHANCE_NONE,
    CHANCE_SOME,
};

struct matcher {
    struct context *context;
    struct document *document;
    const struct program *program;
    struct match_set *selectors;
    struct match_set *pools;  /* by step: what the walk finds for it and for those like it */
    match_vector *seeds;      /* by step: its matches before the slices */
    struct match_set **steps; /* once they are settled */

    struct map prepared; /* by question: its text in the form that is compared, or its op */
    struct map use_counts, used_by; /* answers that take a pass over a use list */
    op_vector ops;                  /* in text order, listed on demand */
    struct map groups;              /* by a group's first node: its index */
    struct map tops;                /* for :top */
    struct map pasted;              /* by question: where its position counts */
    struct map location_verdicts;   /* by alias and question */
    VECTOR(struct location_frame) location_frames;
    bool has_met_file; /* that of a pasted position, in some location */
    struct buffer scratch, expansion;
    node_vector chains;
    const struct node *name_switch;  /* on the root, at the top of the tree; may be null */
    const struct node **name_chains; /* its case for each of the op names of the document */
    struct name_case *last_cases;    /* of the other switches on a name, by op name */
    bool asks_only_names;
    enum chance *chances; /* by op name */
    bool *may_be_inner;   /* likewise */

    struct fitter fitter;
    struct map excluded;          /* the ops that no pattern may take */
    pattern_match_vector found;   /* at the present root */
    VECTOR(struct bound) bounds;  /* of those */
    const struct op **last_roots; /* by step */
    struct map matched_ops;       /* by root and step */

    op_vector hidden_ops; /* those that hid what a filter asked */
    struct map is_hidden;
};

/* What a position leads to from one op. All is null if it leads nowhere. */
struct located {
    struct op *op;
    struct value *value;               /* an operand, or the one result that is meant */
    size_t first_result, result_count; /* of `op`, unnamed ones too */
    bool exists;
};

/* ask.c */
struct located locate(struct matcher *matcher, const struct position *position, struct op *root);
bool predicate_holds(struct matcher *matcher, struct predicate predicate, struct op *root);

/* The answers of a switch, one for each call; no text after the last. Start `*cursor` at 0. */
struct text next_answer(struct matcher *matcher, const struct question *question, struct op *root,
                        size_t *cursor);

/* For a question of a group: if it holds for an op, the two have a key in common. The keys come one
 * for each call, as answers do, and each lasts until the next question is asked. */
struct text next_wanted_key(struct matcher *matcher, const struct question *question,
                            size_t *cursor);
struct text next_key(struct matcher *matcher, const struct question *question, struct op *root,
                     size_t *cursor);

/* ask_text.c: attributes and types */
bool pattern_matches(struct matcher *matcher, struct text pattern, struct text text);
void note_hidden(struct matcher *matcher, const struct op *op);
struct text next_wanted_text_key(struct matcher *matcher, const struct question *question,
                                 size_t *cursor);
struct text next_text_key(struct matcher *matcher, const struct question *question,
                          struct located found, size_t *cursor);
bool attribute_holds(struct matcher *matcher, const struct question *question, const struct op *op);
bool type_holds(struct matcher *matcher, const struct question *question, struct located results);

/* ask_location.c: for a pattern, or for a pasted position */
bool location_holds(struct matcher *matcher, const struct question *question, const struct op *op);

/* places.c: the op that LINE or LINE:COLUMN means in the input; null for none */
const struct op *op_at_place(struct matcher *matcher, const struct question *question);
bool is_at_place(struct matcher *matcher, const struct question *question, const struct op *op);

/* walk.c: fills the pools, and the selectors that are outlets */
void walk_document(struct matcher *matcher);

/* nesting.c */
void find_related(struct matcher *matcher, const struct step *step, const match_vector *candidates,
                  match_vector *related);
void move_outward(struct matcher *matcher, const struct stage *stage, match_vector *matches);

/* match_sets.c */
const struct result_choice *choose_result(struct context *context, size_t number,
                                          const struct result_choice *others);
void append_matches(struct context *context, match_vector *to, const match_vector *from);
const struct match *set_member(struct matcher *matcher, struct match_set *set, const struct op *op);
const struct match *selector_member(struct matcher *matcher, const struct selector *selector,
                                    const struct op *op);
bool selector_has_member_below(struct matcher *matcher, const struct selector *selector,
                               const struct op *op);

/* Into text order, with each op once. It may replace the items, so the vector must own them. */
void sort_matches(struct context *context, match_vector *matches);

/* slice.c */
void grow_slice(struct matcher *matcher, const struct stage *stage, match_vector *matches);

#endif
