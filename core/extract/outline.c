/* Plans the new functions. All are planned before any is made. */
#include "core/extract/outliner.h"

#include "core/dialect/conventions.h"
#include "core/dialect/values.h"
#include "core/extract/call_site.h"
#include "core/extract/outline_checks.h"

static bool is_selected(const struct op *op, const void *selected)
{
    return op_set_has(selected, op);
}

static void check_movable(struct outliner *outliner, const struct op *op, const struct op *first)
{
    struct document *document = outliner->document;
    if (op_is_symbol(op))
        fail_at(outliner->context, op_place(document, op),
                "a symbol cannot be outlined; select the ops in it");
    if (op_has_trait(document, op, TRAIT_NEEDS_PARENT) ||
        op_has_trait(document, op_parent(op), TRAIT_CLOSED))
        fail_at(outliner->context, op_place(document, op),
                "'%.*s' cannot leave the op around it; outline that one",
                TEXT_SHOWN(op_name(document, op)->text));
    if (op->parent != first->parent)
        fail_with_note(
            outliner->context, op_place(document, op), op_place(document, first),
            "this is in another",
            "the ops to outline must lie in one block; narrow the selection, or add --each");
}

static bool is_constant_or_pinned(struct document *document, const struct op *op)
{
    return op_is_constant(document, op) || must_be_copied(document, op);
}

/* An op inside another selected op goes with that one, and a terminator stays. An op that no call
 * can stand in for is copied for its users. */
static void take_group(struct outliner *outliner, const match_vector *group)
{
    const struct op *first = NULL;
    for (size_t i = 0; i < group->count; i++) {
        struct op *op = group->items[i].op;
        if (!op_set_has(&outliner->selected, op) || must_be_copied(outliner->document, op) ||
            op_climb(outliner->context, &outliner->holders, op_parent(op), is_selected,
                     &outliner->selected) ||
            !op_set_add(outliner->context, &outliner->taken, op))
            continue;
        check_movable(outliner, op, first = first ? first : op);
        if (op == first && !op_is_function(outliner->document, function_around(outliner, op)))
            fail_at(outliner->context, op_place(outliner->document, op),
                    "this op stands in no function, so nothing could call it there");
        if (op == first)
            VECTOR_PUSH(outliner->context, &outliner->outlines, (struct outline){0});
        VECTOR_PUSH(outliner->context, &outliner->given, op);
        VECTOR_LAST(&outliner->outlines).op_count++;
    }
}

static void choose_outputs(struct slice_function *made)
{
    for (size_t i = 0; i < made->slice.ops.count; i++) {
        struct op *op = made->slice.ops.items[i];
        for (size_t number = 0; slice_was_given(&made->slice, op) && number < op->result_count;
             number++)
            if (slice_is_used_outside(&made->slice, op_result(op, number)))
                slice_function_add_output(made, op, number);
    }
}

static bool has_types(const struct outline *outline, const text_vector *types)
{
    if (!outline || outline->input_count + outline->output_count != types->count)
        return false;
    for (size_t i = 0; i < types->count; i++)
        if (!text_equal(outline->types[i], types->items[i]))
            return false;
    return true;
}

/* `previous` may be null. */
static void keep_plan(struct context *context, struct outline *outline,
                      const struct outline *previous, struct slice_function *made,
                      const op_vector *delayed)
{
    outline->op_count = (uint32_t)made->slice.ops.count;
    outline->delayed_count = delayed->count & INT32_MAX;
    for (size_t i = 0; i < delayed->count; i++)
        VECTOR_PUSH(context, &made->slice.ops, delayed->items[i]);
    outline->ops = VECTOR_KEEP(context, &made->slice.ops);
    outline->input_count = (uint32_t)made->slice.inputs.count;
    for (size_t i = 0; i < made->outputs.count; i++)
        VECTOR_PUSH(context, &made->slice.inputs, NULL);
    outline->values = VECTOR_KEEP(context, &made->slice.inputs);
    outline->outputs = VECTOR_KEEP(context, &made->outputs);
    outline->output_count = (uint32_t)made->outputs.count;
    for (size_t i = 0; i < made->output_types.count; i++)
        VECTOR_PUSH(context, &made->input_types, made->output_types.items[i]);
    outline->types = has_types(previous, &made->input_types)
                         ? previous->types
                         : VECTOR_KEEP(context, &made->input_types);
    made->outputs.count = made->input_types.count = made->output_types.count = 0;
    slice_clear(&made->slice);
}

static const struct outline *find_model(struct outliner *outliner, struct outline *outline,
                                        const struct op *source)
{
    if (!outliner->classifier)
        return outline;
    uint32_t class =
        class_of_slice_function(&outliner->classes, outliner->classifier, &outliner->planned);
    void **model = map_place(outliner->context, &outliner->models, op_parent(source), class);
    return *model = *model ? *model : outline;
}

/* `given` has the group's ops. */
static void plan(struct outliner *outliner, struct outline *outline, struct op *const *given)
{
    struct slice_function *made = &outliner->planned;
    const struct op *source = function_around(outliner, *given);
    made->builder = builder_of_callee(builder_like(outliner->document, source));
    for (size_t i = 0; i < outline->op_count; i++)
        slice_add(&made->slice, given[i]);
    slice_order_for_function(&made->slice);
    struct call_site site = call_site_find(&made->slice, &outliner->taken, &outliner->memory);
    outline->site = site.op;
    slice_function_type_inputs(made);
    choose_outputs(made);
    check_outline(&outliner->memory, source, made);
    outline->callee.model = find_model(outliner, outline, source);
    for (size_t i = 0; i < made->slice.ops.count; i++)
        if (!slice_was_given(&made->slice, made->slice.ops.items[i]))
            VECTOR_PUSH(outliner->context, &outliner->copied, made->slice.ops.items[i]);
    keep_plan(outliner->context, outline, outline == outliner->outlines.items ? NULL : outline - 1,
              made, &site.delayed);
    VECTOR_RELEASE(outliner->context, &site.delayed);
}

static void take_groups(struct outliner *outliner, const match_vector *groups, size_t group_count)
{
    struct document *document = outliner->document;
    for (const match_vector *group = groups; group < groups + group_count; group++)
        for (size_t i = 0; i < group->count; i++)
            if (!op_is_terminator(document, group->items[i].op))
                op_set_add(outliner->context, &outliner->selected, group->items[i].op);
    VECTOR_RESERVE(outliner->context, &outliner->outlines, group_count);
    for (size_t i = 0; i < group_count; i++)
        take_group(outliner, &groups[i]);
    if (!outliner->outlines.count && must_be_copied(document, groups->items[0].op))
        fail_to_pass(document, groups->items[0].op);
    if (!outliner->outlines.count)
        fail_at(outliner->context, op_place(document, groups->items[0].op),
                "a terminator cannot be outlined; select what it uses with :defs");
    op_set_release(outliner->context, &outliner->selected);
}

static void plan_all(struct outliner *outliner)
{
    const struct outlining *outlining = &outliner->outlining;
    outliner->planned.slice = (struct slice){
        outliner->document,
        .copies = outlining->copies_constants ? is_constant_or_pinned : must_be_copied};
    if (outlining->shares_functions)
        outliner->classifier = classifier_create(&outliner->classes, outliner->document);
    for (size_t i = 0, first = 0; i < outliner->outlines.count; i++) {
        size_t count = outliner->outlines.items[i].op_count;
        prefetch_users(outliner->given.items[first]);
        plan(outliner, &outliner->outlines.items[i], outliner->given.items + first);
        first += count;
    }
    slice_function_release(&outliner->planned);
    op_set_release(outliner->context, &outliner->taken);
}

void outline_ops(struct rewriter *rewriter, const match_vector *groups, size_t group_count,
                 struct outlining outlining)
{
    struct outliner outliner = {rewriter,
                                rewriter->context,
                                rewriter->document,
                                outlining,
                                .memory.document = rewriter->document,
                                .classes.context = rewriter->context};
    take_groups(&outliner, groups, group_count);
    plan_all(&outliner);
    make_outlines(&outliner);
    VECTOR_RELEASE(outliner.context, &outliner.outlines);
    VECTOR_RELEASE(outliner.context, &outliner.given);
}
