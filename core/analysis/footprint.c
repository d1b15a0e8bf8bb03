#include "core/analysis/footprint.h"

#include "core/dialect/effects.h"

static enum effect graver(enum effect a, enum effect b)
{
    return a > b ? a : b;
}

static enum effect own_effect_on(const struct footprint *footprint, const struct storage *storage)
{
    return (enum effect)map_get_size(&footprint->effects, storage_key(storage));
}

static void add_access(struct context *context, struct footprint *footprint,
                       const struct storage *storage, enum effect effect)
{
    if (storage->visibility != STORAGE_PRIVATE)
        footprint->visible = graver(footprint->visible, effect);
    if (storage->visibility == STORAGE_UNKNOWN) {
        footprint->unknown = graver(footprint->unknown, effect);
        return;
    }
    enum effect before = own_effect_on(footprint, storage);
    if (!before)
        VECTOR_PUSH(context, &footprint->storages, storage);
    map_put_size(context, &footprint->effects, storage_key(storage), graver(before, effect));
}

void footprint_add_op(struct memory_analysis *analysis, struct footprint *footprint,
                      const struct op *op)
{
    struct document *document = analysis->document;
    struct accesses accesses = {0};
    for (const struct op *inner = op; inner && !footprint->is_unbounded;
         inner = walk_next(inner, op)) {
        op_accesses(analysis, inner, &accesses);
        for (size_t i = 0; i < accesses.storages.count; i++)
            add_access(document->context, footprint, accesses.storages.items[i], accesses.effect);
        footprint->is_unbounded = accesses.is_unbounded;
        footprint->is_guarded |=
            accesses.effect || op_effect_traits(document, inner, EFFECT_MAY_TRAP | EFFECT_FRAME);
    }
    VECTOR_RELEASE(document->context, &accesses.storages);
}

void footprint_add(struct context *context, struct footprint *footprint,
                   const struct footprint *small)
{
    footprint->is_guarded |= small->is_guarded;
    footprint->is_unbounded |= small->is_unbounded;
    footprint->unknown = graver(footprint->unknown, small->unknown);
    footprint->visible = graver(footprint->visible, small->visible);
    for (size_t i = 0; i < small->storages.count; i++)
        add_access(context, footprint, small->storages.items[i],
                   own_effect_on(small, small->storages.items[i]));
}

bool footprints_commute(const struct footprint *footprint, const struct footprint *small)
{
    if (!footprint->is_guarded || !small->is_guarded)
        return true;
    if (footprint->is_unbounded || small->is_unbounded ||
        !effects_commute(footprint->unknown, small->visible) ||
        !effects_commute(footprint->visible, small->unknown))
        return false;
    for (size_t i = 0; i < small->storages.count; i++)
        if (!effects_commute(own_effect_on(footprint, small->storages.items[i]),
                             own_effect_on(small, small->storages.items[i])))
            return false;
    return true;
}

void footprint_clear(struct footprint *footprint)
{
    footprint->is_guarded = footprint->is_unbounded = false;
    footprint->unknown = footprint->visible = NO_EFFECT;
    footprint->storages.count = 0;
    map_clear(&footprint->effects);
}

void footprint_release(struct context *context, struct footprint *footprint)
{
    map_release(context, &footprint->effects);
    VECTOR_RELEASE(context, &footprint->storages);
}
