#include "core/extract/call_site.h"

/* A pass over the block, from the first op of the slice to the last. */
struct search {
    const struct slice *slice;
    const struct map *taken;
    struct document *document;
    struct call_site site;
    struct map delayed;
    enum effect slice_effect, delayed_effect;
    const struct op *delayed_with_effect;
    const struct op *last_with[MAY_WRITE + 1];  /* among the ops that stay */
    const struct op *last_needed;               /* likewise, of those that the slice waits for */
    struct op *before_delayed;                  /* the op of the slice before all that are */
    const struct op *other, *other_with_effect; /* of another slice */
};

static _Noreturn void fail_in_the_middle(const struct search *search, const struct op *op,
                                         const struct op *later)
{
    fail_with_note(search->document->context, op_place(search->document, op),
                   op_place(search->document, later), "this must run after it",
                   "this op would have to run in the middle of the new function; select it too");
}

static void note_needed(struct search *search, const struct op *op)
{
    if (op && (!search->last_needed || op->start > search->last_needed->start))
        search->last_needed = op;
}

static void visit_member(struct search *search, struct op *member, enum effect effect)
{
    FOR_EACH_NESTED_OP (op, member) {
        for (const struct use *use = op_uses(op); use < op_uses(op) + op->use_count; use++) {
            const struct op *source = use->value ? value_defining_op(use->value) : NULL;
            if (source && map_get(&search->delayed, source))
                fail_in_the_middle(search, source, member);
            if (source && source->parent == member->parent &&
                !slice_was_given(search->slice, source))
                note_needed(search, source);
        }
    }
    if (!effects_commute(effect, search->delayed_effect))
        fail_in_the_middle(search, search->delayed_with_effect, member);
    note_needed(search, effect >= MAY_READ ? search->last_with[MAY_WRITE] : NULL);
    note_needed(search, effect == MAY_WRITE ? search->last_with[MAY_READ] : NULL);
    search->slice_effect = effect > search->slice_effect ? effect : search->slice_effect;
    if (!search->site.delayed.count)
        search->before_delayed = member;
}

static bool waits_for_slice(const struct search *search, struct op *root)
{
    FOR_EACH_NESTED_OP (op, root) {
        for (const struct use *use = op_uses(op); use < op_uses(op) + op->use_count; use++) {
            const struct op *source = use->value ? value_defining_op(use->value) : NULL;
            if (source &&
                (slice_was_given(search->slice, source) || map_get(&search->delayed, source)))
                return true;
        }
    }
    return false;
}

static void visit_other(struct search *search, struct op *op, enum effect effect)
{
    search->last_with[effect] = op;
    if (effects_commute(effect, search->slice_effect) &&
        effects_commute(effect, search->delayed_effect) && !waits_for_slice(search, op))
        return;
    map_add(search->document->context, &search->delayed, op);
    VECTOR_PUSH(search->document->context, &search->site.delayed, op);
    if (effect > search->delayed_effect) {
        search->delayed_effect = effect;
        search->delayed_with_effect = op;
    }
}

/* The ops of another slice move as well, unseen by this search. It is safe for both to sink past
 * what commutes with them, but nothing else with an effect may cross such an op. */
static void check_other_slices(const struct search *search, bool rises)
{
    const op_vector *delayed = &search->site.delayed;
    for (size_t i = 0; i < delayed->count; i++)
        if (map_get(search->taken, delayed->items[i]))
            fail_in_the_middle(search, delayed->items[i], search->site.op);
    if (search->other_with_effect && search->slice_effect)
        fail_in_the_middle(search, search->other_with_effect, search->site.op);
    if (search->other && (rises ? search->slice_effect : search->delayed_effect))
        fail_in_the_middle(search, search->other, search->site.op);
}

static void visit(struct search *search, struct op *op, enum effect effect)
{
    if (slice_was_given(search->slice, op)) {
        visit_member(search, op, effect);
        return;
    }
    visit_other(search, op, effect);
    if (map_get(search->taken, op)) {
        search->other = op;
        search->other_with_effect = effect ? op : search->other_with_effect;
    }
}

struct call_site call_site_find(const struct slice *slice, const struct map *taken,
                                struct memory_analysis *memory)
{
    struct search search = {slice, taken, slice->document, .site.op = VECTOR_LAST(&slice->ops)};
    struct op *first = search.site.op;
    for (size_t i = 0; i < slice->ops.count; i++) {
        struct op *op = slice->ops.items[i];
        if (!slice_was_given(slice, op))
            continue;
        first = op->start < first->start ? op : first;
        search.site.op = op->start > search.site.op->start ? op : search.site.op;
    }
    for (struct op *op = first; first != search.site.op && op != search.site.op->next;
         op = op->next)
        visit(&search, op, op_effect(memory, op));
    map_release(slice->document->context, &search.delayed);
    bool rises = search.site.delayed.count &&
                 (!search.last_needed || search.last_needed->start < search.before_delayed->start);
    if (rises)
        search.site.delayed.count = 0;
    check_other_slices(&search, rises);
    if (rises)
        search.site.op = search.before_delayed;
    return search.site;
}
