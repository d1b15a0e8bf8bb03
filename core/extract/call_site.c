#include "core/extract/call_site.h"

#include "core/analysis/footprint.h"

/* A pass over the block, from the first op of the slice to the last. The call sinks to the last op,
 * and what must follow it is delayed. If it can, it rises above all that is delayed instead. */
struct search {
    const struct slice *slice;
    const struct op_set *taken;
    struct memory_analysis *memory;
    struct context *context;
    struct call_site site;
    struct map delayed;
    struct op *before_delayed; /* the op of the slice before all that are */
    bool must_sink;
    struct footprint of_op, of_slice, of_delayed;
    struct footprint of_passed;                 /* the other ops after `before_delayed` */
    const struct op *other, *other_with_effect; /* of another slice */
};

static _Noreturn void fail_in_the_middle(const struct search *search, const struct op *op,
                                         const struct op *later)
{
    const struct document *document = search->slice->document;
    fail_with_note(search->context, op_place(document, op), op_place(document, later),
                   "this must run after it",
                   "this op would have to run in the middle of the new function; select it too");
}

/* The first of the delayed ops that the present op cannot pass. */
static const struct op *delayed_in_the_way(struct search *search)
{
    struct footprint footprint = {0};
    size_t index = 0;
    for (;; index++) {
        footprint_add_op(search->memory, &footprint, search->site.delayed.items[index]);
        if (!footprints_commute(&search->of_op, &footprint))
            break;
        footprint_clear(&footprint);
    }
    footprint_release(search->context, &footprint);
    return search->site.delayed.items[index];
}

/* For an op of the slice, or one that it has a copy of. */
static void visit_operands(struct search *search, struct op *member)
{
    FOR_EACH_NESTED_OP (op, member) {
        for (const struct use *use = op_uses(op); use < op_uses(op) + op->use_count; use++) {
            const struct op *source = use->value ? value_defining_op(use->value) : NULL;
            if (!source || slice_has_copy_of(search->slice, source))
                continue;
            if (map_get(&search->delayed, source))
                fail_in_the_middle(search, source, member);
            search->must_sink |= source->parent == member->parent &&
                                 source->start > search->before_delayed->start &&
                                 !slice_was_given(search->slice, source);
        }
    }
}

static void visit_member(struct search *search, struct op *member)
{
    if (!search->site.delayed.count) {
        search->before_delayed = member;
        footprint_clear(&search->of_passed);
    }
    visit_operands(search, member);
    if (!footprints_commute(&search->of_delayed, &search->of_op))
        fail_in_the_middle(search, delayed_in_the_way(search), member);
    search->must_sink |= !footprints_commute(&search->of_passed, &search->of_op);
    footprint_add(search->context, &search->of_slice, &search->of_op);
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

static void visit_other(struct search *search, struct op *op)
{
    if (op_set_has(search->taken, op)) {
        search->other = op;
        search->other_with_effect = search->of_op.is_guarded ? op : search->other_with_effect;
    }
    if (footprints_commute(&search->of_slice, &search->of_op) &&
        footprints_commute(&search->of_delayed, &search->of_op) && !waits_for_slice(search, op)) {
        footprint_add(search->context, &search->of_passed, &search->of_op);
        return;
    }
    map_add(search->context, &search->delayed, op);
    VECTOR_PUSH(search->context, &search->site.delayed, op);
    footprint_add(search->context, &search->of_delayed, &search->of_op);
}

/* The ops of another slice move as well, unseen by this search. It is safe for both to sink past
 * what commutes with them, but nothing else with an effect may cross such an op. */
static void check_other_slices(const struct search *search, bool rises)
{
    const op_vector *delayed = &search->site.delayed;
    for (size_t i = 0; !rises && i < delayed->count; i++)
        if (op_set_has(search->taken, delayed->items[i]))
            fail_in_the_middle(search, delayed->items[i], search->site.op);
    if (search->other_with_effect && search->of_slice.is_guarded)
        fail_in_the_middle(search, search->other_with_effect, search->site.op);
    if (search->other && (rises ? search->of_slice : search->of_delayed).is_guarded)
        fail_in_the_middle(search, search->other, search->site.op);
}

static void scan(struct search *search, struct op *first)
{
    for (struct op *op = first; op != search->site.op->next; op = op->next) {
        footprint_clear(&search->of_op);
        footprint_add_op(search->memory, &search->of_op, op);
        if (slice_has_copy_of(search->slice, op))
            visit_operands(search, op);
        if (slice_was_given(search->slice, op))
            visit_member(search, op);
        else if (!slice_replaces(search->slice, op))
            visit_other(search, op);
    }
    bool rises = search->site.delayed.count && !search->must_sink;
    check_other_slices(search, rises);
    if (rises) {
        search->site.op = search->before_delayed;
        search->site.delayed.count = 0;
    }
    map_release(search->context, &search->delayed);
    footprint_release(search->context, &search->of_op);
    footprint_release(search->context, &search->of_slice);
    footprint_release(search->context, &search->of_delayed);
    footprint_release(search->context, &search->of_passed);
}

struct call_site call_site_find(const struct slice *slice, const struct op_set *taken,
                                struct memory_analysis *memory)
{
    struct search search = {slice, taken, memory, slice->document->context,
                            .site.op = VECTOR_LAST(&slice->ops)};
    struct op *first = search.site.op;
    size_t count = 0;
    for (size_t i = 0; i < slice->ops.count; i++) {
        struct op *op = slice->ops.items[i];
        if (!slice_was_given(slice, op))
            continue;
        first = op->start < first->start ? op : first;
        search.site.op = op->start > search.site.op->start ? op : search.site.op;
        count++;
    }
    /* Neighbours pass nothing. */
    const struct op *op = first;
    while (--count && slice_was_given(slice, op->next))
        op = op->next;
    if (count)
        scan(&search, first);
    return search.site;
}
