/* Regions, blocks, and what all ops have in common. */
#include "core/parse/parse.h"

#include "core/ir/value.h"
#include "core/parse/parser.h"
#include "core/syntax/quoting.h"

enum {
    MAX_USES = INT32_MAX
};

ALWAYS_INLINE struct mention *push_mention(struct parser *parser, const char *place,
                                           struct text name, enum mention_role role)
{
    struct mention mention = {place, NULL, names_intern(&parser->document->value_names, name), 0,
                              role};
    VECTOR_PUSH(parser->context, &parser->mentions, mention);
    return &VECTOR_LAST(&parser->mentions);
}

static struct mention *parse_defined_name(struct parser *parser, const char *what)
{
    struct text token = lexer_text(&parser->lexer);
    lexer_expect(&parser->lexer, TOKEN_VALUE, what);
    return push_mention(parser, token.start, text_after(token, 1), MENTION_DEFINITION);
}

struct mention *parse_mention(struct parser *parser)
{
    const char *place = parser->lexer.start;
    struct text name;
    size_t number;
    if (!read_value_use(&parser->lexer, &name, &number))
        lexer_fail_expected(&parser->lexer, "an operand");
    if (number > MAX_VALUE_NUMBER)
        fail_no_such_result(parser, place);
    struct mention *mention = push_mention(parser, place, name, MENTION_USE);
    mention->number = (uint32_t)number;
    struct value *first = *names_binding(&parser->document->value_names, mention->name);
    if (first && !(mention->value = value_in_group(first, number)) &&
        !(first->flags & VALUE_IN_HEADER))
        fail_no_such_result(parser, place);
    return mention;
}

void parse_successor(struct parser *parser)
{
    VECTOR_PUSH(parser->context, &parser->successors,
                (struct successor){NULL, parser->lexer.start});
    lexer_expect(&parser->lexer, TOKEN_LABEL, "a block's label");
}

/* result-list ::= value-id (`:` integer)? (`,` value-id (`:` integer)?)* `=` */
static void parse_results(struct parser *parser, struct draft *draft)
{
    struct lexer *lexer = &parser->lexer;
    do {
        struct mention *group = parse_defined_name(parser, "a result's name");
        size_t size = 1;
        if (lexer_accept(lexer, ':')) {
            if (lexer->kind != TOKEN_NUMBER || !text_to_size(lexer_text(lexer), &size) || !size)
                lexer_fail_expected(lexer, "the number of results, which is at least 1");
            lexer_next(lexer);
        }
        /* Each result takes memory, and real ops spell a type for nearly each. */
        size_t plausible = 1024 + (size_t)(lexer->end - lexer->start);
        if (size > MAX_VALUE_NUMBER - draft->result_count || size > plausible)
            fail_at(parser->context, group->place, "too many results");
        group->number = (uint32_t)size;
        draft->result_count += size;
    } while (lexer_accept(lexer, ','));
    lexer_expect(lexer, '=', "'=' after the result names");
}

static uint32_t intern_op_name(struct parser *parser, struct text text)
{
    struct document *document = parser->document;
    uint32_t number = intern(parser->context, &document->op_name_numbers, text);
    if (number == document->op_names.count) {
        struct op_name name = {text, registry_find(document->registry, text), 0, NO_TEXT};
        if (name.definition) {
            name.traits = name.definition->traits;
            name.default_dialect = name.definition->default_dialect;
        }
        VECTOR_PUSH(parser->context, &document->op_names, name);
    }
    return number;
}

/* Where the default dialect is unknown, the name stays as written unless it is builtin's. */
static struct text qualify(struct parser *parser, struct text word)
{
    struct text dialect = parser->scope->default_dialect;
    parser->name.length = 0;
    buffer_append(&parser->name, dialect.length ? dialect : TEXT("builtin"));
    buffer_byte(&parser->name, '.');
    buffer_append(&parser->name, word);
    struct text name = buffer_text(&parser->name);
    if (!dialect.length && !registry_find(parser->document->registry, name))
        return word;
    const struct interned *known =
        interner_find(parser->context, &parser->document->op_name_numbers, name);
    return known ? known->text : arena_text(parser->context, name);
}

static void parse_op_name(struct parser *parser, struct draft *draft)
{
    struct lexer *lexer = &parser->lexer;
    struct text name = lexer_text(lexer);
    if (lexer->kind == TOKEN_STRING) {
        draft->flags = OP_GENERIC;
        name = unquote(parser->context, name);
        if (!name.length)
            fail_at(parser->context, lexer->start, "an op's name cannot be empty");
    } else if (lexer->kind != TOKEN_IDENTIFIER) {
        lexer_fail_expected(lexer, "an operation");
    } else if (!word_is_dotted(name)) {
        name = qualify(parser, name);
    }
    draft->name_place = lexer->start;
    draft->name = intern_op_name(parser, name);
    draft->definition = parser->document->op_names.items[draft->name].definition;
    lexer_next(lexer);
}

static void attach_uses(struct parser *parser, const struct draft *draft, struct op *op)
{
    struct use *use = op_uses(op);
    for (size_t i = draft->first_mention; i < parser->mentions.count; i++) {
        const struct mention *mention = &parser->mentions.items[i];
        if (mention->role == MENTION_DEFINITION)
            continue;
        if ((size_t)(mention->place - op->start) > UINT32_MAX)
            fail_at(parser->context, mention->place,
                    "an operand must be within 4 GiB of its op's start");
        use->offset = (uint32_t)(mention->place - op->start);
        if (mention->role == MENTION_USE && mention->value)
            use_link(use, mention->value);
        else
            scope_add_forward_use(parser, use, mention, draft_is_certain(draft));
        use++;
    }
}

static void attach_extra(struct parser *parser, const struct draft *draft, struct op *op)
{
    struct op_extra *extra = op_extra(op);
    extra->regions = draft->first_region;
    FOR_EACH_REGION (region, op)
        region->parent = op;
    size_t count = parser->successors.count - draft->first_successor;
    if (count) {
        extra->successor_count = (uint32_t)count;
        extra->successors =
            arena_copy(parser->context, parser->successors.items + draft->first_successor, count,
                       sizeof *extra->successors);
    }
    for (size_t i = 0; i < count; i++)
        scope_add_branch(parser, &extra->successors[i], draft_is_certain(draft));
    parser->successors.count = draft->first_successor;
    if (draft->symbol.start)
        attach_symbol(parser, draft, op);
}

static void define_results(struct parser *parser, const struct draft *draft, struct op *op)
{
    size_t number = 0;
    for (size_t i = draft->first_result; i < draft->first_mention; i++) {
        const struct mention *group = &parser->mentions.items[i];
        for (size_t j = 0; j < group->number; j++)
            op_result(op, number + j)->name = group->name;
        scope_define(parser, op_result(op, number), group->place);
        number += group->number;
    }
}

NO_INLINE static void finish_op(struct parser *parser, const struct draft *draft)
{
    size_t use_count = 0;
    for (size_t i = draft->first_mention; i < parser->mentions.count; i++)
        use_count += parser->mentions.items[i].role != MENTION_DEFINITION;
    if (use_count > MAX_USES)
        fail_at(parser->context, draft->name_place, "too many operands");
    bool has_extra = draft->first_region || draft->symbol.start ||
                     parser->successors.count != draft->first_successor;
    struct op *op = op_create(parser->context, draft->result_count, use_count, has_extra);
    op->start = draft->start;
    op->end = parser->lexer.previous_stop;
    op->name = draft->name;
    op->flags |= draft->flags;
    block_insert(parser->scope->block, NULL, op);
    attach_uses(parser, draft, op);
    if (has_extra)
        attach_extra(parser, draft, op);
    define_results(parser, draft, op);
    parser->mentions.count = draft->first_result;
}

/* operation ::= result-list? (generic-operation | custom-operation) */
static void parse_op(struct parser *parser)
{
    struct draft draft = {
        .start = parser->lexer.start,
        .first_result = parser->mentions.count,
        .first_successor = parser->successors.count,
    };
    if (parser->lexer.kind == TOKEN_VALUE)
        parse_results(parser, &draft);
    draft.first_mention = draft.first_header_mention = parser->mentions.count;
    parse_op_name(parser, &draft);
    if (draft.flags & OP_GENERIC)
        parse_generic(parser, &draft);
    else
        parse_custom(parser, &draft);
    finish_op(parser, &draft);
}

static struct block *append_block(struct parser *parser, size_t argument_count)
{
    struct scope *scope = parser->scope;
    if (argument_count > MAX_VALUE_NUMBER)
        fail_at(parser->context, parser->lexer.start, "too many block arguments");
    struct block *block = block_create(parser->context, scope->region, argument_count);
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
            *mention = (struct mention){mention->place, earlier, mention->name, 0, MENTION_USE};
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
NO_INLINE static void parse_label(struct parser *parser, struct draft *draft)
{
    struct lexer *lexer = &parser->lexer;
    const char *label = lexer->start;
    size_t first = parser->mentions.count;
    lexer_next(lexer);
    parse_block_arguments(parser);
    lexer_expect(lexer, ':', "':' after the block's label");
    if (lexer_since(lexer, label).length > UINT32_MAX)
        fail_at(parser->context, label, "a block's label must be shorter than 4 GiB");
    size_t count = parser->mentions.count - first;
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
NO_INLINE static void open_unlabelled_entry(struct parser *parser, struct draft *draft)
{
    size_t header_names = count_header_names(parser, draft);
    if (header_names) {
        append_header_block(parser, draft, header_names);
    } else if (parser->lexer.kind != '}') {
        append_block(parser, 0);
        const struct block *shared = draft_has_format(draft) ? NULL : draft->header_block;
        for (size_t i = 0; shared && i < shared->argument_count; i++)
            scope_rebind(parser, &shared->arguments[i].value);
    }
}

NO_INLINE static void open_scope(struct parser *parser, struct draft *draft, struct scope *scope)
{
    struct region *region = arena_allocate(parser->context, sizeof *region);
    *region = (struct region){.start = parser->lexer.start};
    *(draft->last_region ? &draft->last_region->next : &draft->first_region) = region;
    draft->last_region = region;
    draft->region_count++;

    *scope = *parser->scope;
    scope->owner = draft;
    scope->region = region;
    scope->block = NULL;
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

/* region ::= `{` operation* (block-label operation*)* `}` */
void parse_region(struct parser *parser, struct draft *draft)
{
    struct lexer *lexer = &parser->lexer;
    if (++parser->depth > MAX_NESTING)
        fail_too_deep(parser->context, lexer->start);
    struct scope *outer = parser->scope;
    struct scope scope;
    open_scope(parser, draft, &scope);
    lexer_expect(lexer, '{', "'{' to begin a region");
    if (lexer->kind != TOKEN_LABEL)
        open_unlabelled_entry(parser, draft);
    while (lexer->kind != '}') {
        if (lexer->kind == TOKEN_END)
            fail_with_note(parser->context, lexer->previous_stop, scope.region->start,
                           "the region begins here", "expected '}', but the text ends here");
        if (lexer->kind == TOKEN_LABEL)
            parse_label(parser, draft);
        else
            parse_op(parser);
    }
    scope.region->end = lexer->stop;
    scope_close(parser);
    parser->scope = outer;
    parser->depth--;
    lexer_next(lexer);
}

static void create_root(struct parser *parser, struct text text, struct scope *scope)
{
    struct op *root = parser->document->root = op_create(parser->context, 0, 0, true);
    root->start = text.start;
    root->end = text_end(text);
    intern_op_name(parser, TEXT("")); /* number 0, for ops that edits build: it has no traits */
    root->name = intern_op_name(parser, TEXT("builtin.module"));
    const struct op_name *name = op_name(parser->document, root);
    *scope = (struct scope){
        .region = op_extra(root)->regions = ARENA_NEW(parser->context, struct region),
        .opaque_start = text.start,
        .default_dialect = name->default_dialect,
        .dialect_owner = name->definition,
        .may_hold_symbols = true,
    };
    *scope->region = (struct region){.parent = root, .start = root->start, .end = root->end};
    parser->scope = scope;
    append_block(parser, 0);
}

/* file ::= (operation | alias-definition | metadata)* */
struct document *parse_document(struct context *context, struct registry *registry,
                                struct source *source, struct text text)
{
    struct document *document = ARENA_NEW(context, struct document);
    document->context = document->aliases.context = context;
    document->source = source;
    document->registry = registry;
    names_init(&document->value_names, context, text.length);

    struct parser parser = {{observe_alias}, context, document, .name.context = context};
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
            parse_op(&parser);
    }
    scope_close(&parser);
    check_forward_aliases(&parser);
    scope_finish(&parser);
    settle_symbols(&parser);
    return document;
}
