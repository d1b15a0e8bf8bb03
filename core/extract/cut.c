#include "core/extract/cut.h"

#include "core/dialect/conventions.h"
#include "core/dialect/values.h"

static bool is_table(const struct document *document, const struct op *op)
{
    return op_has_trait(document, op, TRAIT_SYMBOL_TABLE);
}

/* The new function goes beside the one that its ops come from, so that it sees the same symbols. */
static struct op *find_place(const struct document *document, const struct cut *cut)
{
    struct op *place = is_table(document, cut->source) ? cut->ops.items[0] : cut->source;
    while (op_name(document, op_parent(place))->definition ? !is_table(document, op_parent(place))
                                                           : !op_is_symbol(place))
        place = op_parent(place);
    return place;
}

static int compare_place_with_op(const void *place, const void *op)
{
    const struct op *other = *(struct op *const *)op;
    return (const char *)place < other->start ? -1 : (const char *)place >= other->end;
}

bool cut_holds(const struct cut *cut, const struct op *op)
{
    return bsearch(op->start, cut->ops.items, cut->ops.count, sizeof(struct op *),
                   compare_place_with_op);
}

static bool feeds_cut(const struct cut *cut, const struct op *op)
{
    for (size_t i = 0; i < op->result_count; i++)
        FOR_EACH_USE (use, op_result(op, i))
            if (cut_holds(cut, use_owner(use)))
                return true;
    return false;
}

/* What an op gives that cannot leave its parent becomes an argument, if it is not wanted for its
 * own sake. */
static void fill_slice(struct document *document, struct cut *cut)
{
    cut->made.slice = (struct slice){document, .copies_constants = true};
    for (size_t i = 0; i < cut->ops.count; i++) {
        struct op *op = cut->ops.items[i];
        bool needs_parent = op_has_trait(document, op, TRAIT_NEEDS_PARENT);
        if (needs_parent && feeds_cut(cut, op))
            continue;
        if (needs_parent && document_warns_of(document, op_name(document, op)->text))
            warn_at(document->context, op_place(document, op),
                    "'%.*s' is valid only inside the op around it; extract that one with :parent",
                    TEXT_SHOWN(op_name(document, op)->text));
        slice_add(&cut->made.slice, op);
    }
    slice_order_for_function(&cut->made.slice);
}

static void warn_of_pinned_inputs(struct document *document, const value_vector *inputs)
{
    for (size_t i = 0; i < inputs->count; i++) {
        const struct op *op = value_defining_op(inputs->items[i]);
        if (op && op_has_trait(document, op, TRAIT_PINNED) &&
            document_warns_of(document, op_name(document, op)->text))
            warn_at(document->context, op_place(document, op),
                    "an argument cannot stand in for '%.*s'; extract it too, as with :defs(1)",
                    TEXT_SHOWN(op_name(document, op)->text));
    }
}

static void return_live_results(struct slice_function *made)
{
    const struct slice *slice = &made->slice;
    for (size_t i = 0; i < slice->ops.count; i++) {
        struct op *op = slice->ops.items[i];
        size_t count = slice_was_given(slice, op) ? op_result_count(slice->document, op) : 0;
        for (size_t number = 0; number < count; number++)
            if (number >= op->result_count || !use_first_live(op_result(op, number)->first_use) ||
                slice_is_used_outside(slice, op_result(op, number)))
                slice_function_add_output(made, op, number);
    }
}

/* The first of the matches that starts at `place` or later. */
static size_t first_match_from(const match_vector *matches, const char *place)
{
    size_t low = 0;
    for (size_t high = matches->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (matches->items[middle].op->start < place)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Ops that are not in the cut may be meant for another. */
static void return_chosen_results(struct document *document, struct cut *cut,
                                  const match_vector *returned)
{
    for (size_t i = 0; i < cut->ops.count; i++) {
        struct op *op = cut->ops.items[i];
        size_t index = first_match_from(returned, op->start);
        bool is_returned = index < returned->count && returned->items[index].op == op;
        for (size_t number = 0; is_returned && slice_was_given(&cut->made.slice, op) &&
                                number < op_result_count(document, op);
             number++)
            if (match_has_result(returned->items[index], number))
                slice_function_add_output(&cut->made, op, number);
        index += is_returned;
        if (!is_returned && index < returned->count && returned->items[index].op->start < op->end)
            fail_with_note(document->context, op_place(document, returned->items[index].op),
                           op_place(document, op), "they do not leave this op",
                           "cannot return the results of this op");
    }
    if (!cut->made.outputs.count)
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

void cut_plan(struct cut *cut, struct closure *closure, const struct extraction *extraction)
{
    struct document *document = closure->document;
    struct op *place = cut->place = find_place(document, cut);
    bool needs_own_dialect =
        op_has_trait(document, op_parent(place), TRAIT_CLOSED) && op_is_function(document, place);
    cut->made.builder = builder_like(document, extraction->keeps_signature ? cut->source
                                               : needs_own_dialect         ? place
                                                                           : NULL);
    fill_slice(document, cut);
    warn_of_pinned_inputs(document, &cut->made.slice.inputs);
    cut_check_memory(document, cut);
    if (extraction->keeps_signature)
        keep_signature(closure, cut);
    slice_function_type_inputs(&cut->made);
    if (extraction->returned)
        return_chosen_results(document, cut, extraction->returned);
    else
        return_live_results(&cut->made);
    for (size_t i = 0; i < cut->made.slice.ops.count; i++)
        closure_keep_symbols_of(closure, cut->made.slice.ops.items[i]);
    keep_symbols_in_types(closure, &cut->made.input_types, cut->ops.items[0]);
    keep_symbols_in_types(closure, &cut->made.output_types, cut->ops.items[0]);
    closure_keep(closure, op_parent(place), KEEP_SHELL);
}

void cut_create(struct rewriter *rewriter, struct cut *cut, const struct extraction *extraction,
                struct insertion_point point)
{
    if (!extraction->keeps_signature) {
        slice_function_create(rewriter, &cut->made, extraction->visibility, cut->name, point);
        return;
    }
    cut->made.function = rewriter_clone(
        rewriter, cut->source, point,
        (struct cloning){CLONE_ALL, .symbol = cut->name, .depth = CLONE_ENTRY_BLOCK});
    if (extraction->visibility.start)
        rewriter_set_visibility(rewriter, cut->made.function, extraction->visibility);
}

void cut_fill(struct rewriter *rewriter, struct cut *cut, const struct extraction *extraction)
{
    struct op *function = cut->made.function;
    struct argument *arguments = op_regions(function)->first->arguments;
    struct mapping mapping = {0};
    if (extraction->keeps_signature) {
        const struct block *entry = op_regions(cut->source)->first;
        for (size_t i = 0; i < entry->argument_count; i++)
            rewriter_map_value(rewriter, &mapping, &entry->arguments[i].value, &arguments[i].value,
                               TYPES_AGREE);
        arguments = rewriter_add_arguments(rewriter, function, TEXT_LIST(cut->made.input_types));
        rewriter_change_signature(
            rewriter, function,
            (struct signature_change){true, .results = slice_function_results(&cut->made)});
    }
    slice_function_fill(rewriter, &cut->made, arguments, &mapping);
}
