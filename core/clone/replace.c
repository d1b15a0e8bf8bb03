/* A clone that takes over its original's place, names and uses cannot be told from the original
 * with the specialisation applied, so that is what is done. Selected ops inside it then stay valid.
 */
#include "core/clone/commands.h"

/* Before any op is reshaped, since one with new results no longer holds the mapped values. */
static void remap(struct specialiser *specialiser, const match_vector *selection,
                  const struct op *anchor)
{
    struct context *context = specialiser->rewriter->context;
    struct map selected = {0};
    use_change_vector changes = {0};
    for (size_t i = 0; i < selection->count; i++)
        map_add(context, &selected, selection->items[i].op);
    match_vector kept = specialiser->specialisation->options.clones_regions
                            ? *selection
                            : outermost_matches(context, selection);
    for (size_t i = 0; i < kept.count; i++) {
        struct op *op = kept.items[i].op;
        seeds_find_changes(&specialiser->seeds, op, anchor ? anchor : op, &selected, &changes);
    }
    rewriter_set_uses(specialiser->rewriter, &changes, TYPES_MAY_DIFFER);
    VECTOR_RELEASE(context, &changes);
    map_release(context, &selected);
}

void replace_ops(struct specialiser *specialiser, const match_vector *selection,
                 struct placement placement)
{
    struct rewriter *rewriter = specialiser->rewriter;
    for (size_t i = 0; i < selection->count; i++)
        if (placement_is_inside(placement, selection->items[i].op) &&
            !specialiser->specialisation->options.clones_regions)
            fail_at(rewriter->context, op_place(rewriter->document, placement.anchor),
                    "the op would go inside a region that is left out");
    seeds_check(&specialiser->seeds, selection);
    if (specialiser->seeds.entries.count)
        remap(specialiser, selection, placement.anchor);
    struct op *last_placed = NULL;
    for (size_t i = 0; i < selection->count; i++) {
        struct op *op = selection->items[i].op;
        if (i + STEPS_AHEAD < selection->count)
            prefetch_op(selection->items[i + STEPS_AHEAD].op);
        prefetch_ahead(op->start);
        if (op->flags & OP_ERASED)
            continue;
        bool is_anchor = op == placement.anchor;
        bool moves = placement.anchor && !is_anchor;
        if (moves)
            rewriter_move(rewriter, op, placement_next(placement, last_placed));
        op = specialiser_replace(specialiser, op);
        if (is_anchor)
            placement.anchor = op;
        if (moves || !last_placed)
            last_placed = op;
    }
}
