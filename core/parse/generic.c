/* Generic form, whose grammar is fixed. Each part starts at `at`, where the one before it ended,
 * and returns its own end, so that the lexer is needed only where the shortcuts fail. */
#include "core/parse/plain.h"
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
        else if (entry->value.start)
            note_inner_symbol(draft, inner_symbol_in(parser->context, entry->value));
    }
}

/* operands ::= `(` value-use-list? `)` */
NO_INLINE static const char *parse_operands(struct parser *parser, const char *at)
{
    struct lexer *lexer = &parser->lexer;
    lexer_seek(lexer, at);
    lexer_expect(lexer, '(', "'(' to begin the operands");
    if (lexer->kind != ')') {
        do
            parse_mention(parser);
        while (lexer_accept(lexer, ','));
    }
    lexer_expect(lexer, ')', "')' after the operands");
    return lexer->previous_stop;
}

/* properties ::= (`[` successor-list `]`)? (`<` attribute `>`)? */
NO_INLINE static void parse_properties(struct parser *parser, struct draft *draft)
{
    struct lexer *lexer = &parser->lexer;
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

/* head ::= operands properties */
const char *parse_generic_head(struct parser *parser, struct draft *draft, const char *at)
{
    const char *end = SHORTCUT(parser, plain_operands_end(parser, at));
    at = end ? end : parse_operands(parser, at);
    if (is_spelled(at, " :") || is_spelled(at, " ("))
        return at;
    if (is_spelled(at, " <{") && (end = SHORTCUT(parser, plain_dictionary_end(parser, at + 2))) &&
        *end == '>')
        return end + 1;
    lexer_seek(&parser->lexer, at);
    parse_properties(parser, draft);
    return parser->lexer.previous_stop;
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

static void check_signature(struct parser *parser, struct draft *draft, const char *signature,
                            size_t input_count, size_t result_count)
{
    size_t operand_count = parser->mentions.count - draft->first_mention;
    if (input_count != operand_count)
        fail_at(parser->context, signature, "the op has %zu operands, but its type lists %zu",
                operand_count, input_count);
    if (draft->result_count && draft->result_count != result_count)
        fail_at(parser->context, draft->start, "%u results are named, but the op's type lists %zu",
                (unsigned)draft->result_count, result_count);
    if (result_count > MAX_VALUE_NUMBER)
        fail_at(parser->context, signature, "too many results");
    draft->result_count = (uint32_t)result_count;
}

/* typing ::= dictionary? `:` function-type */
static const char *parse_typing(struct parser *parser, struct draft *draft, const char *at)
{
    struct lexer *lexer = &parser->lexer;
    size_t input_count;
    size_t result_count;
    const char *colon =
        is_spelled(at, " {") ? SHORTCUT(parser, plain_dictionary_end(parser, at + 1)) : at;
    const char *end = colon && is_spelled(colon, " : ")
                          ? SHORTCUT(parser, plain_function_type_end(parser, colon + 3,
                                                                     &input_count, &result_count))
                          : NULL;
    if (end) {
        check_signature(parser, draft, colon + 3, input_count, result_count);
        return end;
    }
    lexer_seek(lexer, at);
    if (lexer->kind == '{')
        parse_dictionary(parser, draft, lexer);
    lexer_expect(lexer, ':', "':' and the op's function type");
    const char *signature = lexer->start;
    input_count = parse_signature(parser);
    check_signature(parser, draft, signature, input_count, parser->types.count - input_count);
    return lexer->previous_stop;
}

/* tail ::= typing location? */
void parse_generic_tail(struct parser *parser, struct draft *draft, const char *at)
{
    at = parse_typing(parser, draft, at);
    const char *end = SHORTCUT(parser, plain_trailing_location_end(parser, at));
    lexer_seek(&parser->lexer, end ? end : at);
    if (!end)
        read_location(&parser->lexer);
}
