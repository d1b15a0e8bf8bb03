/* Decides which ops define symbols. */
#include "core/ir/symbol_table.h"
#include "core/parse/parser.h"
#include "core/syntax/quoting.h"

void note_symbol_attribute(struct parser *parser, struct draft *draft, struct text value)
{
    bool is_string =
        text_starts_with(aliases_resolve(&parser->document->aliases, value), TEXT("\""));
    if (!is_string || draft->evidence == EVIDENCE_STRONG)
        return;
    draft->symbol = value;
    draft->symbol_form = SYMBOL_ATTRIBUTE;
    draft->evidence = EVIDENCE_STRONG;
}

void attach_symbol(struct parser *parser, const struct draft *draft, struct op *op)
{
    struct document *document = parser->document;
    struct op_extra *extra = op_extra(op);
    if ((size_t)(draft->symbol.start - op->start) > UINT32_MAX)
        fail_at(parser->context, draft->symbol.start,
                "a symbol's name must be within 4 GiB of its op's start");
    VECTOR_PUSH(parser->context, &document->parsed_symbols, op);
    struct lexer name;
    lexer_init(&name, parser->context, aliases_resolve(&document->aliases, draft->symbol));
    extra->symbol = symbol_name_intern(document, unquote(parser->context, lexer_text(&name)));
    extra->symbol_offset = (uint32_t)(draft->symbol.start - op->start);
    if (draft->evidence == EVIDENCE_STRONG || (draft->has_signature && draft->region_count))
        extra->symbol_form = draft->symbol_form;
    else if (!op->use_count && (draft->region_count || parser->scope->may_hold_symbols))
        VECTOR_PUSH(parser->context, &parser->weak_symbols, op);
}

/* A name that is already defined where the op can see it is a reference. A nested table may well
 * repeat an outer name, though. */
static void settle(struct document *document, struct op *op, bool is_in_table)
{
    struct op_extra *extra = op_extra(op);
    const struct op *parent = op_parent(op);
    struct text name = document->symbol_names.entries.items[extra->symbol].text;
    const struct op *seen = symbol_lookup(document, op, name);
    if (seen && op_parent(seen) != op &&
        (op_parent(seen) == parent || !extra->regions || !op_regions(seen)))
        return;
    extra->symbol_form = is_in_table || extra->regions ? SYMBOL_KEYWORD : SYMBOL_DOUBTFUL;
    symbol_enter(document, op);
}

void settle_symbols(struct parser *parser)
{
    struct document *document = parser->document;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < parser->weak_symbols.count; i++) {
            struct op *op = parser->weak_symbols.items[i];
            bool is_in_table = op_has_trait(document, op_parent(op), TRAIT_SYMBOL_TABLE);
            if (is_in_table == (pass == 0))
                settle(document, op, is_in_table);
        }
    }
}
