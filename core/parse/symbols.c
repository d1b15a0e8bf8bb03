/* Notes the ops that define symbols, or may. */
#include "core/ir/symbol_table.h"
#include "core/parse/parser.h"
#include "core/syntax/quoting.h"

void note_symbol_attribute(struct parser *parser, struct draft *draft, struct text value)
{
    bool is_string =
        text_starts_with(aliases_resolve(&parser->document->aliases, value), TEXT("\""));
    /* Without a format, the dictionary may be one attribute's value, as in a transform op's match.
     */
    bool is_no_symbol = draft->definition && !draft_is_certain(draft) && draft->result_count &&
                        !draft_has_trait(draft, TRAIT_SYMBOL);
    if (!is_string || is_no_symbol || draft->evidence == EVIDENCE_STRONG)
        return;
    draft->symbol = value;
    draft->symbol_form = SYMBOL_ATTRIBUTE;
    draft->evidence = EVIDENCE_STRONG;
}

void note_inner_symbol(struct draft *draft, struct text name)
{
    if (!name.start || draft->evidence == EVIDENCE_STRONG)
        return;
    draft->symbol = name;
    draft->symbol_form = SYMBOL_INNER;
    draft->evidence = EVIDENCE_STRONG;
}

/* An alias may give the string a type. */
static struct text symbol_token(const struct parser *parser, const struct draft *draft)
{
    if (draft->symbol_form == SYMBOL_KEYWORD)
        return draft->symbol;
    struct lexer name;
    lexer_init(&name, parser->context, aliases_resolve(&parser->document->aliases, draft->symbol));
    return lexer_text(&name);
}

void attach_symbol(struct parser *parser, const struct draft *draft, struct op *op)
{
    struct document *document = parser->document;
    struct op_extra *extra = op_extra(op);
    if ((size_t)(draft->symbol.start - op->start) > UINT32_MAX)
        fail_at(parser->context, draft->symbol.start,
                "a symbol's name must be within 4 GiB of its op's start");
    VECTOR_PUSH(parser->context, &document->parsed_symbols, op);
    extra->symbol =
        symbol_name_intern(document, unquote(parser->context, symbol_token(parser, draft)));
    extra->symbol_offset = (uint32_t)(draft->symbol.start - op->start);
    if (draft->evidence == EVIDENCE_STRONG || (draft->has_signature && draft->region_count))
        extra->symbol_form = draft->symbol_form;
    else if ((draft->region_count && !op->use_count) || parser->scope->may_hold_symbols)
        VECTOR_PUSH(parser->context, &parser->weak_symbols, op);
}
