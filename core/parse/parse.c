/* Reads a whole file, eagerly or with lazy bodies, or a fragment. */
#include "core/parse/parse.h"

#include "core/dialect/conventions.h"
#include "core/dialect/symbol_strings.h"
#include "core/parse/bodies.h"
#include "core/parse/plain.h"

static void create_root(struct parser *parser, struct text text, struct scope *scope)
{
    struct op *root = parser->document->root = op_create(parser->context, 0, 0, true);
    root->start = text.start;
    root->end = text_end(text);
    root->name = intern_op_name(parser->document, TEXT("builtin.module"));
    const struct op_name *name = op_name(parser->document, root);
    *scope = (struct scope){
        .region = op_extra(root)->regions = ARENA_NEW(parser->context, struct region),
        .opaque_start = text.start,
        .default_dialect = name->default_dialect,
        .dialect_owner = name->definition,
        .ops_until_stretches = parser->ops_until_stretches,
        .may_hold_symbols = true,
    };
    *scope->region = (struct region){.parent = root, .start = root->start, .end = root->end};
    parser->scope = scope;
    append_block(parser, 0);
}

static void release_parser(struct parser *parser)
{
    struct context *context = parser->context;
    VECTOR_RELEASE(context, &parser->mentions);
    VECTOR_RELEASE(context, &parser->successors);
    VECTOR_RELEASE(context, &parser->brackets);
    VECTOR_RELEASE(context, &parser->bindings);
    VECTOR_RELEASE(context, &parser->branches);
    buffer_release(&parser->name);
}

static struct document *parse_again(const struct document *document)
{
    return parse_document(document->context, document->registry, document->source,
                          text_between(document->root->start, document->root->end));
}

/* file ::= (operation | alias-definition | metadata)* */
static void parse_file(struct document *document, struct text text, struct bodies *bodies)
{
    struct context *context = document->context;
    struct parser parser = parser_for(document, context);
    parser.bodies = bodies;
    if (bodies)
        allow_stretches(&parser, text_end(text));
    struct scope scope;
    create_root(&parser, text, &scope);
    lexer_init(&parser.lexer, context, text);
    parser.lexer.observer = &parser.observer;
    while (parser.lexer.kind != TOKEN_END) {
        if (parser.lexer.kind == TOKEN_ALIAS)
            parse_alias_definition(&parser);
        else if (parser.lexer.kind == TOKEN_METADATA_OPEN)
            parse_metadata(&parser);
        else
            parse_ops(&parser);
    }
    scope_close(&parser);
    check_forward_aliases(&parser);
    VECTOR_RELEASE(context, &parser.forward_aliases);
    if (bodies && bodies->list.count)
        read_bodies(&parser);
    scope_finish(&parser);
    settle_doubtful_symbols(document, &parser.weak_symbols);
    find_symbol_strings(document);
    release_parser(&parser);
}

static struct document *create_document(struct context *context, struct registry *registry,
                                        struct source *source, size_t length)
{
    struct document *document = ARENA_NEW(context, struct document);
    document->context = document->aliases.context = context;
    document->source = source;
    document->registry = registry;
    document->parse_again = parse_again;
    document->aliases.locations = serials_for(length);
    names_init(&document->value_names, context, length);
    return document;
}

struct document *parse_document(struct context *context, struct registry *registry,
                                struct source *source, struct text text)
{
    struct document *document = create_document(context, registry, source, text.length);
    parse_file(document, text, NULL);
    return document;
}

struct attempt {
    struct bodies *bodies;
    struct text text;
};

static void attempt_lazy_parse(void *argument)
{
    const struct attempt *attempt = argument;
    parse_file(attempt->bodies->document, attempt->text, attempt->bodies);
}

/* A refused attempt spoils its document alone, which nothing else refers to. */
struct document *parse_document_lazily(struct context *context, struct registry *registry,
                                       struct source *source, struct text text,
                                       const struct laziness *laziness)
{
    struct bodies *bodies = ARENA_NEW(context, struct bodies);
    bodies->document = create_document(context, registry, source, text.length);
    bodies->laziness = laziness;
    bodies->build = build_body;
    bodies->allow_stretches = allow_stretches;
    enum status status =
        host_guard(context->host, attempt_lazy_parse, &(struct attempt){bodies, text});
    if (status == STATUS_OK)
        return bodies->document;
    if (status != STATUS_REFUSED || !bodies->list.count)
        host_escape(context->host, status);
    return parse_document(context, registry, source, text);
}

struct op *parse_fragment(struct document *document, struct text text, struct text dialect,
                          struct value *const *operands, size_t count)
{
    struct context *context = document->context;
    struct parser parser = parser_for(document, context);
    struct region region = {.parent = document->root, .start = text.start};
    struct block block = {.parent = &region};
    static const struct draft some_owner; /* no alias is defined here, and no prose stands here */
    struct scope scope = {.region = &region,
                          .owner = &some_owner,
                          .block = &block,
                          .opaque_start = text.start,
                          .default_dialect = dialect,
                          .may_hold_symbols = true};
    region.first = &block;
    parser.scope = &scope;
    for (size_t i = 0; i < count; i++) {
        value_name name = names_placeholder(&document->value_names, i);
        *names_binding(&document->value_names, name) = operands[i];
        VECTOR_PUSH(context, &parser.bindings, name);
    }
    lexer_init(&parser.lexer, context, text);
    do
        parse_op(&parser);
    while (parser.lexer.kind != TOKEN_END);
    parser.branches.count = 0;
    scope_close(&parser);
    release_parser(&parser);
    FOR_EACH_OP (op, &block)
        op->parent = NULL;
    return block.first;
}
