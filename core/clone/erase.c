/* Erases ops. */
#include "core/clone/commands.h"
#include "core/dialect/builders.h"
#include "core/dialect/values.h"

struct used_results {
    value_vector values;
    text_vector types;
    VECTOR(value_name) names;
};

/* It keeps the op's result names, so that no use changes. */
static void add_placeholder(struct rewriter *rewriter, struct op *op, struct used_results *used)
{
    struct context *context = rewriter->context;
    struct document *document = rewriter->document;
    used->values.count = used->types.count = used->names.count = 0;
    for (size_t i = 0; i < op->result_count; i++) {
        struct value *result = op_result(op, i);
        if (!use_first_live(result->first_use))
            continue;
        struct text type = type_for_output(document, value_known_type(document, result), op,
                                           "tell the type of a result that is still used");
        VECTOR_PUSH(context, &used->values, result);
        VECTOR_PUSH(context, &used->types, type);
        VECTOR_PUSH(context, &used->names, result->name);
    }
    if (!used->values.count)
        return;
    struct fragment fragment = {
        build_placeholder(context, TEXT_LIST(used->types)),
        .result_count = used->values.count,
        .result_names = used->names.items,
        .is_generic = op->flags & OP_GENERIC,
    };
    struct op *placeholder = rewriter_create(rewriter, &fragment, point_before(op));
    for (size_t i = 0; i < used->values.count; i++)
        rewriter_replace_uses(rewriter, used->values.items[i], op_result(placeholder, i),
                              TYPES_AGREE, NULL);
}

void erase_ops(struct rewriter *rewriter, const match_vector *selection, bool drops_uses)
{
    struct context *context = rewriter->context;
    match_vector outermost = outermost_matches(context, selection);
    for (size_t i = 0; i < outermost.count; i++)
        rewriter_erase(rewriter, outermost.items[i].op);
    struct used_results used = {0};
    for (size_t i = 0; drops_uses && i < outermost.count; i++)
        add_placeholder(rewriter, outermost.items[i].op, &used);
    VECTOR_RELEASE(context, &outermost);
}
