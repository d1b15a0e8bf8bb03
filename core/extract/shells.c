#include "core/extract/shells.h"

#include "core/ir/edits.h"
#include "core/syntax/printing.h"

struct shell_model *shell_model(struct shells *shells, struct builder builder,
                                struct function_header header, struct insertion_point point)
{
    struct context *context = shells->key.context = builder.document->context;
    struct buffer *key = &shells->key;
    const void *kind[] = {builder.function ? op_name(builder.document, builder.function)->text.start
                                           : NULL,
                          point_block(point)->parent->start};
    key->length = 0;
    buffer_append(key, (struct text){(const char *)kind, sizeof kind});
    buffer_byte(key, builder.is_generic ? '"' : ' ');
    buffer_append(key, header.visibility);
    buffer_byte(key, '(');
    append_types(key, header.inputs.items, header.inputs.count);
    buffer_byte(key, ')');
    append_types(key, header.results.items, header.results.count);
    struct shell_model *model = interner_data(context, &shells->models, buffer_text(key));
    if (!model)
        intern_entry(context, &shells->models, arena_text(context, buffer_text(key)))->data =
            model = ARENA_NEW(context, struct shell_model);
    return model;
}

/* A clone would take over a later change to the model, and the symbols that its types name. */
static bool may_clone(struct document *document, const struct op *model)
{
    const struct op_edits *edits = model ? op_edits(document, model) : NULL;
    return edits && !edits->record && !edits->prints_generic &&
           !(edits->patches && (edits->patches->older || !op_is_symbol(model))) &&
           !(symbol_uses_are_built(document) && symbol_first_use_in(document, model));
}

struct op *shell_create(struct rewriter *rewriter, struct shell_model *model,
                        struct builder builder, struct function_header header,
                        struct name_pattern name, struct insertion_point point)
{
    if (may_clone(rewriter->document, model->function))
        return rewriter_clone(rewriter, model->function, point,
                              &(struct cloning){CLONE_ALL, .symbol = name, .depth = CLONE_BLOCKS});
    struct fragment fragment = {build_function(builder, header), .symbol = name, .is_shell = true,
                                .is_generic = builder.is_generic};
    return model->function = rewriter_create(rewriter, &fragment, point);
}

void shell_add_return(struct rewriter *rewriter, struct shell_model *model, struct builder builder,
                      struct text_list types, struct value *const *values, struct block *body,
                      struct mapping *mapping)
{
    if (model && may_clone(rewriter->document, model->exit)) {
        for (size_t i = 0; i < types.count; i++)
            rewriter_map_value(rewriter, mapping, op_uses(model->exit)[i].value, values[i],
                               TYPES_AGREE);
        rewriter_clone(rewriter, model->exit, point_at_end(body),
                       &(struct cloning){CLONE_ALL, .mapping = mapping});
        return;
    }
    struct fragment fragment = {build_return(builder, types), values, types.count,
                                .is_generic = builder.is_generic};
    struct op *exit = rewriter_create(rewriter, &fragment, point_at_end(body));
    if (model)
        model->exit = exit;
}
