/* Generic form, whose grammar is fixed. */
#include "core/parse/parser.h"
#include "core/syntax/quoting.h"

static void parse_dictionary(struct parser *parser, struct draft *draft, struct lexer *lexer)
{
    parser->attributes.count = 0;
    if (!read_dictionary(lexer, &parser->attributes))
        lexer_fail_expected(lexer, "a dictionary of the form {key = attribute, ...}");
    for (size_t i = 0; i < parser->attributes.count; i++) {
        const struct named_attribute *entry = &parser->attributes.items[i];
        if (text_is(unquote(parser->context, entry->key), "sym_name"))
            note_symbol_attribute(parser, draft, entry->value);
    }
}

/* head ::= `(` value-use-list? `)` (`[` successor-list `]`)? (`<` attribute `>`)? */
NO_INLINE static void parse_head(struct parser *parser, struct draft *draft)
{
    struct lexer *lexer = &parser->lexer;
    lexer_expect(lexer, '(', "'(' to begin the operands");
    if (lexer->kind != ')') {
        do
            parse_mention(parser);
        while (lexer_accept(lexer, ','));
    }
    lexer_expect(lexer, ')', "')' after the operands");
    if (lexer_accept(lexer, '[')) {
        do
            parse_successor(parser);
        while (lexer_accept(lexer, ','));
        lexer_expect(lexer, ']', "']' after the successors");
    }
    if (!lexer_accept(lexer, '<'))
        return;
    if (lexer->kind == '{')
        parse_dictionary(parser, draft, lexer);
    else if (!skip_attribute(lexer))
        lexer_fail_expected(lexer, "an attribute");
    lexer_expect(lexer, '>', "'>' after the properties");
}

static size_t parse_signature(struct parser *parser)
{
    struct lexer *lexer = &parser->lexer;
    const char *start = lexer->start;
    size_t input_count = 0;
    parser->types.count = 0;
    if (lexer->kind != TOKEN_ALIAS) {
        if (!read_function_type(lexer, &parser->types, &input_count))
            lexer_fail_expected(lexer, "a function type of the form (T, ...) -> (U, ...)");
        return input_count;
    }
    struct lexer aliased;
    lexer_init(&aliased, parser->context,
               aliases_resolve(&parser->document->aliases, lexer_text(lexer)));
    if (!skip_type(lexer) || !read_function_type(&aliased, &parser->types, &input_count))
        fail_at(parser->context, start, "expected a function type");
    return input_count;
}

/* tail ::= dictionary? `:` function-type location? */
NO_INLINE static void parse_tail(struct parser *parser, struct draft *draft)
{
    struct lexer *lexer = &parser->lexer;
    if (lexer->kind == '{')
        parse_dictionary(parser, draft, lexer);
    lexer_expect(lexer, ':', "':' and the op's function type");
    const char *signature = lexer->start;
    size_t input_count = parse_signature(parser);
    size_t operand_count = parser->mentions.count - draft->first_mention;
    size_t result_count = parser->types.count - input_count;
    if (input_count != operand_count)
        fail_at(parser->context, signature, "the op has %zu operands, but its type lists %zu",
                operand_count, input_count);
    if (draft->result_count && draft->result_count != result_count)
        fail_at(parser->context, draft->start, "%zu results are named, but the op's type lists %zu",
                draft->result_count, result_count);
    if (result_count > MAX_VALUE_NUMBER)
        fail_at(parser->context, signature, "too many results");
    draft->result_count = result_count;
    read_location(lexer);
}

/* generic-operation ::= string head (`(` region (`,` region)* `)`)? tail */
void parse_generic(struct parser *parser, struct draft *draft)
{
    struct lexer *lexer = &parser->lexer;
    parse_head(parser, draft);
    if (lexer_accept(lexer, '(')) {
        do
            parse_region(parser, draft);
        while (lexer_accept(lexer, ','));
        lexer_expect(lexer, ')', "')' after the regions");
    }
    parse_tail(parser, draft);
}
