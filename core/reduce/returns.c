#include "core/reduce/returns.h"

#include "core/dialect/builders.h"

op_vector find_returns(struct edit *edit, const struct op *function)
{
    op_vector returns = {0};
    FOR_EACH_BLOCK (block, op_regions(function)) {
        struct op *last = block_last_live(block);
        if (last && op_is_return(edit->document, last))
            VECTOR_PUSH(edit->context, &returns, last);
    }
    return returns;
}

void drop_passed_values(struct edit *edit, struct op *op, size_t first, const bool *is_dropped)
{
    for (size_t i = first; i < op->use_count; i++)
        if (is_dropped[i - first])
            rewriter_erase_operand(edit->rewriter, &op_uses(op)[i]);
}

struct text_list types_of(struct edit *edit, const value_vector *values)
{
    struct text *types = arena_array(edit->context, values->count, sizeof *types);
    for (size_t i = 0; i < values->count; i++)
        if (!(types[i] = value_type(edit->document, values->items[i])).start)
            refuse(edit);
    return (struct text_list){types, values->count};
}

void create_return(struct edit *edit, struct op *op, const value_vector *values)
{
    struct builder builder = builder_like(edit->document, op_parent(op));
    builder.is_generic = op->flags & OP_GENERIC;
    struct new_op new_op = {build_return(builder, types_of(edit, values)), values->items,
                            values->count, .is_generic = builder.is_generic};
    rewriter_create(edit->rewriter, new_op, point_before(op));
}

void change_return(struct edit *edit, struct op *op, const struct map *lost,
                   const value_vector *gained)
{
    struct op *function = op_parent(op);
    value_vector values = {0};
    uint32_t *origins = arena_array(edit->context, op->use_count + gained->count, sizeof *origins);
    for (uint32_t i = 0; i < op->use_count; i++) {
        struct value *value = op_uses(op)[i].value;
        origins[values.count] = i;
        if (value && !map_get_size(lost, value))
            VECTOR_PUSH(edit->context, &values, value);
    }
    size_t old_count = values.count;
    bool has_one_result = op_has_trait(edit->document, function, TRAIT_ONE_RESULT);
    for (size_t i = 0; i < gained->count && !(has_one_result && old_count); i++) {
        struct value *value = gained->items[i];
        if (has_one_result && values.count && value_origin(value) < value_origin(values.items[0]))
            continue;
        values.count = has_one_result ? 0 : values.count;
        origins[values.count] = NO_INDEX;
        VECTOR_PUSH(edit->context, &values, value);
    }
    if (old_count == op->use_count && values.count == old_count)
        return;
    create_return(edit, op, &values);
    rewriter_erase(edit->rewriter, op);
    rewriter_set_function_results(edit->rewriter, function, types_of(edit, &values), origins);
}
