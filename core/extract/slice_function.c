#include "core/extract/slice_function.h"

#include "core/dialect/values.h"
#include "core/ir/edits.h"

enum {
    LARGEST_KEPT_MAPPING = 1024 /* ops; the commit can use the memory of a larger one */
};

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
    const struct slice_function *callee = map_get(&function->callees, op);
    add_type(document, &function->output_types,
             callee ? (struct known_type){callee->output_types.items[number], NULL}
                    : result_known_type(document, op, number),
             op);
    VECTOR_PUSH(document->context, &function->outputs, (struct output_value){op, number});
}

void slice_function_add_value(struct slice_function *function, const struct value *value)
{
    struct document *document = function->slice.document;
    add_type(document, &function->output_types, value_known_type(document, value),
             value_owner(value));
    VECTOR_PUSH(document->context, &function->outputs,
                (struct output_value){value_defining_op(value), value->number});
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
    function->model = shell_model(function->shells, function->builder, header, point);
    function->function =
        shell_create(rewriter, function->model, function->builder, header, name, point);
}

/* Results that the text leaves unnamed get values, so that they can be returned. */
static struct op *clone_with_results(struct rewriter *rewriter, const struct op *op,
                                     struct block *body, const struct cloning *cloning)
{
    size_t count = op_result_count(rewriter->document, op);
    if (count <= op->result_count)
        return rewriter_clone(rewriter, op, point_at_end(body), cloning);
    struct text *types = arena_array(rewriter->context, count, sizeof *types);
    for (size_t i = 0; i < count; i++)
        types[i] = result_known_type(rewriter->document, op, i).text;
    struct cloning typed = *cloning;
    typed.options.has_result_types = true;
    typed.options.result_types = (struct text_list){types, count};
    return rewriter_clone(rewriter, op, point_at_end(body), &typed);
}

/* The old results keep their names, and the new ones form a group. */
static const value_name *name_results(struct document *document, const struct op *call,
                                      const struct slice_function *callee)
{
    value_name *names = arena_array(document->context, callee->outputs.count, sizeof *names);
    value_name fresh = names_fresh(&document->value_names, NO_NAME);
    for (size_t i = 0; i < callee->outputs.count; i++)
        names[i] =
            i < callee->passed_count && i < call->result_count ? op_result(call, i)->name : fresh;
    return names;
}

/* It is built anew, since a call's attributes may count its results. */
static struct op *call_copy(struct rewriter *rewriter, const struct op *call,
                            const struct slice_function *callee, struct block *body,
                            struct mapping *mapping)
{
    struct document *document = rewriter->document;
    const struct record *record = op_record(document, call);
    value_vector operands = {0};
    text_vector types = {0};
    for (size_t i = 0; i < record->operand_count; i++) {
        struct value *operand = op_operand(call, record, i);
        add_type(document, &types, value_known_type(document, operand), call);
        VECTOR_PUSH(rewriter->context, &operands, mapping_lookup(mapping, operand));
    }
    struct function_header header = {op_symbol(document, callee->function), NO_TEXT,
                                     TEXT_LIST(types), TEXT_LIST(callee->output_types)};
    struct buffer text = build_call(callee->builder, header);
    struct text location = op_written_location(document, call);
    buffer_string(&text, location.start ? " " : "");
    buffer_append(&text, location);
    struct fragment fragment = {buffer_text(&text),
                                operands.items,
                                operands.count,
                                .result_count = callee->outputs.count,
                                .result_names = name_results(document, call, callee),
                                .is_generic = callee->builder.is_generic};
    struct op *created = rewriter_create(rewriter, &fragment, point_at_end(body));
    for (size_t i = 0; i < callee->passed_count && i < call->result_count; i++)
        rewriter_map_value(rewriter, mapping, op_result(call, i), op_result(created, i),
                           TYPES_AGREE);
    buffer_release(&text);
    VECTOR_RELEASE(rewriter->context, &operands);
    VECTOR_RELEASE(rewriter->context, &types);
    return created;
}

static struct value *add_bundle(struct rewriter *rewriter, struct builder builder, struct text type,
                                const value_vector *members, struct block *body)
{
    struct fragment fragment = {build_empty_bundle(builder, type), .result_count = 1,
                                .is_generic = builder.is_generic};
    struct value *bundle = op_result(rewriter_create(rewriter, &fragment, point_at_end(body)), 0);
    for (size_t i = 0; i < members->count; i++) {
        struct value *operands[] = {members->items[i], bundle};
        fragment.text = build_bundle_insertion(builder, type, i);
        fragment.operands = operands;
        fragment.operand_count = COUNT_OF(operands);
        bundle = op_result(rewriter_create(rewriter, &fragment, point_at_end(body)), 0);
    }
    return bundle;
}

/* Only the ops that give outputs are among `clones`. */
static void add_return(struct rewriter *rewriter, const struct slice_function *function,
                       struct block *body)
{
    struct shells *shells = function->shells;
    value_vector *values = &shells->values;
    values->count = 0;
    for (size_t i = 0; i < function->outputs.count; i++) {
        struct output_value output = function->outputs.items[i];
        VECTOR_PUSH(rewriter->context, values,
                    output.op ? op_result(map_get(&shells->clones, output.op), output.number)
                              : &body->arguments[output.number].value);
    }
    struct text_list types = slice_function_results(function);
    if (types.count < values->count)
        values->items[0] = add_bundle(rewriter, function->builder, types.items[0], values, body);
    shell_add_return(rewriter, function->model, function->builder, types, values->items, body,
                     &shells->mapping);
}

void slice_function_fill(struct rewriter *rewriter, struct slice_function *function,
                         struct argument *arguments)
{
    const struct slice *slice = &function->slice;
    struct mapping *mapping = &function->shells->mapping;
    const struct cloning cloning = {CLONE_ALL, .mapping = mapping};
    struct map *clones = &function->shells->clones;
    struct block *body = op_regions(function->function)->first;
    map_reserve(rewriter->context, &mapping->entries, slice->inputs.count + slice->ops.count);
    for (size_t i = 0; i < slice->inputs.count; i++) {
        struct value *argument = &arguments[i].value;
        rewriter_name_like(rewriter, argument, slice->inputs.items[i]);
        rewriter_map_value(rewriter, mapping, slice->inputs.items[i], argument, TYPES_AGREE);
    }
    for (size_t i = 0; i < function->outputs.count; i++)
        if (function->outputs.items[i].op)
            map_add(rewriter->context, clones, function->outputs.items[i].op);
    for (size_t i = 0; i < slice->ops.count; i++) {
        struct op *op = LISTED_OP(&slice->ops, i);
        const struct slice_function *callee = map_get(&function->callees, op);
        struct op *clone = callee ? call_copy(rewriter, op, callee, body, mapping)
                                  : clone_with_results(rewriter, op, body, &cloning);
        rewriter_map_op(rewriter, mapping, op, clone);
        if (function->keeps_comments)
            rewriter_attach_comments(clone, OP_WITH_COMMENT | OP_WITH_COMMENTS_ABOVE);
        if (map_get(clones, op))
            map_put(rewriter->context, clones, op, clone);
    }
    add_return(rewriter, function, body);
    mapping_clear(mapping);
    map_clear(clones);
    if (slice->ops.count > LARGEST_KEPT_MAPPING)
        mapping_release(rewriter->context, mapping);
}

void slice_function_release(struct slice_function *function)
{
    struct context *context = function->slice.document->context;
    slice_release(&function->slice);
    map_release(context, &function->callees);
    VECTOR_RELEASE(context, &function->outputs);
    VECTOR_RELEASE(context, &function->input_types);
    VECTOR_RELEASE(context, &function->output_types);
}
