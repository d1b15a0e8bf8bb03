#include "core/extract/outline_checks.h"

#include "core/analysis/frame.h"
#include "core/dialect/affine.h"
#include "core/dialect/conventions.h"
#include "core/dialect/effects.h"

void check_may_pass(struct document *document, const struct value *value, struct text type)
{
    const struct op *op = value_defining_op(value);
    if ((op && op_has_trait(document, op, TRAIT_PINNED)) ||
        type_class(document, type) == TYPE_PINNED)
        fail_at(document->context, op_place(document, value_owner(value)),
                "no call can pass the result of '%.*s'; outline it with its users, or neither",
                TEXT_SHOWN(op_name(document, value_owner(value))->text));
}

/* A call gives a valid affine index only directly in a function. */
static void check_affine_users(struct document *document, const struct slice *slice,
                               const struct value *value)
{
    const struct op *op = value_defining_op(value);
    if (op_is_function(document, op_parent(op)))
        return;
    FOR_EACH_USE (use, value)
        if (use_is_affine_index(document, use) && !slice_holder(slice, use_owner(use)))
            fail_with_note(document->context, op_place(document, op), use_place(use),
                           "it is used here",
                           "no call can give this affine index; outline it with its users");
}

struct frame_check {
    struct memory_analysis *memory;
    struct document *document;
    struct map allocations; /* by storage: those that will lie in the new function's frame */
};

static _Noreturn void fail_escape(struct document *document, const struct op *allocation)
{
    fail_at(document->context, op_place(document, allocation),
            "this memory would be gone when the new function returns; leave the allocation out, "
            "or select its users too");
}

static void note_allocation(struct frame_check *check, const struct op *op)
{
    for (size_t i = 0; i < op->result_count; i++) {
        const struct storage *storage = value_storage(check->memory, op_result(op, i));
        if (storage && storage->visibility != STORAGE_PRIVATE)
            fail_escape(check->document, op);
        if (storage)
            map_put(check->document->context, &check->allocations, storage, (void *)op);
    }
}

static const struct op *allocation_of(const struct frame_check *check, const struct value *value)
{
    const struct storage *storage =
        value && map_count(&check->allocations) ? value_storage(check->memory, value) : NULL;
    return storage ? map_get(&check->allocations, storage) : NULL;
}

/* A lifetime marker can go along with the allocation that it marks. */
static bool marks_own_allocation(const struct frame_check *check, const struct op *op)
{
    return op->use_count && allocation_of(check, op_uses(op)[op->use_count - 1].value);
}

static void check_ties(struct frame_check *check, const struct op *function, struct op *root)
{
    struct document *document = check->document;
    FOR_EACH_NESTED_OP (op, root) {
        enum frame_tie tie = op_frame_tie(document, function, op);
        if (tie == TIE_ALLOCATION)
            note_allocation(check, op);
        else if (tie == TIE_FUNCTION || (tie == TIE_STACK && !marks_own_allocation(check, op)))
            fail_at(document->context, op_place(document, op),
                    "'%.*s' is tied to the function that it stands in; leave it out",
                    TEXT_SHOWN(op_name(document, op)->text));
    }
}

static void check_stays_inside(const struct frame_check *check, const struct value *crossing)
{
    if (allocation_of(check, crossing))
        fail_escape(check->document, allocation_of(check, crossing));
}

/* An op that nothing describes, and that makes a reference out of none, may be an alloca. */
static void warn_of_unknown_allocations(const struct frame_check *check,
                                        const struct slice_function *made)
{
    struct document *document = check->document;
    struct map returned = {0};
    for (size_t i = 0; i < made->outputs.count; i++) {
        struct output_value output = made->outputs.items[i];
        if (type_class(document, made->output_types.items[i]) != TYPE_VALUE)
            map_add(document->context, &returned,
                    value_storage(check->memory, op_result(output.op, output.number)));
    }
    for (size_t i = 0; map_count(&returned) && i < made->slice.ops.count; i++) {
        FOR_EACH_NESTED_OP (op, made->slice.ops.items[i]) {
            bool is_suspect = op->result_count && !op_name(document, op)->definition &&
                              op_effect_traits(document, op) & EFFECT_ANY;
            for (size_t j = 0; is_suspect && j < op->use_count; j++)
                is_suspect =
                    !op_uses(op)[j].value || !value_storage(check->memory, op_uses(op)[j].value);
            const struct storage *storage =
                is_suspect ? value_storage(check->memory, op_result(op, 0)) : NULL;
            if (storage && map_get(&returned, storage) &&
                document_warns_of(document, TEXT("unknown allocation")))
                warn_at(document->context, op_place(document, op),
                        "nothing describes '%.*s'; if it gives stack memory, that is gone when the "
                        "new function returns; state its effects with --ops FILE",
                        TEXT_SHOWN(op_name(document, op)->text));
        }
    }
    map_release(document->context, &returned);
}

void check_outline(struct memory_analysis *memory, const struct op *function,
                   const struct slice_function *made)
{
    struct document *document = memory->document;
    const struct slice *slice = &made->slice;
    struct frame_check check = {memory, .document = document};
    for (size_t i = 0; i < slice->ops.count; i++)
        check_ties(&check, function, slice->ops.items[i]);
    for (size_t i = 0; i < slice->inputs.count; i++) {
        check_may_pass(document, slice->inputs.items[i], made->input_types.items[i]);
        check_stays_inside(&check, slice->inputs.items[i]);
    }
    for (size_t i = 0; i < made->outputs.count; i++) {
        const struct value *value =
            op_result(made->outputs.items[i].op, made->outputs.items[i].number);
        check_stays_inside(&check, value);
        check_affine_users(document, slice, value);
        check_may_pass(document, value, made->output_types.items[i]);
    }
    warn_of_unknown_allocations(&check, made);
    map_release(document->context, &check.allocations);
}
