#include "core/inline/allocations.h"

#include "core/analysis/control_flow.h"
#include "core/dialect/conventions.h"
#include "core/dialect/effects.h"

static bool has_traits(struct document *document, const struct op *op, unsigned traits)
{
    return op_effect_traits(document, op, traits) == traits;
}

struct allocation_site allocation_site_of(struct document *document, struct map *loops,
                                          const struct op *call)
{
    struct allocation_site site = {.call = call};
    const struct op *op = call;
    for (;; op = op_parent(op)) {
        site.is_in_loop |= block_loop_end(document->context, loops, op->parent) != NULL;
        if (!has_traits(document, op_parent(op), EFFECT_SEQUENTIAL))
            break;
        site.is_in_loop |= !has_traits(document, op_parent(op), EFFECT_ONCE);
    }
    const struct block *entry = op->parent->parent->first;
    site.first = entry != call->parent ? entry->first : NULL;
    return site;
}

/* A constant of the caller's stays where it is written. */
static bool has_fixed_size(struct document *document, const struct op *allocation)
{
    for (size_t i = 0; i < allocation->use_count; i++) {
        const struct value *size = op_uses(allocation)[i].value;
        const struct op *source = size ? value_defining_op(size) : NULL;
        if (!source || !(size->flags & VALUE_NEW) || !op_is_constant(document, source))
            return false;
    }
    return true;
}

static void hoist(struct rewriter *rewriter, struct allocation_site site, struct op *allocation)
{
    for (size_t i = 0; i < allocation->use_count; i++) {
        struct op *constant = value_defining_op(op_uses(allocation)[i].value);
        if (constant->parent != site.first->parent) /* or else it has come for another alloca */
            rewriter_move(rewriter, constant, point_before(site.first));
    }
    rewriter_move(rewriter, allocation, point_before(site.first));
}

void hoist_allocations(struct rewriter *rewriter, struct allocation_site site, struct op *clone,
                       bool runs_once)
{
    struct document *document = rewriter->document;
    op_vector allocations = {0};
    for (struct op *op = site.first ? clone : NULL; op;) {
        /* An unknown op that is tied to the stack may be an alloca of any size. */
        if (has_traits(document, op, EFFECT_ALLOCATES | EFFECT_FRAME) ||
            (!op_name(document, op)->definition && op->result_count &&
             has_traits(document, op, EFFECT_FRAME)))
            VECTOR_PUSH(rewriter->context, &allocations, op);
        bool is_entered = has_traits(document, op, EFFECT_SEQUENTIAL | EFFECT_ONCE) &&
                          !(op_regions(op) && op_regions(op)->first && op_regions(op)->first->next);
        op = is_entered ? walk_next(op, clone) : walk_past(op, clone);
    }
    for (size_t i = 0; i < allocations.count; i++) {
        if (runs_once && has_traits(document, allocations.items[i], EFFECT_ALLOCATES) &&
            has_fixed_size(document, allocations.items[i]))
            hoist(rewriter, site, allocations.items[i]);
        else if (site.is_in_loop)
            fail_with_note(
                rewriter->context, op_place(document, site.call),
                op_place(document, allocations.items[i]), "it is allocated here",
                "once inlined into this loop, stack memory that cannot be hoisted would pile up");
    }
    VECTOR_RELEASE(rewriter->context, &allocations);
}
