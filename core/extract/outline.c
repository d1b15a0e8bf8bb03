/* All functions are planned before any is made, and all are made before any use moves, since one
 * may take the results of another. */
#include "core/extract/outline.h"

#include "core/dialect/conventions.h"
#include "core/dialect/values.h"
#include "core/extract/call_site.h"
#include "core/extract/outline_checks.h"
#include "core/extract/repeats.h"

/* What is kept of a group's plan. There may be one for each op of the document, so it is small, and
 * its lists lie in the arena. */
struct outline {
    struct op *source;           /* the function */
    const struct outline *model; /* whose function it calls; may be itself */
    struct op *function;
    struct op *site; /* see call_site.h */
    struct op **ops, **delayed;
    struct value **inputs, **results; /* the second in place of the outputs */
    struct output_value *outputs;
    struct text *types; /* of the inputs, and then of the outputs */
    uint32_t op_count, delayed_count, input_count, output_count;
};

struct outliner {
    struct rewriter *rewriter;
    struct context *context;
    struct document *document;
    struct outlining outlining;
    struct op_set selected, taken;
    struct map holders;
    struct map tops, last_functions;
    struct map calls; /* the models, by the text of the function and the name of the parent */
    struct memory_analysis memory;
    VECTOR(struct outline) outlines;
    op_vector given, copied; /* the first of all groups, in their order */
    size_t function_count;

    struct slice_function planned; /* of the group in hand */
    struct shells shells;
    struct classes classes;
    struct classifier *classifier; /* null unless functions are shared */
    struct map models;             /* by symbol table and class */
};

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
        struct op *source = op_parent(op_in_function(outliner->document, &outliner->tops, op));
        if (op == first && !op_is_function(outliner->document, source))
            fail_at(outliner->context, op_place(outliner->document, op),
                    "this op stands in no function, so nothing could call it there");
        if (op == first)
            VECTOR_PUSH(outliner->context, &outliner->outlines, (struct outline){.source = source});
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
                      const struct outline *previous, struct slice_function *made)
{
    outline->ops = VECTOR_KEEP(context, &made->slice.ops);
    outline->op_count = (uint32_t)made->slice.ops.count;
    outline->inputs = VECTOR_KEEP(context, &made->slice.inputs);
    outline->input_count = (uint32_t)made->slice.inputs.count;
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

/* Enough of it to make the function and the call. It borrows its lists. */
static struct slice_function kept_plan(struct outliner *outliner, const struct outline *outline)
{
    return (struct slice_function){
        {outliner->document, .ops = {outline->ops, .count = outline->op_count},
         .inputs = {outline->inputs, .count = outline->input_count}},
        builder_of_callee(builder_like(outliner->document, outline->source)),
        {outline->outputs, .count = outline->output_count},
        {outline->types, .count = outline->input_count},
        {outline->types + outline->input_count, .count = outline->output_count},
        .keeps_comments = true,
        .shells = &outliner->shells,
    };
}

static const struct outline *find_model(struct outliner *outliner, struct outline *outline)
{
    if (!outliner->classifier)
        return outline;
    uint32_t class =
        class_of_slice_function(&outliner->classes, outliner->classifier, &outliner->planned);
    void **model =
        map_place(outliner->context, &outliner->models, op_parent(outline->source), class);
    return *model = *model ? *model : outline;
}

/* `given` has the group's ops. */
static void plan(struct outliner *outliner, struct outline *outline, struct op *const *given)
{
    struct slice_function *made = &outliner->planned;
    made->builder = builder_of_callee(builder_like(outliner->document, outline->source));
    for (size_t i = 0; i < outline->op_count; i++)
        slice_add(&made->slice, given[i]);
    slice_order_for_function(&made->slice);
    struct call_site site = call_site_find(&made->slice, &outliner->taken, &outliner->memory);
    outline->site = site.op;
    outline->delayed = VECTOR_KEEP(outliner->context, &site.delayed);
    outline->delayed_count = (uint32_t)site.delayed.count;
    VECTOR_RELEASE(outliner->context, &site.delayed);
    slice_function_type_inputs(made);
    choose_outputs(made);
    check_outline(&outliner->memory, outline->source, made);
    outline->model = find_model(outliner, outline);
    for (size_t i = 0; i < made->slice.ops.count; i++)
        if (!slice_was_given(&made->slice, made->slice.ops.items[i]))
            VECTOR_PUSH(outliner->context, &outliner->copied, made->slice.ops.items[i]);
    keep_plan(outliner->context, outline, outline == outliner->outlines.items ? NULL : outline - 1,
              made);
}

static void make_function(struct outliner *outliner, struct outline *outline,
                          struct slice_function *made)
{
    struct text pattern = outliner->outlining.name;
    struct rewriter *rewriter = outliner->rewriter;
    struct op *previous = map_get(&outliner->last_functions, outline->source);
    struct name_pattern name = {pattern.start ? pattern : TEXT("outlined"),
                                op_symbol(outliner->document, outline->source),
                                ++outliner->function_count, !pattern.start};
    slice_function_create(rewriter, made, TEXT("private"), name,
                          point_after(previous ? previous : outline->source));
    outline->function = made->function;
    map_put(outliner->context, &outliner->last_functions, outline->source, made->function);
    slice_function_fill(rewriter, made, op_regions(made->function)->first->arguments);
}

static struct value *output_at(const struct outline *outline, size_t index)
{
    return op_result(outline->outputs[index].op, outline->outputs[index].number);
}

/* Whether the call is to have the results and the operands of the one op that it replaces. */
static bool mirrors_site(const struct outline *outline, struct builder builder)
{
    const struct op *site = outline->site;
    if (builder.is_generic || op_parent(site)->flags & OP_GENERIC ||
        outline->output_count != site->result_count ||
        builder_needs_bundle(builder, outline->output_count))
        return false;
    for (size_t i = 0; i < outline->op_count; i++)
        if (outline->ops[i] != site && outline->ops[i]->use_count + op_has_regions(outline->ops[i]))
            return false;
    for (size_t i = 0; i < outline->output_count; i++)
        if (outline->outputs[i].op != site)
            return false;
    return !outline->delayed_count;
}

/* Calls with one signature differ in their names alone, wherever the default dialect is the same.
 */
static void make_call_like_others(struct outliner *outliner, struct outline *outline)
{
    const struct op *function = outline->model->function;
    void **place = map_place(outliner->context, &outliner->calls, function->start,
                             op_parent(outline->site)->name);
    const struct op *model = *place;
    struct fragment fragment = {NO_TEXT,
                                outline->inputs,
                                outline->input_count,
                                .result_count = outline->output_count,
                                .model = &model,
                                .callee = op_symbol(outliner->document, function)};
    if (!model) {
        struct slice_function made = kept_plan(outliner, outline);
        struct buffer text = build_call(
            made.builder, (struct function_header){TEXT("f"), NO_TEXT, TEXT_LIST(made.input_types),
                                                   TEXT_LIST(made.output_types)});
        fragment.text = buffer_finish(&text);
    }
    struct op *call = rewriter_create(outliner->rewriter, &fragment, point_before(outline->site));
    *place = (void *)model;
    outline->results =
        arena_array(outliner->context, outline->output_count, sizeof *outline->results);
    for (size_t i = 0; i < outline->output_count; i++)
        outline->results[i] = op_result(call, i);
}

/* The results keep the names of the outputs, so that no use changes. */
static void make_call(struct outliner *outliner, struct outline *outline,
                      const struct slice_function *made)
{
    struct rewriter *rewriter = outliner->rewriter;
    struct function_header callee = {op_symbol(outliner->document, outline->model->function),
                                     NO_TEXT, TEXT_LIST(made->input_types),
                                     slice_function_results(made)};
    size_t count = made->outputs.count;
    bool is_bundled = callee.results.count < count;
    outline->results = arena_array(outliner->context, count, sizeof *outline->results);
    value_name *names = context_resize(outliner->context, NULL, count + 1, sizeof *names);
    for (size_t i = 0; i < count; i++)
        names[i] = output_at(outline, i)->name;
    struct buffer text = build_call(made->builder, callee);
    struct fragment fragment = {buffer_text(&text),
                                made->slice.inputs.items,
                                made->slice.inputs.count,
                                .result_count = callee.results.count,
                                .result_names = is_bundled ? NULL : names,
                                .is_generic = made->builder.is_generic};
    struct op *call = rewriter_create(rewriter, &fragment, point_before(outline->site));
    buffer_release(&text);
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
                op_result(rewriter_create(rewriter, &fragment, point_before(outline->site)), 0);
        }
        outline->results[i] = result;
    }
    context_release(outliner->context, names);
    for (size_t i = 0; i < outline->delayed_count; i++) {
        rewriter_attach_comments(outline->delayed[i], OP_WITH_COMMENTS_ABOVE);
        rewriter_move(rewriter, outline->delayed[i], point_before(outline->site));
    }
}

static void remove_originals(struct outliner *outliner)
{
    for (size_t i = 0; i < outliner->given.count; i++) {
        struct op *op = LISTED_OP(&outliner->given, i);
        rewriter_attach_comments(op, OP_WITH_COMMENTS_ABOVE);
        rewriter_erase(outliner->rewriter, op);
    }
    for (size_t i = 0; i < outliner->outlines.count; i++) {
        const struct outline *outline = &outliner->outlines.items[i];
        prefetch_users(outline->site);
        prefetch_ahead(outline->results);
        for (size_t j = 0; j < outline->output_count; j++)
            rewriter_replace_uses(outliner->rewriter, output_at(outline, j), outline->results[j],
                                  TYPES_AGREE, NULL);
    }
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

/* The calls that can wait come last, so that they lie together in memory as they do in the text. */
static void make_all(struct outliner *outliner)
{
    struct outline *end = outliner->outlines.items + outliner->outlines.count;
    for (struct outline *outline = outliner->outlines.items; outline < end; outline++) {
        prefetch_users(outline->site);
        struct slice_function made = kept_plan(outliner, outline);
        if (outline->model == outline)
            make_function(outliner, outline, &made);
        if (!mirrors_site(outline, made.builder))
            make_call(outliner, outline, &made);
    }
    for (struct outline *outline = outliner->outlines.items; outline < end; outline++) {
        prefetch_users(outline->site);
        prefetch_step(outline->model->function, outline->model->function->next);
        if (!outline->results)
            make_call_like_others(outliner, outline);
    }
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
    make_all(&outliner);
    remove_originals(&outliner);
    remove_unused_copied(&outliner);
    VECTOR_RELEASE(outliner.context, &outliner.outlines);
    VECTOR_RELEASE(outliner.context, &outliner.given);
}
