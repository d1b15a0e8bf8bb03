/* Decides whose uses may move. */
#ifndef CORE_CLONE_USERS_H
#define CORE_CLONE_USERS_H

#include "core/ir/selection.h"
#include "core/rewrite/rewriter.h"

/* Some ops, with all inside them. */
struct op_forest {
    struct map roots, known;
    bool has_regions;
};

struct users {
    struct user_filter filter;
    struct context *context;
    bool allows_all;
    struct op_forest allowed, excluded;
};

/* `allowed` may be null, for all. */
struct users users_in(struct context *context, const match_vector *allowed);

void users_exclude(struct users *users, const struct op *op);
void users_exclude_none(struct users *users);

/* Moves the allowed uses of what was selected in `original` to the same part of `clone`. */
void users_move_to_clone(struct rewriter *rewriter, struct users *users, struct match original,
                         struct op *clone, enum typing typing);

#endif
