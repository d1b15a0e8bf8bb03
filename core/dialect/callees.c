#include "core/dialect/callees.h"

#include "core/dialect/conventions.h"
#include "core/dialect/effects.h"
#include "core/ir/op_references.h"
#include "core/ir/symbol_table.h"

static const struct op *symbol_of_constant(struct document *document, const struct value *value)
{
    const struct op *op = value ? value_defining_op(value) : NULL;
    if (!op || !op_has_trait(document, op, TRAIT_CONSTANT))
        return NULL;
    reference_vector paths = {0};
    op_symbol_paths(document, op, &paths);
    const struct op *symbol = paths.count == 1 && !paths.items[0].is_in_location
                                  ? symbol_lookup_path(document, op, paths.items[0].text)
                                  : NULL;
    VECTOR_RELEASE(document->context, &paths);
    return symbol;
}

static const struct op *if_transparent(struct document *document, const struct op *callee,
                                       size_t argument_count)
{
    if (!callee || !op_is_function(document, callee) || !op_has_regions(callee))
        return NULL;
    const struct block *entry = op_regions(callee)->first;
    bool fits = entry && entry->argument_count == argument_count;
    return fits && !op_effect_traits(document, callee, EFFECT_NO_INLINE) ? callee : NULL;
}

const struct op *op_transparent_callee(struct document *document, const struct op *op)
{
    bool is_call = op_has_trait(document, op, TRAIT_CALL);
    struct text path = is_call ? op_callee(document, op) : NO_TEXT;
    if (path.start)
        return if_transparent(document, symbol_lookup_path(document, op, path), op->use_count);
    if (!op->use_count || (!is_call && !text_is(op_name(document, op)->text, "func.call_indirect")))
        return NULL;
    return if_transparent(document, symbol_of_constant(document, op_uses(op)[0].value),
                          op->use_count - 1);
}
