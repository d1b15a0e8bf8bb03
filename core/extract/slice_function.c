#include "core/extract/slice_function.h"

#include "core/dialect/values.h"

static void add_type(struct document *document, text_vector *types, struct known_type known,
                     const struct op *owner)
{
    struct text type = type_for_output(document, known, owner,
                                       "tell the type of a value that crosses the selection");
    VECTOR_PUSH(document->context, types, type);
}

void slice_function_type_inputs(struct slice_function *function)
{
    struct document *document = function->slice.document;
    for (size_t i = 0; i < function->slice.inputs.count; i++) {
        const struct value *value = function->slice.inputs.items[i];
        add_type(document, &function->input_types, value_known_type(document, value),
                 value_owner(value));
    }
}

void slice_function_add_output(struct slice_function *function, struct op *op, size_t number)
{
    struct document *document = function->slice.document;
    add_type(document, &function->output_types, result_known_type(document, op, number), op);
    VECTOR_PUSH(document->context, &function->outputs, (struct output_value){op, number});
}

struct text_list slice_function_results(const struct slice_function *function)
{
    struct text_list types = TEXT_LIST(function->output_types);
    if (!builder_needs_bundle(function->builder, types.count))
        return types;
    struct text bundle = build_bundle_type(function->builder, types);
    return (struct text_list){
        arena_copy(function->slice.document->context, &bundle, 1, sizeof bundle), 1};
}

void slice_function_create(struct rewriter *rewriter, struct slice_function *function,
                           struct text visibility, struct name_pattern name,
                           struct insertion_point point)
{
    struct function_header header = {TEXT("f"), visibility, TEXT_LIST(function->input_types),
                                     slice_function_results(function)};
    struct fragment fragment = {build_function(function->builder, header), .symbol = name,
                                .is_shell = true, .is_generic = function->builder.is_generic};
    function->function = rewriter_create(rewriter, fragment, point);
}

/* Results that the text leaves unnamed get values, so that they can be returned. */
static struct op *clone_with_results(struct rewriter *rewriter, const struct op *op,
                                     struct block *body, struct mapping *mapping)
{
    struct clone_options options = CLONE_ALL;
    size_t count = op_result_count(rewriter->document, op);
    if (count > op->result_count) {
        struct text *types = arena_array(rewriter->context, count, sizeof *types);
        for (size_t i = 0; i < count; i++)
            types[i] = result_known_type(rewriter->document, op, i).text;
        options.has_result_types = true;
        options.result_types = (struct text_list){types, count};
    }
    return rewriter_clone(rewriter, op, point_at_end(body),
                          (struct cloning){options, .mapping = mapping});
}

static struct value *add_bundle(struct rewriter *rewriter, struct builder builder, struct text type,
                                const value_vector *members, struct block *body)
{
    struct fragment fragment = {build_empty_bundle(builder, type), .result_count = 1,
                                .is_generic = builder.is_generic};
    struct value *bundle = op_result(rewriter_create(rewriter, fragment, point_at_end(body)), 0);
    for (size_t i = 0; i < members->count; i++) {
        struct value *operands[] = {members->items[i], bundle};
        fragment.text = build_bundle_insertion(builder, type, i);
        fragment.operands = operands;
        fragment.operand_count = COUNT_OF(operands);
        bundle = op_result(rewriter_create(rewriter, fragment, point_at_end(body)), 0);
    }
    return bundle;
}

static void add_return(struct rewriter *rewriter, const struct slice_function *function,
                       const struct map *clones, struct block *body)
{
    value_vector values = {0};
    for (size_t i = 0; i < function->outputs.count; i++) {
        struct output_value output = function->outputs.items[i];
        struct op *clone = map_get(clones, output.op);
        VECTOR_PUSH(rewriter->context, &values, op_result(clone, output.number));
    }
    struct text_list types = slice_function_results(function);
    if (types.count < values.count)
        values.items[0] = add_bundle(rewriter, function->builder, types.items[0], &values, body);
    struct fragment fragment = {build_return(function->builder, types), values.items, types.count,
                                .is_generic = function->builder.is_generic};
    rewriter_create(rewriter, fragment, point_at_end(body));
    VECTOR_RELEASE(rewriter->context, &values);
}

void slice_function_fill(struct rewriter *rewriter, struct slice_function *function,
                         struct argument *arguments, struct mapping *mapping)
{
    const struct slice *slice = &function->slice;
    struct block *body = op_regions(function->function)->first;
    for (size_t i = 0; i < slice->inputs.count; i++) {
        struct value *argument = &arguments[i].value;
        rewriter_name_like(rewriter, argument, slice->inputs.items[i]);
        rewriter_map_value(rewriter, mapping, slice->inputs.items[i], argument, TYPES_AGREE);
    }
    struct map clones = {0};
    for (size_t i = 0; i < slice->ops.count; i++) {
        struct op *op = slice->ops.items[i];
        struct op *clone = clone_with_results(rewriter, op, body, mapping);
        rewriter_map_op(rewriter, mapping, op, clone);
        if (function->keeps_comments)
            rewriter_attach_comments(clone, OP_WITH_COMMENT | OP_WITH_COMMENTS_ABOVE);
        map_put(rewriter->context, &clones, op, clone);
    }
    mapping_release(rewriter->context, mapping);
    add_return(rewriter, function, &clones, body);
    map_release(rewriter->context, &clones);
}

void slice_function_release(struct slice_function *function)
{
    struct context *context = function->slice.document->context;
    slice_release(&function->slice);
    VECTOR_RELEASE(context, &function->outputs);
    VECTOR_RELEASE(context, &function->input_types);
    VECTOR_RELEASE(context, &function->output_types);
}
