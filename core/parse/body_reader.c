/* Reads one function apart from its document, and hands its body over. */
#include "core/parse/bodies.h"

#include <assert.h>

#define UNKNOWN_NUMBER UINT32_MAX

/* It starts with the owner's names, so that a lone reader numbers new ones as the owner will. */
void body_reader_init(struct body_reader *reader, struct document *owner, struct context *context,
                      struct context *arena, struct registry *registry)
{
    struct document *document = &reader->document;
    *reader = (struct body_reader){
        .owner = owner,
        .document = {context, owner->source, registry, .root = owner->root},
        .parser = parser_for(document, context),
    };
    reader->parser.arena = arena;
    names_init(&document->value_names, context, (size_t)(owner->root->end - owner->root->start));
    for (size_t i = 0; i < owner->op_names.count; i++) {
        struct op_name name = owner->op_names.items[i];
        name.latest = owner->root->start;
        intern(context, &document->op_name_numbers, name.text);
        VECTOR_PUSH(context, &document->op_names, name);
    }
    const struct interner *spellings = &owner->value_names.spellings;
    for (size_t i = 0; i < spellings->entries.count; i++)
        intern(context, &document->value_names.spellings, spellings->entries.items[i].text);
}

/* The first pass has noted what lies outside the body. */
static void forget_function(struct body_reader *reader, const struct op *function,
                            size_t first_word)
{
    op_vector *weak = &reader->parser.weak_symbols;
    if (weak->count && VECTOR_LAST(weak) == function)
        weak->count--;
    struct document *document = &reader->document;
    if (document->parsed_symbols.count && VECTOR_LAST(&document->parsed_symbols) == function)
        document->parsed_symbols.count--;
    text_vector *words = &document->doubtful_words;
    const struct region *region = op_regions(function);
    size_t count = first_word;
    for (size_t i = first_word; i < words->count; i++)
        if (words->items[i].start > region->start && words->items[i].start < region->end)
            words->items[count++] = words->items[i];
    words->count = count;
}

static bool is_as_guessed(const struct op *function, const struct body *body)
{
    const struct region *region = op_regions(function);
    return region && !region->next && region->end == text_end(body->base.text) &&
           function->end == body->function->end && !function->use_count &&
           header_argument_count(region) == header_argument_count(&body->base.outline);
}

struct region *body_reader_read(struct body_reader *reader, const struct body *body)
{
    static const struct draft some_owner;
    struct parser *parser = &reader->parser;
    struct document *document = &reader->document;
    struct block block = {0};
    struct region region = {.first = &block, .start = body->function->start};
    struct scope scope = {
        .owner = body->depth ? &some_owner : NULL,
        .region = &region,
        .block = &block,
        .opaque_start = body->opaque_start,
        .default_dialect = body->default_dialect,
        .dialect_owner = body->dialect_owner,
        .may_hold_symbols = true,
    };
    size_t first_word = document->doubtful_words.count;
    document->aliases = reader->owner->aliases;
    document->aliases.context = parser->context;
    document->aliases.horizon = body->function->start;
    parser->scope = &scope;
    parser->depth = body->depth;
    parser->body_start = body->base.text.start;
    body->all->allow_stretches(parser, text_end(body->base.text));
    lexer_init(&parser->lexer, parser->context, text_between(region.start, document->root->end));
    parser->lexer.observer = &parser->observer;
    parse_op(parser);
    parser->scope = NULL;
    if (!is_as_guessed(block.first, body))
        fail_lazy_parse(parser);
    serials_restart(&document->value_names.numbers, body->base.text.length);
    serials_restart(&document->value_names.arguments, body->base.text.length);
    interner_release(parser->context, &parser->labels); /* their blocks may not be kept */
    document->aliases.horizon = NULL;
    check_forward_aliases(parser);
    scope_settle_forward_uses(parser);
    forget_function(reader, block.first, first_word);
    return op_regions(block.first);
}

/* The reader's own memory may go before the owner's. */
static struct text lasting(const struct body_reader *reader, struct text text)
{
    const struct document *owner = reader->owner;
    return source_holds(owner->source, text.start) ? text : arena_text(owner->context, text);
}

uint32_t body_reader_op_number(struct body_reader *reader, uint32_t number)
{
    while (reader->op_numbers.count <= number)
        VECTOR_PUSH(reader->document.context, &reader->op_numbers, UNKNOWN_NUMBER);
    uint32_t *known = &reader->op_numbers.items[number];
    if (*known == UNKNOWN_NUMBER) {
        *known = intern_op_name(reader->owner,
                                lasting(reader, reader->document.op_names.items[number].text));
        reader->has_other_numbers |= *known != number;
    }
    return *known;
}

void body_reader_share_names(struct body_reader *reader)
{
    const struct value_names *own = &reader->document.value_names;
    struct value_names *shared = &reader->owner->value_names;
    for (size_t i = reader->spelling_numbers.count; i < own->spellings.entries.count; i++) {
        uint32_t number =
            intern(shared->context, &shared->spellings, own->spellings.entries.items[i].text);
        VECTOR_PUSH(own->context, &reader->spelling_numbers, number);
        reader->has_other_numbers |= number != i;
    }
    const struct interner *symbols = &reader->document.symbol_names;
    for (size_t i = reader->symbol_numbers.count; i < symbols->entries.count; i++)
        VECTOR_PUSH(own->context, &reader->symbol_numbers,
                    intern(shared->context, &reader->owner->symbol_names,
                           lasting(reader, symbols->entries.items[i].text)));
    if (own->next_number > shared->next_number)
        shared->next_number = own->next_number;
}

void body_reader_share_findings(struct body_reader *reader, struct parser *parser)
{
    const op_vector *weak = &reader->parser.weak_symbols;
    const text_vector *words = &reader->document.doubtful_words;
    body_reader_share_names(reader);
    parser->document->has_generic_ops |= reader->document.has_generic_ops;
    for (size_t i = 0; i < weak->count; i++)
        VECTOR_PUSH(parser->context, &parser->weak_symbols, weak->items[i]);
    for (size_t i = 0; i < words->count; i++)
        VECTOR_PUSH(parser->context, &parser->document->doubtful_words, words->items[i]);
}

void body_reader_share_symbol(const struct body_reader *reader, struct op *op)
{
    op_extra(op)->symbol = reader->symbol_numbers.items[op_extra(op)->symbol];
}

static void hand_over_value(const struct body_reader *reader, struct value *value, unsigned flags)
{
    value->name = body_reader_value_name(reader, value->name);
    value->flags |= flags & VALUE_NEW;
}

static void hand_over_inside(const struct body_reader *reader, struct op *function, unsigned flags)
{
    FOR_EACH_NESTED_OP (op, function) {
        if (op != function)
            op->name = reader->op_numbers.items[op->name];
        for (size_t i = 0; i < op->result_count; i++)
            hand_over_value(reader, op_result(op, i), flags);
        FOR_EACH_REGION (region, op)
            FOR_EACH_BLOCK (block, region)
                for (size_t i = 0; i < block->argument_count; i++)
                    hand_over_value(reader, &block->arguments[i].value, flags);
    }
}

void body_reader_hand_over(const struct body_reader *reader, struct op *op)
{
    op->name = reader->op_numbers.items[op->name];
    hand_over_inside(reader, op, 0);
}

void body_reader_attach(const struct body_reader *reader, struct region *region,
                        struct op *function)
{
    bool is_clone = function != ((struct body *)op_extra(function)->body)->function;
    region->parent = function;
    op_extra(function)->regions = region;
    function->flags &= (uint16_t)~OP_LAZY;
    if (reader->has_other_numbers || is_clone)
        hand_over_inside(reader, function, is_clone ? VALUE_NEW : 0);
}

/* The document knows every name in the body already, and none of its ops is a symbol. */
void build_body(struct lazy_body *body, struct op *function)
{
    assert(!body->has_symbols);
    struct bodies *bodies = ((struct body *)body)->all;
    struct document *owner = bodies->document;
    if (!bodies->late_reader) {
        bodies->late_reader = arena_allocate(owner->context, sizeof *bodies->late_reader);
        body_reader_init(bodies->late_reader, owner, owner->context, owner->context,
                         owner->registry);
    }
    struct body_reader *reader = bodies->late_reader;
    struct document *document = &reader->document;
    document->registry = owner->registry; /* the owner may have come to another thread */
    for (size_t i = 0; i < body->op_name_count; i++) {
        struct text name = owner->op_names.items[body->op_names[i]].text;
        body_reader_op_number(reader, intern_op_name(document, name));
    }
    struct region *region = body_reader_read(reader, (struct body *)body);
    body_reader_share_names(reader);
    while (document->parsed_symbols.count)
        body_reader_share_symbol(reader, VECTOR_POP(&document->parsed_symbols));
    document->doubtful_words.count = reader->parser.body_op_names.count = 0;
    body_reader_attach(reader, region, function);
}
