#include "core/clone/users.h"

static void forest_add(struct context *context, struct op_forest *forest, const struct op *op)
{
    map_add(context, &forest->roots, op);
    forest->has_regions |= op_has_regions(op);
}

static bool is_root(const struct op *op, const void *roots)
{
    return map_get(roots, op) != NULL;
}

static bool forest_holds(struct context *context, struct op_forest *forest, struct op *op)
{
    return forest->has_regions ? !!op_climb(context, &forest->known, op, is_root, &forest->roots)
                               : is_root(op, &forest->roots);
}

static bool accepts(struct user_filter *filter, struct op *user)
{
    struct users *users = (struct users *)filter;
    return (users->allows_all || forest_holds(users->context, &users->allowed, user)) &&
           !forest_holds(users->context, &users->excluded, user);
}

struct users users_in(struct context *context, const match_vector *allowed)
{
    struct users users = {{accepts}, context, .allows_all = !allowed};
    for (size_t i = 0; allowed && i < allowed->count; i++)
        forest_add(context, &users.allowed, allowed->items[i].op);
    return users;
}

void users_exclude(struct users *users, const struct op *op)
{
    forest_add(users->context, &users->excluded, op);
}

void users_exclude_none(struct users *users)
{
    map_clear(&users->excluded.roots);
    map_clear(&users->excluded.known);
    users->excluded.has_regions = false;
}

void users_move_to_clone(struct rewriter *rewriter, struct users *users, struct match original,
                         struct op *clone, enum typing typing)
{
    for (size_t i = 0; i < original.op->result_count; i++)
        if (match_has_result(original, i))
            rewriter_replace_uses(rewriter, op_result(original.op, i),
                                  i < clone->result_count ? op_result(clone, i) : NULL, typing,
                                  &users->filter);
    if (op_is_symbol(original.op) && !original.results)
        rewriter_replace_symbol_uses(rewriter, original.op, clone, &users->filter);
}
