/* What stands between the top-level ops: aliases and resources. */
#include "core/parse/plain.h"

static void check_alias(const struct parser *parser, struct text name)
{
    if (!aliases_find(&parser->document->aliases, name))
        fail_at(parser->context, name.start, "use of the undefined alias '%.*s'", TEXT_SHOWN(name));
}

/* Only a whole location may be defined after its use. */
void observe_alias(struct alias_observer *observer, struct text alias, bool is_whole_location)
{
    struct parser *parser = (struct parser *)observer;
    if (!is_whole_location)
        check_alias(parser, alias);
    else
        VECTOR_PUSH(parser->context, &parser->forward_aliases, alias);
}

void check_forward_aliases(struct parser *parser)
{
    for (size_t i = 0; i < parser->forward_aliases.count; i++)
        check_alias(parser, parser->forward_aliases.items[i]);
    parser->forward_aliases.count = 0;
}

/* A shortcut, as in plain.h, for `#loc7 = loc("file":1:2)`: a dump has such a line for each op. */
static const char *plain_location_alias_end(struct parser *parser, const char *at)
{
    struct aliases *aliases = &parser->document->aliases;
    size_t number;
    const char *name_end = at < parser->lexer.end && is_spelled(at, "#loc")
                               ? serial_read(&aliases->locations, at + strlen("#loc"), &number)
                               : NULL;
    if (!name_end || !number || !is_spelled(name_end, " = "))
        return NULL;
    const char *value = name_end + strlen(" = ");
    const char *end = plain_file_location_end(parser, value);
    return end && aliases_define_location(aliases, number, at, text_between(value, end)) ? end
                                                                                         : NULL;
}

/* False if there is none. */
static bool read_location_aliases(struct parser *parser)
{
    const char *last = NULL;
    const char *end = SHORTCUT(parser, plain_location_alias_end(parser, parser->lexer.start));
    while (end) {
        last = end;
        prefetch_ahead(last);
        end = *last == '\n' ? SHORTCUT(parser, plain_location_alias_end(parser, last + 1)) : NULL;
    }
    if (last)
        lexer_seek(&parser->lexer, last);
    return last != NULL;
}

/* alias-definition ::= `#` name `=` attribute | `!` name `=` type */
void parse_alias_definition(struct parser *parser)
{
    struct lexer *lexer = &parser->lexer;
    struct text name = lexer_text(lexer);
    if (read_location_aliases(parser))
        return;
    lexer_next(lexer);
    lexer_expect(lexer, '=', "'=' after the alias's name");
    const char *value = lexer->start;
    bool is_type = name.start[0] == '!';
    if (!(is_type ? skip_type(lexer) : skip_attribute(lexer)))
        lexer_fail_expected(lexer, is_type ? "a type" : "an attribute");
    aliases_define(&parser->document->aliases, name, lexer_since(lexer, value));
}

static struct text parse_key(struct lexer *lexer)
{
    struct text key = lexer_text(lexer);
    if (!lexer_accept(lexer, TOKEN_IDENTIFIER))
        lexer_expect(lexer, TOKEN_STRING, "a key");
    lexer_expect(lexer, ':', "':' after the key");
    return key;
}

/* Whether another entry of a list in braces follows. */
static bool has_entry(struct lexer *lexer, bool is_first)
{
    if (is_first)
        lexer_expect(lexer, '{', "'{'");
    if (is_first ? lexer->kind != '}' : lexer_accept(lexer, ','))
        return true;
    lexer_expect(lexer, '}', "',' or '}'");
    return false;
}

static void parse_resources(struct parser *parser, struct text section, struct text group)
{
    struct lexer *lexer = &parser->lexer;
    for (bool is_first = true; has_entry(lexer, is_first); is_first = false) {
        struct text key = parse_key(lexer);
        if (!skip_literal(lexer))
            lexer_fail_expected(lexer, "a resource's value");
        struct resource resource = {section, group, key, lexer_since(lexer, key.start)};
        if (text_is(group, "mlir_reproducer"))
            VECTOR_PUSH(parser->context, &parser->document->reproducer, resource);
        else
            VECTOR_PUSH(parser->context, &parser->document->resources, resource);
    }
}

/* metadata ::= `{-#` (key `:` `{` (key `:` `{` (key `:` value),* `}`),* `}`),* `#-}` */
void parse_metadata(struct parser *parser)
{
    struct lexer *lexer = &parser->lexer;
    lexer_next(lexer);
    if (lexer_accept(lexer, TOKEN_METADATA_CLOSE))
        return;
    do {
        struct text section = parse_key(lexer);
        for (bool is_first = true; has_entry(lexer, is_first); is_first = false)
            parse_resources(parser, section, parse_key(lexer));
    } while (lexer_accept(lexer, ','));
    lexer_expect(lexer, TOKEN_METADATA_CLOSE, "'#-}'");
}
