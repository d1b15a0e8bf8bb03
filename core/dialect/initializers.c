#include "core/dialect/initializers.h"

#include "core/ir/op_references.h"
#include "core/ir/symbol_table.h"

static void note_stores(struct document *document, struct map *lists, struct op *initializer)
{
    struct context *context = document->context;
    reference_vector paths = {0};
    FOR_EACH_NESTED_OP (op, initializer) {
        if (!op->use_count || op->result_count || op_has_regions(op))
            continue;
        op_symbol_paths(document, op, &paths);
        struct op *global =
            paths.count ? symbol_lookup_path(document, op, paths.items[0].text) : NULL;
        if (!global)
            continue;
        void **place = map_place(context, lists, global, 0);
        op_vector *list = *place = *place ? *place : ARENA_NEW(context, op_vector);
        VECTOR_PUSH(context, list, initializer);
    }
    VECTOR_RELEASE(context, &paths);
}

const op_vector *symbol_initializers(struct document *document, const struct op *symbol)
{
    if (op_has_regions(symbol))
        return NULL;
    struct map *lists = &symbol_index(document)->initializers;
    if (map_add(document->context, lists, symbol->parent))
        FOR_EACH_OP (op, symbol->parent)
            if (!op_is_symbol(op) && op_has_trait(document, op, TRAIT_ISOLATED) &&
                !op_is_symbol_table(document, op))
                note_stores(document, lists, op);
    return map_get(lists, symbol);
}
