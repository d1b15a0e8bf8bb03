/* Decides whether an op without a definition defines its first @name or refers to it. */
#include "core/dialect/conventions.h"

#include "core/dialect/definition.h"
#include "core/ir/symbol_table.h"
#include "core/syntax/quoting.h"

/* Without a definition, only keywords and attributes in brackets may precede the name. */
enum symbol_evidence first_symbol_evidence(struct context *context,
                                           const struct definition *definition, size_t result_count,
                                           struct text head)
{
    if (definition || result_count)
        return definition && definition->traits & TRAIT_SYMBOL ? EVIDENCE_STRONG : EVIDENCE_NONE;
    bool has_only_keywords = true;
    bool has_visibility = false;
    struct lexer lexer;
    lexer_init(&lexer, context, head);
    for (lexer_next(&lexer); lexer.kind != TOKEN_END; lexer_next(&lexer)) {
        if (lexer.kind == TOKEN_VALUE)
            return EVIDENCE_NONE;
        bool is_visible = has_only_keywords && lexer.kind != TOKEN_SYMBOL &&
                          is_visibility(unquote(context, lexer_text(&lexer)));
        has_visibility |= is_visible;
        has_only_keywords &= lexer.kind == TOKEN_IDENTIFIER || is_visible;
    }
    if (!has_only_keywords && !text_ends_with(head, TEXT("}")) && !text_ends_with(head, TEXT(">")))
        return EVIDENCE_NONE;
    return has_visibility ? EVIDENCE_STRONG : EVIDENCE_WEAK;
}

static struct text claimed_name(const struct document *document, const struct op *op)
{
    return document->symbol_names.entries.items[op_extra(op)->symbol].text;
}

/* A name that is already defined where the op can see it is a reference. A nested table may well
 * repeat an outer name, though. */
static void settle(struct document *document, struct op *op, bool is_likely)
{
    struct op_extra *extra = op_extra(op);
    struct op *seen = symbol_lookup(document, op, claimed_name(document, op));
    if (seen && op_parent(seen) != op &&
        (op_parent(seen) == op_parent(op) || !op_has_regions(op) || !op_has_regions(seen)))
        return;
    extra->symbol_form = is_likely ? SYMBOL_KEYWORD : SYMBOL_DOUBTFUL;
    symbol_enter(document, op);
}

/* With operands it defines a name that nothing else does, unless it is a call or its like repeat
 * the name. */
static void settle_with_operands(struct document *document, const op_vector *ops)
{
    struct map counts = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < ops->count; i++) {
            struct op *op = ops->items[i];
            if (!op->use_count || op_written_record(document, op)->spelling->function_type.start)
                continue;
            size_t key = (size_t)op->name << 32 | op_extra(op)->symbol;
            size_t *count = map_place_size(document->context, &counts, op_parent(op), key);
            if (!pass)
                ++*count;
            else if (*count == 1 && !symbol_lookup(document, op, claimed_name(document, op)))
                settle(document, op, false);
        }
    }
    map_release(document->context, &counts);
}

void settle_doubtful_symbols(struct document *document, const op_vector *ops)
{
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < ops->count; i++) {
            struct op *op = ops->items[i];
            bool is_in_table = op_is_symbol_table(document, op_parent(op));
            if (!op->use_count && is_in_table == (pass == 0))
                settle(document, op, is_in_table || op_has_regions(op));
        }
    }
    settle_with_operands(document, ops);
}
