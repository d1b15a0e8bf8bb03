/* Clones ops beside their originals, or at an anchor. */
#include "core/clone/commands.h"
#include "core/clone/slice.h"

struct cloner {
    struct varier *varier;
    struct cloning cloning;
    struct op *last_placed;
};

/* `previous` is the original's latest clone, or null. */
static struct op *clone_one(struct cloner *cloner, struct op *original, struct op *previous,
                            size_t number)
{
    struct placement placement = cloner->cloning.placement;
    struct insertion_point point = placement.anchor ? placement_next(placement, cloner->last_placed)
                                                    : point_after(previous ? previous : original);
    return cloner->last_placed = varier_clone(cloner->varier, original, point, number);
}

/* Uses within the group stay as they are. */
static void rewire(struct cloner *cloner, const struct match *matches, struct op **clones,
                   size_t count)
{
    struct users *users = cloner->cloning.rewired;
    users_exclude_none(users);
    for (size_t i = 0; i < count; i++) {
        users_exclude(users, matches[i].op);
        users_exclude(users, clones[i]);
    }
    for (size_t i = 0; i < count; i++)
        users_move_to_clone(cloner->varier->rewriter, users, matches[i], clones[i],
                            variation_typing(cloner->varier->variation));
}

/* `clones` must be null at first. */
static void clone_group(struct cloner *cloner, const struct match *matches, struct op **clones,
                        size_t count)
{
    struct rewriter *rewriter = cloner->varier->rewriter;
    bool maps_results =
        cloner->cloning.together && !cloner->varier->variation->options.has_result_types;
    for (size_t number = 1; number <= cloner->cloning.times; number++) {
        for (size_t i = 0; i < count; i++) {
            clones[i] = clone_one(cloner, matches[i].op, clones[i], number);
            if (maps_results)
                rewriter_map_op(rewriter, matches[i].op, clones[i]);
        }
        rewriter_link(rewriter);
    }
    if (cloner->cloning.rewired && cloner->cloning.times)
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

void clone_ops(struct varier *varier, const match_vector *selection, struct cloning cloning)
{
    struct context *context = varier->rewriter->context;
    struct document *document = varier->rewriter->document;
    struct cloner cloner = {varier, cloning, NULL};
    const struct op *anchor = cloning.placement.anchor;
    for (size_t i = 0; anchor && i < selection->count; i++)
        if (placement_is_inside(cloning.placement, selection->items[i].op) && cloning.times > 1 &&
            varier->variation->options.clones_regions)
            fail_at(context, op_place(document, anchor),
                    "this lies inside the op to clone, so each clone would hold those before it");
    remapping_check(&varier->mapping, selection);
    if (cloning.together) {
        match_vector outermost = outermost_matches(context, selection);
        if (anchor && region_is_ordered(document, anchor->parent->parent))
            put_definitions_first(document, &outermost);
        clone_group(&cloner, outermost.items,
                    arena_array(context, outermost.count, sizeof(struct op *)), outermost.count);
        return;
    }
    for (size_t i = 0; i < selection->count; i++) {
        struct op *clone = NULL;
        prefetch_ahead(selection->items[i].op);
        prefetch_ahead(context->arena_next);
        clone_group(&cloner, &selection->items[i], &clone, 1);
    }
}
