/* All functions and calls are made before any use moves, since one may take the results of another.
 */
#include "core/dialect/values.h"
#include "core/extract/outliner.h"

/* Enough of it to make the function and the call. It borrows its lists. */
static struct slice_function kept_plan(struct outliner *outliner, const struct outline *outline)
{
    return (struct slice_function){
        {outliner->document, .ops = {outline->ops, .count = outline->op_count},
         .inputs = {outline->values, .count = outline->input_count}},
        builder_of_callee(
            builder_like(outliner->document, function_around(outliner, outline->site))),
        {outline->outputs, .count = outline->output_count},
        {outline->types, .count = outline->input_count},
        {outline->types + outline->input_count, .count = outline->output_count},
        .keeps_comments = true,
        .shells = &outliner->shells,
    };
}

static struct op *make_function(struct outliner *outliner, struct op *source,
                                struct slice_function *made)
{
    struct text pattern = outliner->outlining.name;
    struct rewriter *rewriter = outliner->rewriter;
    struct op *previous = map_get(&outliner->last_functions, source);
    struct name_pattern name = {pattern.start ? pattern : TEXT("outlined"),
                                op_symbol(outliner->document, source), ++outliner->function_count,
                                !pattern.start};
    slice_function_create(rewriter, made, TEXT("private"), name,
                          point_after(previous ? previous : source));
    map_put(outliner->context, &outliner->last_functions, source, made->function);
    slice_function_fill(rewriter, made, op_regions(made->function)->first->arguments);
    return made->function;
}

static struct value **results_of(const struct outline *outline)
{
    return outline->values + outline->input_count;
}

static struct value *output_at(const struct outline *outline, size_t index)
{
    return op_result(outline->outputs[index].op, outline->outputs[index].number);
}

/* Whether the call is to have the results and the operands of the one op that it replaces. */
static bool mirrors_site(const struct outline *outline, struct builder builder)
{
    const struct op *site = outline->site;
    if (builder.is_generic || !builder_can_call(builder) || op_parent(site)->flags & OP_GENERIC ||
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
    const struct op *function = outline->callee.function;
    void **place = map_place(outliner->context, &outliner->calls, function->start,
                             op_parent(outline->site)->name);
    const struct op *model = *place;
    struct fragment fragment = {NO_TEXT,
                                outline->values,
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
    for (size_t i = 0; i < outline->output_count; i++)
        results_of(outline)[i] = op_result(call, i);
}

/* The results keep the names of the outputs, so that no use changes. */
static void make_call(struct outliner *outliner, struct outline *outline,
                      const struct slice_function *made)
{
    struct rewriter *rewriter = outliner->rewriter;
    struct function_header callee = {op_symbol(outliner->document, outline->callee.function),
                                     NO_TEXT, TEXT_LIST(made->input_types),
                                     slice_function_results(made)};
    size_t count = made->outputs.count;
    bool is_bundled = callee.results.count < count;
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
        results_of(outline)[i] = result;
    }
    context_release(outliner->context, names);
    struct op *const *delayed = outline->ops + outline->op_count;
    for (size_t i = 0; i < outline->delayed_count; i++) {
        rewriter_attach_comments(delayed[i], OP_WITH_COMMENTS_ABOVE);
        rewriter_move(rewriter, delayed[i], point_before(outline->site));
    }
}

/* The calls that can wait come last, so that they lie together in memory as they do in the text. */
static void make_all(struct outliner *outliner)
{
    struct outline *end = outliner->outlines.items + outliner->outlines.count;
    for (struct outline *outline = outliner->outlines.items; outline < end; outline++) {
        prefetch_users(outline->site);
        struct slice_function made = kept_plan(outliner, outline);
        outline->callee.function =
            outline->callee.model == outline
                ? make_function(outliner, function_around(outliner, outline->site), &made)
                : outline->callee.model->callee.function;
        outline->waits = mirrors_site(outline, made.builder);
        if (!outline->waits)
            make_call(outliner, outline, &made);
    }
    for (struct outline *outline = outliner->outlines.items; outline < end; outline++) {
        prefetch_users(outline->site);
        prefetch_step(outline->callee.function, outline->callee.function->next);
        if (outline->waits)
            make_call_like_others(outliner, outline);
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
        prefetch_ahead(outline->site->previous);
        for (size_t j = 0; j < outline->output_count; j++)
            rewriter_replace_uses(outliner->rewriter, output_at(outline, j), results_of(outline)[j],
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

void make_outlines(struct outliner *outliner)
{
    make_all(outliner);
    remove_originals(outliner);
    remove_unused_copied(outliner);
}
