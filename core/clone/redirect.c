/* Moves uses to a value or symbol that exists. */
#include "core/clone/commands.h"

/* A whole group stands in for an op of several results. */
static struct value *target_for(struct seeds *seeds, struct text spelling, struct match original,
                                size_t number)
{
    struct document *document = seeds->rewriter->document;
    struct value *value = seeds_value(seeds, spelling, original.op);
    if (original.results || original.op->result_count == 1)
        return value;
    if (text_has(spelling, '#') || !value_in_group(value, original.op->result_count - 1))
        fail_at(document->context, op_place(document, original.op),
                "this op has %u results: select one with #N, or name a group of as many",
                original.op->result_count);
    return value_in_group(value, number);
}

void redirect_uses(struct rewriter *rewriter, const match_vector *selection, struct users *users,
                   struct text spelling)
{
    struct document *document = rewriter->document;
    struct mapping_entry entry = {NO_TEXT, spelling};
    struct seeds seeds = seeds_index(rewriter, (mapping_vector){&entry, 1, 1});
    bool is_symbol = seeds.has_symbols;
    for (size_t i = 0; i < selection->count; i++) {
        struct match match = selection->items[i];
        if (is_symbol ? !op_is_symbol(match.op) : !match.op->result_count)
            fail_at(rewriter->context, op_place(document, match.op),
                    "'%.*s' has no %s for '%.*s' to replace",
                    TEXT_SHOWN(op_name(document, match.op)->text), is_symbol ? "symbol" : "result",
                    TEXT_SHOWN(spelling));
        if (is_symbol)
            rewriter_replace_symbol_uses(rewriter, match.op,
                                         seeds_symbol(&seeds, spelling, match.op), &users->filter);
        for (size_t number = 0; !is_symbol && number < match.op->result_count; number++)
            if (match_has_result(match, number))
                rewriter_replace_uses(rewriter, op_result(match.op, number),
                                      target_for(&seeds, spelling, match, number), TYPES_MAY_DIFFER,
                                      &users->filter);
    }
}
