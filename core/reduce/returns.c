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

struct text_list types_of(struct edit *edit, const value_vector *values)
{
    struct text *types = arena_array(edit->context, values->count, sizeof *types);
    for (size_t i = 0; i < values->count; i++)
        if (!values->items[i] || !(types[i] = value_type(edit->document, values->items[i])).start)
            refuse(edit);
    return (struct text_list){types, values->count};
}

void create_return(struct edit *edit, struct op *op, const value_vector *values)
{
    struct builder builder = builder_like(edit->document, op_parent(op));
    builder.is_generic = op->flags & OP_GENERIC;
    struct fragment fragment = {build_return(builder, types_of(edit, values)), values->items,
                                values->count, .is_generic = builder.is_generic};
    rewriter_create(edit->rewriter, &fragment, point_before(op));
}

/* Text that no definition describes cannot be cut, but the usual `name %a, %b : A, B` can be
 * written anew. */
static void recreate(struct edit *edit, struct op *op, const value_vector *values)
{
    if (op_is_return(edit->document, op) && op_is_function(edit->document, op_parent(op))) {
        create_return(edit, op, values);
    } else {
        struct text text =
            build_terminator(builder_like(edit->document, NULL), op_name(edit->document, op)->text,
                             types_of(edit, values));
        rewriter_create(edit->rewriter,
                        &(struct fragment){text, values->items, .operand_count = values->count},
                        point_before(op));
    }
    rewriter_erase(edit->rewriter, op);
}

void drop_passed_values(struct edit *edit, struct op *op, size_t first, const bool *is_dropped)
{
    bool is_written_anew = !op_written_record(edit->document, op)->is_complete &&
                           op_is_terminator(edit->document, op) &&
                           op_is_spelled_like_terminator(edit->document, op);
    value_vector values = {0};
    for (size_t i = 0; i < op->use_count; i++) {
        struct use *use = &op_uses(op)[i];
        if (i < first || !is_dropped[i - first])
            VECTOR_PUSH(edit->context, &values, use->value);
        else if (!is_written_anew)
            rewriter_erase_operand(edit->rewriter, use);
    }
    if (is_written_anew)
        recreate(edit, op, &values);
    VECTOR_RELEASE(edit->context, &values);
}
