/* Clones ops beside their originals, or at an anchor. */
#include "core/clone/commands.h"
#include "core/clone/slice.h"

struct cloner {
    struct specialiser *specialiser;
    struct clone_plan plan;
    struct op *last_placed;
    struct mapping mapping; /* of one round of a group */
};

/* `previous` is the original's latest clone, or null. */
static struct op *clone_one(struct cloner *cloner, struct op *original, struct op *previous,
                            struct mapping *mapping, size_t number)
{
    struct placement placement = cloner->plan.placement;
    struct insertion_point point = placement.anchor ? placement_next(placement, cloner->last_placed)
                                                    : point_after(previous ? previous : original);
    return cloner->last_placed =
               specialiser_clone(cloner->specialiser, original, point, mapping, number);
}

/* Uses within the group stay as they are. */
static void rewire(struct cloner *cloner, const struct match *matches, struct op **clones,
                   size_t count)
{
    struct users *users = cloner->plan.rewired;
    users_exclude_none(users);
    for (size_t i = 0; i < count; i++) {
        users_exclude(users, matches[i].op);
        users_exclude(users, clones[i]);
    }
    for (size_t i = 0; i < count; i++)
        users_move_to_clone(cloner->specialiser->rewriter, users, matches[i], clones[i],
                            specialisation_typing(cloner->specialiser->specialisation));
}

/* `clones` must be null at first. */
static void clone_group(struct cloner *cloner, const struct match *matches, struct op **clones,
                        size_t count)
{
    struct rewriter *rewriter = cloner->specialiser->rewriter;
    bool maps_results =
        cloner->plan.together && !cloner->specialiser->specialisation->options.has_result_types;
    struct mapping *mapping = maps_results ? &cloner->mapping : NULL;
    for (size_t number = 1; number <= cloner->plan.times; number++) {
        for (size_t i = 0; i < count; i++) {
            clones[i] = clone_one(cloner, matches[i].op, clones[i], mapping, number);
            if (mapping)
                rewriter_map_op(rewriter, mapping, matches[i].op, clones[i]);
        }
        if (mapping)
            mapping_release(rewriter->context, mapping);
    }
    if (cloner->plan.rewired && cloner->plan.times)
        rewire(cloner, matches, clones, count);
}

/* The blocks of a region need not stand in the order in which they run. */
static void put_definitions_first(struct document *document, match_vector *matches)
{
    struct slice slice = {.document = document};
    struct map by_op = {0};
    struct match *given = VECTOR_KEEP(document->context, matches);
    for (size_t i = 0; i < matches->count; i++) {
        slice_add(&slice, given[i].op);
        map_put(document->context, &by_op, given[i].op, &given[i]);
    }
    if (slice_order(&slice))
        for (size_t i = 0; i < matches->count; i++)
            matches->items[i] = *(struct match *)map_get(&by_op, slice.ops.items[i]);
    slice_release(&slice);
    map_release(document->context, &by_op);
}

void clone_ops(struct specialiser *specialiser, const match_vector *selection,
               struct clone_plan plan)
{
    struct context *context = specialiser->rewriter->context;
    struct document *document = specialiser->rewriter->document;
    struct cloner cloner = {specialiser, .plan = plan};
    const struct op *anchor = plan.placement.anchor;
    for (size_t i = 0; anchor && i < selection->count; i++)
        if (placement_is_inside(plan.placement, selection->items[i].op) && plan.times > 1 &&
            specialiser->specialisation->options.clones_regions)
            fail_at(context, op_place(document, anchor),
                    "this lies inside the op to clone, so each clone would hold those before it");
    seeds_check(&specialiser->seeds, selection);
    if (plan.together) {
        match_vector outermost = outermost_matches(context, selection);
        if (anchor && region_is_ordered(document, anchor->parent->parent))
            put_definitions_first(document, &outermost);
        clone_group(&cloner, outermost.items,
                    arena_array(context, outermost.count, sizeof(struct op *)), outermost.count);
        return;
    }
    for (size_t i = 0; i < selection->count; i++) {
        struct op *clone = NULL;
        prefetch_selected(selection, i);
        prefetch_ahead(context->arena_next);
        clone_group(&cloner, &selection->items[i], &clone, 1);
    }
}
