#include "core/select/readings.h"

#include "core/dialect/conventions.h"
#include "core/dialect/effects.h"
#include "core/dialect/values.h"

bool bind_results(struct fitter *fitter, const struct pattern_op *pattern, struct op *op)
{
    const term_vector *terms = &pattern->results;
    size_t named_count = named_result_count(op);
    if (!terms->count)
        return !named_count;
    if (named_count == 1 && terms->count == 1 && terms->items->kind == TERM_VALUE)
        return bind_value(fitter, terms->items, op, NO_TEXT, op_result(op, 0));
    size_t count =
        terms->items->kind == TERM_VALUES ? named_count : op_result_count(fitter->document, op);
    fitter->values.count = 0;
    for (size_t i = 0; i < count; i++)
        VECTOR_PUSH(fitter->document->context, &fitter->values,
                    named_count ? op_result(op, i) : NULL);
    return bind_values(fitter, terms, op, &fitter->values);
}

bool op_commutes(struct fitter *fitter, const struct op *op)
{
    const struct use *uses = op_uses(op);
    return op->use_count == 2 && uses[0].value && uses[1].value && uses[0].value != uses[1].value &&
           op_effect_traits(fitter->document, op, EFFECT_COMMUTATIVE);
}

bool swaps_in_text(struct fitter *fitter, const struct pattern_op *pattern, const struct op *op)
{
    if (pattern->generic)
        return pattern->generic->has_like_operands;
    size_t count = 0;
    for (size_t i = 0; i < pattern->terms.count; i++)
        count += pattern->terms.items[i].kind == TERM_VALUE;
    struct text first = value_type(fitter->document, op_uses(op)[0].value);
    struct text second = value_type(fitter->document, op_uses(op)[1].value);
    return count == 2 && first.start && second.start && texts_mean_alike(fitter, first, second);
}

bool region_shows_all(struct document *document, const struct pattern_op *pattern,
                      const struct record_region *meaning, const struct region *region)
{
    struct op *last = region->first ? region->first->last : NULL;
    return !meaning->argument_count && (!pattern_op_is_generic(pattern) || !meaning->has_block ||
                                        (last && op_ends_block(document, last) == SURELY));
}
