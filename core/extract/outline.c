/* All functions are planned before any is made, and all are made before any use moves, since one
 * may take the results of another. */
#include "core/extract/outline.h"

#include "core/dialect/conventions.h"
#include "core/dialect/values.h"
#include "core/extract/call_site.h"
#include "core/extract/outline_checks.h"
#include "core/extract/repeats.h"

struct outline {
    struct slice_function made;
    struct op *source;           /* the function */
    const struct outline *model; /* whose function it calls; may be itself */
    struct call_site site;
    value_vector results; /* in place of the outputs */
};

struct outliner {
    struct rewriter *rewriter;
    struct context *context;
    struct document *document;
    struct outlining outlining;
    struct map selected, holders, taken;
    struct map tops, last_functions;
    struct memory_analysis memory;
    VECTOR(struct outline *) outlines;
    op_vector copied;
    size_t function_count;
};

static bool is_selected(const struct op *op, const void *selected)
{
    return map_get(selected, op) != NULL;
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
    struct outline *outline = NULL;
    const struct op *first = NULL;
    for (size_t i = 0; i < group->count; i++) {
        struct op *op = group->items[i].op;
        if (!map_get(&outliner->selected, op) || must_be_copied(outliner->document, op) ||
            op_climb(outliner->context, &outliner->holders, op_parent(op), is_selected,
                     &outliner->selected) ||
            !map_add(outliner->context, &outliner->taken, op))
            continue;
        check_movable(outliner, op, first = first ? first : op);
        if (!outline) {
            outline = ARENA_NEW(outliner->context, struct outline);
            outline->made.slice =
                (struct slice){outliner->document, .copies = outliner->outlining.copies_constants
                                                                 ? is_constant_or_pinned
                                                                 : must_be_copied};
            outline->source = op_parent(op_in_function(outliner->document, &outliner->tops, op));
            VECTOR_PUSH(outliner->context, &outliner->outlines, outline);
        }
        if (!op_is_function(outliner->document, outline->source))
            fail_at(outliner->context, op_place(outliner->document, op),
                    "this op stands in no function, so nothing could call it there");
        slice_add(&outline->made.slice, op);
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

static void plan(struct outliner *outliner, struct outline *outline)
{
    struct slice_function *made = &outline->made;
    made->builder = builder_of_callee(builder_like(outliner->document, outline->source));
    made->keeps_comments = true;
    outline->model = outline;
    slice_order_for_function(&made->slice);
    outline->site = call_site_find(&made->slice, &outliner->taken, &outliner->memory);
    slice_function_type_inputs(made);
    choose_outputs(made);
    check_outline(&outliner->memory, outline->source, made);
}

static void find_models(struct outliner *outliner)
{
    struct classes classes = {.context = outliner->context};
    struct classifier *classifier = classifier_create(&classes, outliner->document);
    struct map models = {0}; /* by symbol table and class */
    for (size_t i = 0; i < outliner->outlines.count; i++) {
        struct outline *outline = outliner->outlines.items[i];
        void **model = map_place(outliner->context, &models, op_parent(outline->source),
                                 class_of_slice_function(&classes, classifier, &outline->made));
        outline->model = *model = *model ? *model : outline;
    }
    map_release(outliner->context, &models);
}

static void make_function(struct outliner *outliner, struct outline *outline)
{
    struct text pattern = outliner->outlining.name;
    struct rewriter *rewriter = outliner->rewriter;
    struct op *previous = map_get(&outliner->last_functions, outline->source);
    struct name_pattern name = {pattern.start ? pattern : TEXT("outlined"),
                                op_symbol(outliner->document, outline->source),
                                ++outliner->function_count, !pattern.start};
    slice_function_create(rewriter, &outline->made, TEXT("private"), name,
                          point_after(previous ? previous : outline->source));
    struct op *function = outline->made.function;
    map_put(outliner->context, &outliner->last_functions, outline->source, function);
    slice_function_fill(rewriter, &outline->made, op_regions(function)->first->arguments,
                        &(struct mapping){0});
}

static struct value *output_at(const struct outline *outline, size_t index)
{
    return op_result(outline->made.outputs.items[index].op,
                     outline->made.outputs.items[index].number);
}

/* The results keep the names of the outputs, so that no use changes. */
static void make_call(struct outliner *outliner, struct outline *outline)
{
    struct rewriter *rewriter = outliner->rewriter;
    const struct slice_function *made = &outline->made;
    struct function_header callee = {op_symbol(outliner->document, outline->model->made.function),
                                     NO_TEXT, TEXT_LIST(made->input_types),
                                     slice_function_results(made)};
    size_t count = made->outputs.count;
    bool is_bundled = callee.results.count < count;
    value_name *names = arena_array(outliner->context, count, sizeof *names);
    for (size_t i = 0; i < count; i++)
        names[i] = output_at(outline, i)->name;
    struct fragment fragment = {build_call(made->builder, callee),
                                made->slice.inputs.items,
                                made->slice.inputs.count,
                                .result_count = callee.results.count,
                                .result_names = is_bundled ? NULL : names,
                                .is_generic = made->builder.is_generic};
    struct op *call = rewriter_create(rewriter, fragment, point_before(outline->site.op));
    for (size_t i = 0; i < count; i++) {
        struct value *result = op_result(call, is_bundled ? 0 : i);
        if (is_bundled) {
            fragment = (struct fragment){
                build_bundle_member(made->builder, callee.results.items[0], i),
                &result,
                1,
                .result_count = 1,
                .result_names = value_is_grouped(output_at(outline, i)) ? NULL : &names[i],
                .is_generic = made->builder.is_generic};
            result =
                op_result(rewriter_create(rewriter, fragment, point_before(outline->site.op)), 0);
        }
        VECTOR_PUSH(outliner->context, &outline->results, result);
    }
    for (size_t i = 0; i < outline->site.delayed.count; i++) {
        rewriter_attach_comments(outline->site.delayed.items[i], OP_WITH_COMMENTS_ABOVE);
        rewriter_move(rewriter, outline->site.delayed.items[i], point_before(outline->site.op));
    }
}

static void remove_originals(struct outliner *outliner, struct outline *outline)
{
    const struct slice *slice = &outline->made.slice;
    for (size_t i = 0; i < slice->ops.count; i++) {
        struct op *op = slice->ops.items[i];
        if (!slice_was_given(slice, op)) {
            VECTOR_PUSH(outliner->context, &outliner->copied, op);
            continue;
        }
        rewriter_attach_comments(op, OP_WITH_COMMENTS_ABOVE);
        rewriter_erase(outliner->rewriter, op);
    }
    for (size_t i = 0; i < outline->results.count; i++)
        rewriter_replace_uses(outliner->rewriter, output_at(outline, i), outline->results.items[i],
                              TYPES_AGREE, NULL);
    VECTOR_RELEASE(outliner->context, &outline->results);
    VECTOR_RELEASE(outliner->context, &outline->site.delayed);
    slice_function_release(&outline->made);
}

static int compare_backward(const void *a, const void *b)
{
    return compare_op_starts(b, a);
}

/* An op that was copied goes if it has lost all its users. */
static void remove_unused_copied(struct outliner *outliner)
{
    VECTOR_SORT(&outliner->copied, compare_backward);
    for (size_t i = 0; i < outliner->copied.count; i++) {
        struct op *op = outliner->copied.items[i];
        bool stays = op->flags & OP_ERASED || (i && op == outliner->copied.items[i - 1]);
        for (size_t number = 0; !stays && number < op->result_count; number++)
            stays = value_use_count(outliner->document, op_result(op, number)) != 0;
        if (!stays)
            rewriter_erase(outliner->rewriter, op);
    }
}

void outline_ops(struct rewriter *rewriter, const match_vector *groups, size_t group_count,
                 struct outlining outlining)
{
    struct outliner outliner = {rewriter, rewriter->context, rewriter->document, outlining,
                                .memory.document = rewriter->document};
    for (const match_vector *group = groups; group < groups + group_count; group++)
        for (size_t i = 0; i < group->count; i++)
            if (!op_is_terminator(rewriter->document, group->items[i].op))
                map_add(rewriter->context, &outliner.selected, group->items[i].op);
    for (size_t i = 0; i < group_count; i++)
        take_group(&outliner, &groups[i]);
    if (!outliner.outlines.count && must_be_copied(rewriter->document, groups->items[0].op))
        fail_to_pass(rewriter->document, groups->items[0].op);
    if (!outliner.outlines.count)
        fail_at(rewriter->context, op_place(rewriter->document, groups->items[0].op),
                "a terminator cannot be outlined; select what it uses with :defs");
    for (size_t i = 0; i < outliner.outlines.count; i++)
        plan(&outliner, outliner.outlines.items[i]);
    if (outlining.shares_functions)
        find_models(&outliner);
    for (size_t i = 0; i < outliner.outlines.count; i++) {
        if (outliner.outlines.items[i]->model == outliner.outlines.items[i])
            make_function(&outliner, outliner.outlines.items[i]);
        make_call(&outliner, outliner.outlines.items[i]);
    }
    for (size_t i = 0; i < outliner.outlines.count; i++)
        remove_originals(&outliner, outliner.outlines.items[i]);
    remove_unused_copied(&outliner);
}
