/* Opens and closes regions, and reads the labels of their blocks. */
#include "core/parse/plain.h"

struct block *append_block(struct parser *parser, size_t argument_count)
{
    struct scope *scope = parser->scope;
    if (argument_count > MAX_VALUE_NUMBER)
        fail_at(parser->context, parser->lexer.start, "too many block arguments");
    struct block *block = block_create(parser->arena, scope->region, argument_count);
    *(scope->block ? &scope->block->next : &scope->region->first) = block;
    return scope->block = block;
}

static bool is_header_name(const struct mention *mention)
{
    return mention->role != MENTION_USE && !mention->value;
}

static size_t count_header_names(const struct parser *parser, const struct draft *draft)
{
    size_t count = 0;
    for (size_t i = draft->first_header_mention; i < parser->mentions.count; i++)
        count += is_header_name(&parser->mentions.items[i]);
    return count;
}

/* The names before a region that are not in scope are the arguments of its entry block. */
static void append_header_block(struct parser *parser, struct draft *draft, size_t count)
{
    struct block *block = draft->header_block = append_block(parser, count);
    block->argument_count = 0;
    for (size_t i = draft->first_header_mention; i < parser->mentions.count; i++) {
        struct mention *mention = &parser->mentions.items[i];
        if (!is_header_name(mention))
            continue;
        struct value *earlier = *names_binding(&parser->document->value_names, mention->name);
        if (earlier && value_block(earlier) == block &&
            (!draft_has_format(draft) || mention->role == MENTION_CANDIDATE)) {
            *mention = (struct mention){mention->place, earlier,        mention->name, 0,
                                        MENTION_USE,    mention->length};
            continue;
        }
        struct argument *argument = &block->arguments[block->argument_count++];
        argument->place = mention->place;
        argument->value.name = mention->name;
        argument->value.flags |= VALUE_IN_HEADER;
        mention->value = &argument->value;
        if (mention->role == MENTION_PATTERN)
            mention->role = MENTION_DEFINITION;
        scope_define(parser, &argument->value, mention->place);
    }
    draft->first_header_mention = parser->mentions.count;
}

/* Where the entry block names its own arguments, the names that a format gave them are mere text.
 */
static void discard_header_names(struct parser *parser, const struct draft *draft, size_t end)
{
    for (size_t i = draft->first_header_mention; i < end; i++)
        if (parser->mentions.items[i].role == MENTION_PATTERN)
            parser->mentions.items[i].role = MENTION_DEFINITION;
}

/* block-arguments ::= `(` (value-id `:` type location? (`,` ...)*)? `)` */
static void parse_block_arguments(struct parser *parser)
{
    struct lexer *lexer = &parser->lexer;
    if (!lexer_accept(lexer, '(') || lexer_accept(lexer, ')'))
        return;
    do {
        parse_defined_name(parser, "a block argument");
        lexer_expect(lexer, ':', "':' and the argument's type");
        if (!skip_type(lexer))
            lexer_fail_expected(lexer, "a type");
        read_location(lexer);
    } while (lexer_accept(lexer, ','));
    lexer_expect(lexer, ')', "')' after the block arguments");
}

/* block-label ::= caret-id block-arguments? `:` */
void parse_label(struct parser *parser, struct draft *draft)
{
    struct lexer *lexer = &parser->lexer;
    const char *label = lexer->start;
    size_t first = parser->mentions.count;
    const char *end = SHORTCUT(parser, plain_arguments_end(parser, lexer->stop));
    lexer_seek(lexer, end ? end : lexer->stop);
    if (!end)
        parse_block_arguments(parser);
    lexer_expect(lexer, ':', "':' after the block's label");
    if (lexer_since(lexer, label).length > UINT32_MAX)
        fail_at(parser->context, label, "a block's label must be shorter than 4 GiB");
    size_t count = parser->mentions.count - first;
    if (count && !parser->scope->block && draft_has_format(draft))
        discard_header_names(parser, draft, first);
    size_t header_names = count || parser->scope->block ? 0 : count_header_names(parser, draft);
    if (header_names)
        append_header_block(parser, draft, header_names);
    else
        append_block(parser, count);
    struct block *block = parser->scope->block;
    block->label = label;
    block->label_length = (uint32_t)lexer_since(lexer, label).length;
    for (size_t i = 0; i < count; i++) {
        const struct mention *mention = &parser->mentions.items[first + i];
        block->arguments[i].place = mention->place;
        block->arguments[i].value.name = mention->name;
        scope_define(parser, &block->arguments[i].value, mention->place);
    }
    parser->mentions.count = first;
}

/* A region with no names of its own may see those of an earlier one, as in stablehlo.while. */
static void open_unlabelled_entry(struct parser *parser, struct draft *draft)
{
    size_t header_names = count_header_names(parser, draft);
    if (header_names) {
        append_header_block(parser, draft, header_names);
    } else if (parser->lexer.kind != '}') {
        append_block(parser, 0);
        bool shares = !draft_has_format(draft) || draft_has_trait(draft, TRAIT_SHARED_ARGUMENTS);
        const struct block *shared = shares ? draft->header_block : NULL;
        for (size_t i = 0; shared && i < shared->argument_count; i++)
            scope_rebind(parser, &shared->arguments[i].value);
    }
}

static void open_scope(struct parser *parser, struct draft *draft, struct scope *scope)
{
    struct region *region = arena_allocate(parser->arena, sizeof *region);
    *region = (struct region){.start = parser->lexer.start};
    *(draft->last_region ? &draft->last_region->next : &draft->first_region) = region;
    draft->last_region = region;
    draft->region_count++;

    *scope = *parser->scope;
    scope->owner = draft;
    scope->region = region;
    scope->block = NULL;
    scope->ops_until_stretches = parser->ops_until_stretches;
    scope->first_binding = parser->bindings.count;
    scope->first_branch = parser->branches.count;
    scope->may_hold_symbols =
        draft->definition ? draft_has_trait(draft, TRAIT_SYMBOL_TABLE)
                          : !draft->has_signature && parser->mentions.count == draft->first_result;
    if (!draft_is_certain(draft))
        scope->opaque_start = region->start;
    if (!(draft->flags & OP_GENERIC)) { /* a generic op passes on the default dialect around it */
        scope->default_dialect = draft->definition ? draft->definition->default_dialect : NO_TEXT;
        scope->dialect_owner = draft->definition;
    }
    parser->scope = scope;
}

static bool shadows_operands(const struct parser *parser, const struct draft *draft)
{
    return draft->region_count == 1 && !(draft->flags & OP_GENERIC) &&
           parser->document->op_names.items[draft->name].traits & TRAIT_SHADOWS_OPERANDS;
}

void open_region(struct parser *parser, struct draft *draft, struct scope *scope)
{
    struct lexer *lexer = &parser->lexer;
    if (++parser->depth > MAX_NESTING)
        fail_too_deep(parser->context, lexer->start);
    open_scope(parser, draft, scope);
    lexer_expect(lexer, '{', "'{' to begin a region");
    scope->shadows_operands = lexer->kind != TOKEN_LABEL && shadows_operands(parser, draft);
    if (scope->shadows_operands)
        shadowing_open(parser, draft,
                       append_block(parser, parser->mentions.count - draft->first_mention));
    else if (lexer->kind != TOKEN_LABEL)
        open_unlabelled_entry(parser, draft);
}

void close_region(struct parser *parser, struct scope *outer)
{
    const struct scope *scope = parser->scope;
    scope->region->end = parser->lexer.stop;
    if (scope->shadows_operands)
        shadowing_close(parser, scope->owner, scope->region->first);
    scope_close(parser);
    parser->scope = outer;
    parser->depth--;
    lexer_next(&parser->lexer);
}
