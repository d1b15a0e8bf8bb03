/* One clone for each user. */
#include "core/clone/commands.h"

/* A use of a selected op: of one of its results, or of it as a symbol. */
struct need {
    struct op *user;
    size_t order; /* keeps the sort stable among clones, which share their text */
    struct op *original;
    struct use *use;
    struct symbol_use *symbol_use;
};

struct sharing {
    struct specialiser *specialiser;
    struct rewriter *rewriter;
    struct users *users;
    VECTOR(struct need) needs;
    struct map selected;     /* under --together */
    struct map clone_counts; /* by original */
    struct map last_clones;  /* by symbol */
    op_vector chain;
    struct map in_chain;
    use_change_vector changes;
    bool maps_results;
};

static void collect_needs(struct sharing *sharing, struct match match)
{
    struct rewriter *rewriter = sharing->rewriter;
    struct user_filter *filter = &sharing->users->filter;
    for (size_t i = 0; i < match.op->result_count; i++)
        if (match_has_result(match, i))
            FOR_EACH_USE (use, op_result(match.op, i))
                if (filter->accepts(filter, use_owner(use)))
                    VECTOR_PUSH(
                        rewriter->context, &sharing->needs,
                        (struct need){use_owner(use), sharing->needs.count, match.op, use, NULL});
    if (op_is_symbol(match.op) && !match.results)
        FOR_EACH_SYMBOL_USE (use, rewriter->document, match.op)
            if (filter->accepts(filter, use->user))
                VECTOR_PUSH(rewriter->context, &sharing->needs,
                            (struct need){use->user, sharing->needs.count, match.op, NULL, use});
}

static int compare_needs(const void *a, const void *b)
{
    const struct need *first = a;
    const struct need *second = b;
    if (first->user->start != second->user->start)
        return ORDER_OF(first->user->start, second->user->start);
    return ORDER_OF(second->order, first->order); /* use lists have the newest first */
}

/* Gives each need the order of its user's first, so that sorting brings a user's needs together. */
static void sort_needs(struct sharing *sharing)
{
    struct context *context = sharing->rewriter->context;
    struct map orders = {0};
    for (size_t i = 0; i < sharing->needs.count; i++) {
        struct need *need = &sharing->needs.items[i];
        if (!map_get_size(&orders, need->user))
            map_put_size(context, &orders, need->user, i + 1);
        need->order = map_get_size(&orders, need->user);
    }
    map_release(context, &orders);
    VECTOR_SORT(&sharing->needs, compare_needs);
}

static void add_to_chain(struct sharing *sharing, struct op *op)
{
    struct context *context = sharing->rewriter->context;
    if (op && map_get(&sharing->selected, op) && map_add(context, &sharing->in_chain, op))
        VECTOR_PUSH(context, &sharing->chain, op);
}

/* Adds the selected ops that those in the chain depend on. */
static void grow_chain(struct sharing *sharing)
{
    struct document *document = sharing->rewriter->document;
    for (size_t i = 0; i < sharing->chain.count; i++) {
        struct op *root = sharing->chain.items[i];
        FOR_EACH_NESTED_OP (op, root) {
            for (size_t j = 0; j < op->use_count; j++)
                if (op_uses(op)[j].value)
                    add_to_chain(sharing, value_defining_op(op_uses(op)[j].value));
            if (symbol_uses_are_built(document))
                for (struct symbol_use *use = symbol_first_use_in(document, op); use;
                     use = use->next_of_user)
                    add_to_chain(sharing, use->symbol);
        }
    }
    VECTOR_SORT(&sharing->chain, compare_op_starts);
}

/* Some ops allow only certain others in their regions, so a clone goes before them. */
static struct insertion_point point_for(const struct document *document, const struct op *original,
                                        struct op *user)
{
    for (struct op *parent;
         parent = op_parent(user), op_has_trait(document, parent, TRAIT_CLOSED) &&
                                       !op_has_trait(document, parent, TRAIT_ISOLATED) &&
                                       !op_contains(parent, original);)
        user = parent;
    return point_before(user);
}

static void clone_chain(struct sharing *sharing, struct op *user)
{
    struct rewriter *rewriter = sharing->rewriter;
    struct mapping mapping = {0};
    for (size_t i = 0; i < sharing->chain.count; i++) {
        struct op *original = sharing->chain.items[i];
        struct op *last = map_get(&sharing->last_clones, original);
        struct insertion_point point = op_is_symbol(original)
                                           ? point_after(last ? last : original)
                                           : point_for(rewriter->document, original, user);
        size_t number = map_get_size(&sharing->clone_counts, original) + 1;
        map_put_size(rewriter->context, &sharing->clone_counts, original, number);
        struct op *clone = specialiser_clone(sharing->specialiser, original, point,
                                             sharing->maps_results ? &mapping : NULL, number);
        if (sharing->maps_results)
            rewriter_map_op(rewriter, &mapping, original, clone);
        map_put(rewriter->context, &sharing->last_clones, original, clone);
    }
    mapping_release(rewriter->context, &mapping);
}

static void plan_need(struct sharing *sharing, const struct need *need)
{
    struct op *clone = map_get(&sharing->last_clones, need->original);
    size_t number = need->use ? need->use->value->number : SIZE_MAX;
    VECTOR_PUSH(sharing->rewriter->context, &sharing->changes,
                (struct use_change){need->use,
                                    number < clone->result_count ? op_result(clone, number) : NULL,
                                    need->symbol_use, clone});
}

static void serve_users(struct sharing *sharing, const struct match *matches, size_t count)
{
    struct rewriter *rewriter = sharing->rewriter;
    struct context *context = rewriter->context;
    sharing->needs.count = sharing->changes.count = 0;
    map_clear(&sharing->selected);
    users_exclude_none(sharing->users);
    for (size_t i = 0; i < count; i++) {
        map_add(context, &sharing->selected, matches[i].op);
        users_exclude(sharing->users, matches[i].op);
    }
    for (size_t i = 0; i < count; i++)
        collect_needs(sharing, matches[i]);
    sort_needs(sharing);
    for (size_t first = 0, stop = 0; first < sharing->needs.count; first = stop) {
        const struct need *needs = sharing->needs.items;
        sharing->chain.count = 0;
        map_clear(&sharing->in_chain);
        for (; stop < sharing->needs.count && needs[stop].user == needs[first].user; stop++)
            add_to_chain(sharing, needs[stop].original);
        if (count > 1)
            grow_chain(sharing);
        clone_chain(sharing, needs[first].user);
        for (size_t i = first; i < stop; i++)
            plan_need(sharing, &needs[i]);
    }
    rewriter_set_uses(rewriter, &sharing->changes,
                      specialisation_typing(sharing->specialiser->specialisation));
}

void clone_per_user(struct specialiser *specialiser, const match_vector *selection,
                    struct users *users, bool together)
{
    struct sharing sharing = {
        specialiser, specialiser->rewriter, users,
        .maps_results = together && !specialiser->specialisation->options.has_result_types};
    if (together) {
        match_vector outermost = outermost_matches(specialiser->rewriter->context, selection);
        serve_users(&sharing, outermost.items, outermost.count);
    }
    for (size_t i = 0; !together && i < selection->count; i++)
        serve_users(&sharing, &selection->items[i], 1);
}
