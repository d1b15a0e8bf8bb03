/* The names of values and blocks in an op's text. */
#include "core/ir/value.h"
#include "core/parse/parser.h"

struct mention *parse_defined_name(struct parser *parser, const char *what)
{
    const char *place = parser->lexer.start;
    lexer_expect(&parser->lexer, TOKEN_VALUE, what);
    push_defined_name(parser, place);
    return &VECTOR_LAST(&parser->mentions);
}

struct mention *parse_mention(struct parser *parser)
{
    struct value_names *names = &parser->document->value_names;
    struct mention mention = {.place = parser->lexer.start, .role = MENTION_USE};
    struct text name;
    size_t number;
    if (!read_value_use(&parser->lexer, &name, &number))
        lexer_fail_expected(&parser->lexer, "an operand");
    if (number > MAX_VALUE_NUMBER)
        fail_no_such_result(parser, mention.place);
    mention.number = (uint32_t)number;
    mention.length = kept_use_length(lexer_since(&parser->lexer, mention.place).length);
    names_read(names, name.start, &mention.name);
    struct value *first = *names_binding(names, mention.name);
    if (first && !(mention.value = value_in_group(first, number)) &&
        !(first->flags & VALUE_IN_HEADER))
        fail_no_such_result(parser, mention.place);
    VECTOR_PUSH(parser->context, &parser->mentions, mention);
    return &VECTOR_LAST(&parser->mentions);
}

void parse_successor(struct parser *parser)
{
    VECTOR_PUSH(parser->context, &parser->successors,
                (struct successor){NULL, parser->lexer.start});
    lexer_expect(&parser->lexer, TOKEN_LABEL, "a block's label");
}
