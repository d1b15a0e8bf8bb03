/* What all ops have in common: results, name, uses and successors. */
#include "core/ir/value.h"
#include "core/parse/plain.h"
#include "core/syntax/quoting.h"

enum {
    MAX_USES = (1 << 30) - 1
};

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

/* result-list ::= value-id (`:` integer)? (`,` value-id (`:` integer)?)* `=` */
NO_INLINE static void parse_results(struct parser *parser, struct draft *draft)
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
        draft->result_count += (uint32_t)size;
    } while (lexer_accept(lexer, ','));
    lexer_expect(lexer, '=', "'=' after the result names");
}

uint32_t intern_op_name(struct document *document, struct text text)
{
    uint32_t number = intern(document->context, &document->op_name_numbers, text);
    if (number == document->op_names.count) {
        struct op_name name = {.text = text, .definition = registry_find(document->registry, text)};
        name.is_dotted = byte_is(text.start[0], BYTE_LETTER) && word_is_dotted(text);
        if (name.definition) {
            name.traits = name.definition->traits;
            name.has_format = name.definition->format != NULL;
            name.default_dialect = name.definition->default_dialect;
        }
        name.latest = document->root->start;
        VECTOR_PUSH(document->context, &document->op_names, name);
    }
    return number;
}

struct text with_default_dialect(struct parser *parser, struct text word)
{
    struct text dialect = parser->scope->default_dialect;
    parser->name.length = 0;
    buffer_append(&parser->name, dialect.length ? dialect : TEXT("builtin"));
    buffer_byte(&parser->name, '.');
    buffer_append(&parser->name, word);
    return buffer_text(&parser->name);
}

/* Where the default dialect is unknown, the name stays as written unless it is builtin's. */
static struct text qualify(struct parser *parser, struct text word)
{
    struct text name = with_default_dialect(parser, word);
    if (!parser->scope->default_dialect.length && !registry_find(parser->document->registry, name))
        return word;
    const struct interned *known =
        interner_find(parser->context, &parser->document->op_name_numbers, name);
    return known ? known->text : arena_text(parser->context, name);
}

/* Prose, or the position in a diagnostic, would be read as an op that swallows what follows. At the
 * top level no dialect is the default, but older files have `func @f` and `return %x` there. */
static bool is_prose(const struct parser *parser, const struct draft *draft)
{
    const struct lexer *lexer = &parser->lexer;
    struct text word = lexer_text(lexer);
    if (word_is_dotted(word))
        return lexer->stop[0] == ':' && byte_is(lexer->stop[1], BYTE_DIGIT);
    if (parser->scope->owner || draft->result_count ||
        registry_bare_name(parser->document->registry, word) != BARE_UNKNOWN)
        return false;
    struct lexer next = lexer_peek(lexer);
    return next.starts_line ||
           !(next.kind == TOKEN_SYMBOL || next.kind == TOKEN_VALUE || next.kind == '{' ||
             (next.kind == TOKEN_IDENTIFIER && is_visibility(lexer_text(&next))));
}

/* Returns the end of the name. */
NO_INLINE static const char *parse_op_name(struct parser *parser, struct draft *draft)
{
    struct lexer *lexer = &parser->lexer;
    struct text name = lexer_text(lexer);
    if (lexer->kind == TOKEN_STRING) {
        name = unquote(parser->context, name);
        if (!name.length)
            fail_at(parser->context, lexer->start, "an op's name cannot be empty");
    } else if (lexer->kind != TOKEN_IDENTIFIER) {
        lexer_fail_expected(lexer, "an operation");
    } else if (is_prose(parser, draft)) {
        fail_at(parser->context, lexer->start,
                "'%.*s' is no op's name; remove the text that is not IR", TEXT_SHOWN(name));
    } else if (!word_is_dotted(name)) {
        name = qualify(parser, name);
    }
    draft->name_place = lexer->start;
    draft->name = intern_op_name(parser->document, name);
    return lexer->stop;
}

/* A dotted name that an earlier op had too, bare or in quotes. */
static const char *plain_op_name_end(struct parser *parser, struct draft *draft, const char *at)
{
    const struct document *document = parser->document;
    bool is_quoted = *at == '"';
    const char *end = bytes_skip_padded(at + is_quoted, BYTE_IDENTIFIER);
    const struct interned *entry = interner_find(parser->context, &document->op_name_numbers,
                                                 text_between(at + is_quoted, end));
    if (!entry || (is_quoted && *end != '"'))
        return NULL;
    draft->name_place = at;
    draft->name = (uint32_t)(entry - document->op_name_numbers.entries.items);
    return document->op_names.items[draft->name].is_dotted ? end + is_quoted : NULL;
}

/* Reads the results and the name, and returns the name's end. The lexer may lag behind that. */
static const char *parse_opening(struct parser *parser, struct draft *draft)
{
    struct lexer *lexer = &parser->lexer;
    const char *at = lexer->start;
    if (lexer->kind == TOKEN_VALUE && is_spelled(lexer->stop, " = ")) {
        at = push_defined_name(parser, at) + strlen(" = ");
        draft->result_count = 1;
    } else if (lexer->kind == TOKEN_VALUE) {
        parse_results(parser, draft);
        at = lexer->start;
    }
    const char *end =
        at < lexer->end ? SHORTCUT(parser, plain_op_name_end(parser, draft, at)) : NULL;
    if (end)
        return end;
    if (at != lexer->start)
        lexer_seek(lexer, at - 1);
    return parse_op_name(parser, draft);
}

static void attach_uses(struct parser *parser, const struct draft *draft, struct op *op)
{
    uint32_t index = 0;
    for (size_t i = draft->first_mention, count = parser->mentions.count; i < count; i++) {
        const struct mention *mention = &parser->mentions.items[i];
        if (mention->role == MENTION_DEFINITION)
            continue;
        size_t offset = (size_t)(mention->place - draft->start);
        if (offset > UINT32_MAX)
            fail_at(parser->context, mention->place,
                    "an operand must be within 4 GiB of its op's start");
        struct use *use = &op_uses(op)[index];
        *use = (struct use){NULL, NULL, (uint32_t)offset, index++ & MAX_USES, false, false};
        if (mention->role == MENTION_USE && mention->value)
            use_link(use, mention->value);
        else
            scope_add_forward_use(parser, use, mention, draft_is_certain(draft));
    }
}

NO_INLINE static void attach_extra(struct parser *parser, const struct draft *draft, struct op *op)
{
    struct op_extra *extra = op_extra(op);
    extra->regions = draft->first_region;
    FOR_EACH_REGION (region, op)
        region->parent = op;
    size_t count = parser->successors.count - draft->first_successor;
    if (count) {
        extra->successor_count = (uint32_t)count;
        extra->successors =
            arena_copy(parser->arena, parser->successors.items + draft->first_successor, count,
                       sizeof *extra->successors);
    }
    for (size_t i = 0; i < count; i++)
        scope_add_branch(parser, &extra->successors[i], draft_is_certain(draft));
    parser->successors.count = draft->first_successor;
    if (draft->body)
        attach_body(parser, draft, op);
    if (draft->symbol.start)
        attach_symbol(parser, draft, op);
}

static void define_results(struct parser *parser, const struct draft *draft, struct op *op)
{
    struct value *first = op_result(op, 0); /* results stand last first */
    for (size_t i = draft->first_result; i < draft->first_mention; i++) {
        const struct mention *group = &parser->mentions.items[i];
        first->name = group->name;
        for (size_t j = 1; j < group->number; j++)
            (first - j)->name = group->name;
        scope_define(parser, first, group->place);
        first -= group->number;
    }
}

static void finish_op(struct parser *parser, const struct draft *draft)
{
    size_t use_count = 0;
    for (size_t i = draft->first_mention; i < parser->mentions.count; i++)
        use_count += parser->mentions.items[i].role != MENTION_DEFINITION;
    if (use_count > MAX_USES)
        fail_at(parser->context, draft->name_place, "too many operands");
    bool has_extra = draft->region_count || draft->symbol.start ||
                     parser->successors.count != draft->first_successor;
    struct op *op = op_create(parser->arena, draft->result_count, use_count, has_extra);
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
void parse_op(struct parser *parser)
{
    static const struct draft empty; /* copying it is quicker than clearing as many bytes */
    struct draft draft = empty;
    draft.start = parser->lexer.start;
    draft.first_result = parser->mentions.count;
    draft.first_successor = parser->successors.count;
    prefetch_ahead(draft.start);
    prefetch_ahead(parser->arena->arena_next);
    const char *name_end = parse_opening(parser, &draft);
    struct op_name *name = &parser->document->op_names.items[draft.name];
    if (parser->body_start && name->latest < parser->body_start) {
        VECTOR_PUSH(parser->context, &parser->body_op_names, draft.name);
        name->latest = draft.start;
    }
    draft.definition = name->definition;
    draft.first_mention = draft.first_header_mention = parser->mentions.count;
    if (*draft.name_place == '"') {
        draft.flags = OP_GENERIC;
        parse_generic(parser, &draft, name_end);
    } else {
        parse_custom(parser, &draft, name_end);
    }
    finish_op(parser, &draft);
}
