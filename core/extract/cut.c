#include "core/extract/cut.h"

#include "core/dialect/conventions.h"
#include "core/dialect/effects.h"
#include "core/dialect/values.h"
#include "core/extract/results.h"

/* The new function goes beside the one that its ops come from, so that it sees the same symbols. */
static struct op *find_place(const struct document *document, const struct cut *cut)
{
    struct op *place = op_is_symbol_table(document, cut->source) ? cut->ops.items[0] : cut->source;
    while (op_name(document, op_parent(place))->definition
               ? !op_is_symbol_table(document, op_parent(place))
               : !op_is_symbol(place))
        place = op_parent(place);
    return place;
}

struct block *block_to_cut(struct document *document, const struct op *function)
{
    if (op_regions(function)->first->next)
        fail_at(document->context, op_place(document, function),
                "a function of several blocks cannot be cut; select the ops to keep");
    return op_regions(function)->first;
}

static bool comes_along(struct document *document, const struct op *op)
{
    return op_is_constant(document, op) || (op_has_trait(document, op, TRAIT_PINNED) &&
                                            op_effect_traits(document, op, EFFECT_PURE));
}

static void check_inputs(struct document *document, const value_vector *inputs)
{
    for (size_t i = 0; i < inputs->count; i++) {
        const struct op *op = value_defining_op(inputs->items[i]);
        if (op && op_has_trait(document, op, TRAIT_PINNED))
            fail_at(document->context, op_place(document, op),
                    "an argument cannot stand in for '%.*s'; extract it too, as with :defs(1)",
                    TEXT_SHOWN(op_name(document, op)->text));
    }
}

static void fill_slice(struct document *document, struct cut *cut)
{
    cut->made.slice = (struct slice){document, .copies = comes_along};
    VECTOR_RESERVE(document->context, &cut->made.slice.ops, cut->ops.count);
    for (size_t i = 0; i < cut->ops.count; i++)
        slice_add(&cut->made.slice, cut->ops.items[i]);
    slice_order_for_function(&cut->made.slice);
}

static void return_live_results(struct slice_function *made)
{
    const struct slice *slice = &made->slice;
    for (size_t i = 0; i < slice->ops.count; i++) {
        struct op *op = slice->ops.items[i];
        prefetch_users(op);
        size_t count = slice_has_copy_of(slice, op) ? 0 : op_result_count(slice->document, op);
        for (size_t number = 0; number < count; number++)
            if (number >= op->result_count || !use_first_live(op_result(op, number)->first_use) ||
                slice_is_used_outside(slice, op_result(op, number)))
                slice_function_add_output(made, op, number);
    }
}

/* The return of a function of one block; null if it has none, or several blocks. */
static const struct op *only_return(struct document *document, const struct op *function)
{
    const struct block *entry = op_regions(function)->first;
    return !entry->next && entry->last && op_is_return(document, entry->last) ? entry->last : NULL;
}

static void return_as_before(struct document *document, struct cut *cut)
{
    const struct op *exit = only_return(document, cut->source);
    if (!exit)
        fail_at(document->context, op_place(document, cut->source),
                "--return cannot reach through this function, which ends in no return");
    for (size_t i = 0; i < exit->use_count; i++)
        slice_function_add_value(&cut->made, op_uses(exit)[i].value);
    cut->made.passed_count = exit->use_count;
}

/* Ops that are not in the cut may be meant for another. What a callee gives comes before the
 * results of its call. */
static void return_chosen_results(struct document *document, struct cut *cut)
{
    const match_vector *returned = cut->extraction->returned;
    for (size_t i = 0; i < cut->ops.count; i++) {
        struct op *op = cut->ops.items[i];
        const struct slice_function *callee = map_get(&cut->made.callees, op);
        for (size_t number = callee ? callee->passed_count : 0;
             callee && number < callee->outputs.count; number++)
            slice_function_add_output(&cut->made, op, number);
        const struct match *match = match_of(returned, op);
        for (size_t number = 0; match && number < op_result_count(document, op); number++)
            if (match_has_result(*match, number))
                slice_function_add_output(&cut->made, op, number);
        if (!match && last_match_in(returned, op))
            fail_with_note(
                document->context,
                op_place(document, returned->items[count_matches_before(returned, op->start)].op),
                op_place(document, op), "they do not leave this op",
                "cannot return the results of this op");
    }
    if (cut->made.outputs.count == cut->made.passed_count)
        fail_at(document->context, op_place(document, cut->ops.items[0]),
                "--return names no result of this op, nor of those extracted with it");
}

/* The function's own arguments need not be added. */
static void keep_signature(struct closure *closure, struct cut *cut)
{
    struct document *document = closure->document;
    value_vector *inputs = &cut->made.slice.inputs;
    if (!op_is_function(document, cut->source))
        fail_at(document->context, op_place(document, cut->ops.items[0]),
                "this op stands in no function whose signature could be kept");
    size_t count = 0;
    for (size_t i = 0; i < inputs->count; i++)
        if (!value_as_argument(inputs->items[i]) ||
            value_block(inputs->items[i]) != op_regions(cut->source)->first)
            inputs->items[count++] = inputs->items[i];
    inputs->count = count;
    closure_keep_own_symbols(closure, cut->source);
}

static void keep_symbols_in_types(struct closure *closure, const text_vector *types,
                                  const struct op *user)
{
    for (size_t i = 0; i < types->count; i++)
        closure_keep_symbols_in(closure, types->items[i], user);
}

void cut_plan(struct cut *cut, struct closure *closure)
{
    const struct extraction *extraction = cut->extraction;
    struct document *document = closure->document;
    struct op *place = cut->place = find_place(document, cut);
    bool needs_own_dialect =
        op_has_trait(document, op_parent(place), TRAIT_CLOSED) && op_is_function(document, place);
    cut->made.builder = builder_like(document, extraction->keeps_signature ? cut->source
                                               : needs_own_dialect         ? place
                                                                           : NULL);
    cut->made.shells =
        extraction->shells ? extraction->shells : ARENA_NEW(document->context, struct shells);
    fill_slice(document, cut);
    check_inputs(document, &cut->made.slice.inputs);
    cut_check_memory(document, cut);
    if (extraction->keeps_signature)
        keep_signature(closure, cut);
    slice_function_type_inputs(&cut->made);
    if (cut->is_whole)
        return_as_before(document, cut);
    if (extraction->returned)
        return_chosen_results(document, cut);
    else
        return_live_results(&cut->made);
    for (size_t i = 0; i < cut->made.slice.ops.count; i++)
        if (!map_get(&cut->made.callees, cut->made.slice.ops.items[i]))
            closure_keep_symbols_of(closure, LISTED_OP(&cut->made.slice.ops, i));
    keep_symbols_in_types(closure, &cut->made.input_types, cut->ops.items[0]);
    keep_symbols_in_types(closure, &cut->made.output_types, cut->ops.items[0]);
    closure_keep(closure, op_parent(place), KEEP_SHELL);
}

void cut_create(struct rewriter *rewriter, struct cut *cut, struct insertion_point point)
{
    const struct extraction *extraction = cut->extraction;
    if (!extraction->keeps_signature) {
        slice_function_create(rewriter, &cut->made, extraction->visibility, cut->name, point);
        return;
    }
    cut->made.function = rewriter_clone(
        rewriter, cut->source, point,
        &(struct cloning){CLONE_ALL, .symbol = cut->name, .depth = CLONE_ENTRY_BLOCK});
    if (extraction->visibility.start)
        rewriter_set_visibility(rewriter, cut->made.function, extraction->visibility);
}

/* For each output, the number that it had among the function's results, or NO_INDEX. */
static const uint32_t *find_origins(struct document *document, const struct cut *cut)
{
    struct context *context = document->context;
    const struct op *exit = only_return(document, cut->source);
    struct map numbers = {0};
    for (size_t i = exit ? exit->use_count : 0; i--;)
        if (op_uses(exit)[i].value)
            map_put_size(context, &numbers, op_uses(exit)[i].value, i + 1);
    uint32_t *origins = arena_array(context, cut->made.outputs.count, sizeof *origins);
    for (uint32_t i = 0; i < cut->made.outputs.count; i++) {
        struct output_value output = cut->made.outputs.items[i];
        const struct slice_function *callee = map_get(&cut->made.callees, output.op);
        size_t old_count = callee ? callee->passed_count : output.op ? output.op->result_count : 0;
        size_t number = output.number < old_count
                            ? map_get_size(&numbers, op_result(output.op, output.number))
                            : 0;
        origins[i] = i < cut->made.passed_count ? i : (uint32_t)number - 1;
    }
    map_release(context, &numbers);
    return origins;
}

void cut_fill(struct rewriter *rewriter, struct cut *cut)
{
    struct op *function = cut->made.function;
    struct argument *arguments = op_regions(function)->first->arguments;
    if (cut->extraction->keeps_signature) {
        const struct block *entry = op_regions(cut->source)->first;
        for (size_t i = 0; i < entry->argument_count; i++)
            rewriter_map_value(rewriter, &cut->made.shells->mapping, &entry->arguments[i].value,
                               &arguments[i].value, TYPES_AGREE);
        arguments = rewriter_add_arguments(rewriter, function, TEXT_LIST(cut->made.input_types));
        change_results(rewriter, function, slice_function_results(&cut->made),
                       find_origins(rewriter->document, cut), cut->is_whole);
    }
    slice_function_fill(rewriter, &cut->made, arguments);
}
