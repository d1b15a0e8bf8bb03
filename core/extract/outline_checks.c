#include "core/extract/outline_checks.h"

#include "core/analysis/frame.h"
#include "core/base/lanes.h"
#include "core/dialect/affine.h"
#include "core/dialect/conventions.h"
#include "core/dialect/effects.h"
#include "core/dialect/values.h"

bool must_be_copied(struct document *document, const struct op *op)
{
    if (op->result_count != 1 || op_has_regions(op))
        return false;
    if (op_has_trait(document, op, TRAIT_PINNED))
        return op_effect_traits(document, op, EFFECT_PURE) || op_is_constant(document, op);
    /* Only a dialect's type can be pinned, and most ops need no decoding to show that. */
    return text_has_any(op_text(op), "!") && op_effect_traits(document, op, EFFECT_PURE) &&
           !value_is_reference(document, op_result(op, 0)) &&
           !type_may_pass(document, value_type(document, op_result(op, 0)), AS_ARGUMENT);
}

void fail_to_pass(struct document *document, const struct op *op)
{
    fail_at(document->context, op_place(document, op),
            "no call can pass the result of '%.*s'; outline it with its users, or neither",
            TEXT_SHOWN(op_name(document, op)->text));
}

static void check_passing(struct document *document, const struct value *value, struct text type,
                          enum passing passing)
{
    const struct op *op = value_defining_op(value);
    if ((op && op_has_trait(document, op, TRAIT_PINNED)) || !type_may_pass(document, type, passing))
        fail_to_pass(document, value_owner(value));
}

static bool stays(const struct op *op, const void *slice)
{
    return !slice_holder(slice, op);
}

static void check_affine_users(struct document *document, const struct slice *slice,
                               const struct value *value)
{
    const struct use *use = affine_use_that_needs_source(document, value, stays, slice);
    if (use)
        fail_with_note(document->context, op_place(document, value_owner(value)), use_place(use),
                       "it is used here",
                       "no call can give this affine index; outline it with its users");
}

static void check_tied_use(struct document *document, const struct slice *slice,
                           const struct use *use)
{
    const struct op *source = use->value ? value_defining_op(use->value) : NULL;
    if (source && use_is_tied_to_source(document, use) &&
        stays(source, slice) != stays(use_owner(use), slice))
        fail_with_note(document->context, op_place(document, source), use_place(use),
                       "it is used here",
                       "no call can stand between this op and its '%.*s'; outline both, or neither",
                       TEXT_SHOWN(op_name(document, use_owner(use))->text));
}

struct frame_check {
    struct memory_analysis *memory;
    struct document *document;
    const struct op *function;
    const struct slice *slice;
    struct map allocations; /* by storage: those that will lie in the new function's frame */
};

static _Noreturn void fail_escape(struct document *document, const struct op *allocation)
{
    fail_at(document->context, op_place(document, allocation),
            "this memory would be gone when the new function returns; leave the allocation out, "
            "or select its users too");
}

/* Whether its memory is gone before `root` has ended, so that nothing may use it afterwards. */
static bool is_scoped(struct document *document, const struct op *root, const struct op *op)
{
    while (op != root && !op_has_own_stack(document, op_parent(op)))
        op = op_parent(op);
    return op != root;
}

static void note_allocation(struct frame_check *check, const struct op *root, const struct op *op)
{
    struct document *document = check->document;
    for (size_t i = 0; i < op->result_count; i++) {
        const struct storage *storage = value_storage(check->memory, op_result(op, i));
        if (storage && storage->visibility == STORAGE_PRIVATE)
            map_put(document->context, &check->allocations, storage, (void *)op);
        else if (storage && !is_scoped(document, root, op))
            fail_at(document->context, op_place(document, op),
                    "other code may reach this memory, which would be gone when the new function "
                    "returns; leave the allocation out");
    }
}

static const struct op *allocation_of(const struct frame_check *check, const struct value *value)
{
    const struct storage *storage =
        value && map_count(&check->allocations) ? value_storage(check->memory, value) : NULL;
    return storage ? map_get(&check->allocations, storage) : NULL;
}

static bool leaves_with_stack(const struct frame_check *check, const struct op *op)
{
    return op && !stays(op, check->slice) &&
           op_frame_tie(check->document, check->function, op) == TIE_STACK;
}

/* A lifetime marker can go along with the allocation that it marks, and the op that saves the stack
 * with those that restore it. */
static bool leaves_with_partners(const struct frame_check *check, const struct op *op)
{
    if (op->result_count == 1 && !op->use_count) {
        FOR_EACH_USE (use, op_result(op, 0))
            if (!leaves_with_stack(check, use_owner(use)))
                return false;
        return true;
    }
    const struct value *last =
        op->use_count && !op->result_count ? op_uses(op)[op->use_count - 1].value : NULL;
    return last &&
           (allocation_of(check, last) || leaves_with_stack(check, value_defining_op(last)));
}

static void check_ties(struct frame_check *check, struct op *root)
{
    struct document *document = check->document;
    FOR_EACH_NESTED_OP (op, root) {
        enum frame_tie tie = op_frame_tie(document, check->function, op);
        if (tie == TIE_ALLOCATION)
            note_allocation(check, root, op);
        else if (tie == TIE_FUNCTION || (tie == TIE_STACK && !leaves_with_partners(check, op)))
            fail_at(document->context, op_place(document, op),
                    "'%.*s' is tied to the function that it stands in; leave it out",
                    TEXT_SHOWN(op_name(document, op)->text));
        if (op->use_count)
            check_tied_use(document, check->slice, op_uses(op));
    }
}

static void check_stays_inside(const struct frame_check *check, const struct value *crossing)
{
    if (allocation_of(check, crossing))
        fail_escape(check->document, allocation_of(check, crossing));
}

/* An op that nothing describes, and that makes a reference out of none, may be an alloca. */
static void check_unknown_result(const struct frame_check *check, const struct map *crossing,
                                 const struct value *result)
{
    struct document *document = check->document;
    const struct op *op = value_owner(result);
    enum stack_risk risk = result_stack_risk(document, result);
    if (risk == STACK_NONE || !map_get(crossing, value_storage(check->memory, result)))
        return;
    if (risk == STACK_LIKELY)
        fail_at(document->context, op_place(document, op),
                "nothing describes '%.*s', so it may give stack memory, which would be gone when "
                "the new function returns; leave it out, or state its effects with --ops FILE",
                TEXT_SHOWN(op_name(document, op)->text));
    if (document_warns_of(document, TEXT("unknown allocation")))
        warn_at(document->context, op_place(document, op),
                "nothing describes '%.*s'; if it gives stack memory, that is gone when the "
                "new function returns; state its effects with --ops FILE",
                TEXT_SHOWN(op_name(document, op)->text));
}

static void check_unknown_allocations(const struct frame_check *check,
                                      const struct slice_function *made)
{
    struct document *document = check->document;
    struct map crossing = {0}; /* the storages that the caller can reach */
    for (size_t i = 0; i < made->slice.inputs.count; i++) {
        const struct value *input = made->slice.inputs.items[i];
        if (value_is_reference(document, input) &&
            type_may_hold_references(document, made->input_types.items[i]))
            map_add(document->context, &crossing, value_storage(check->memory, input));
    }
    for (size_t i = 0; i < made->outputs.count; i++) {
        struct output_value output = made->outputs.items[i];
        if (type_class(document, made->output_types.items[i]) != TYPE_VALUE)
            map_add(document->context, &crossing,
                    value_storage(check->memory, op_result(output.op, output.number)));
    }
    for (size_t i = 0; map_count(&crossing) && i < made->slice.ops.count; i++)
        FOR_EACH_NESTED_OP (op, made->slice.ops.items[i])
            for (size_t j = 0; j < op->result_count; j++)
                check_unknown_result(check, &crossing, op_result(op, j));
    map_release(document->context, &crossing);
}

void check_outline(struct memory_analysis *memory, const struct op *function,
                   const struct slice_function *made)
{
    struct document *document = memory->document;
    const struct slice *slice = &made->slice;
    struct frame_check check = {memory, document, function, .slice = slice};
    for (size_t i = 0; i < slice->ops.count; i++)
        check_ties(&check, slice->ops.items[i]);
    for (size_t i = 0; i < slice->inputs.count; i++) {
        check_passing(document, slice->inputs.items[i], made->input_types.items[i], AS_ARGUMENT);
        check_stays_inside(&check, slice->inputs.items[i]);
    }
    for (size_t i = 0; i < made->outputs.count; i++) {
        const struct value *value =
            op_result(made->outputs.items[i].op, made->outputs.items[i].number);
        check_stays_inside(&check, value);
        check_affine_users(document, slice, value);
        FOR_EACH_USE (use, value)
            check_tied_use(document, slice, use);
        check_passing(document, value, made->output_types.items[i], AS_RESULT);
    }
    check_unknown_allocations(&check, made);
    map_release(document->context, &check.allocations);
}
