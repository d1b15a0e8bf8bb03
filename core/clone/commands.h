/* The commands that edit a document. Each is a file, made of the rewriter's primitives. It fails on
 * what it cannot do, and leaves the commit to its caller. */
#ifndef CORE_CLONE_COMMANDS_H
#define CORE_CLONE_COMMANDS_H

#include "core/clone/specialisation.h"
#include "core/clone/users.h"

/* Where ops go. Without an anchor that is where their originals are. */
struct placement {
    struct op *anchor;
    bool is_before;
};

struct clone_plan {
    size_t times;
    bool together; /* through one mapping */
    struct placement placement;
    struct users *rewired; /* those that move to the last clone; may be null */
};

/* clone.c */
void clone_ops(struct specialiser *specialiser, const match_vector *selection,
               struct clone_plan plan);

/* per_use.c: one clone for each user */
void clone_per_user(struct specialiser *specialiser, const match_vector *selection,
                    struct users *users, bool together);

/* replace.c: as if each op's clone took over its place, names and uses */
void replace_ops(struct specialiser *specialiser, const match_vector *selection,
                 struct placement placement);

/* redirect.c: moves uses to the value or symbol that `spelling` names. It must come first. */
void redirect_uses(struct rewriter *rewriter, const match_vector *selection, struct users *users,
                   struct text spelling);

/* erase.c: with `drops_uses`, placeholders stand in for the results that are still used */
void erase_ops(struct rewriter *rewriter, const match_vector *selection, bool drops_uses);

/* inline.c */
void inline_calls(struct rewriter *rewriter, const match_vector *selection);

/* strip.c: private symbols, aliases and resources. It goes after any other command. */
void strip_unused(struct rewriter *rewriter);

/* `previous` is the op that was placed there last, or null. */
static inline struct insertion_point placement_next(struct placement placement, struct op *previous)
{
    return placement.is_before ? point_before(placement.anchor)
                               : point_after(previous ? previous : placement.anchor);
}

/* Whether the anchor lies in a region of `op`. */
static inline bool placement_is_inside(struct placement placement, const struct op *op)
{
    return placement.anchor && placement.anchor->start > op->start &&
           placement.anchor->start < op->end;
}

#endif
