/* Reads an op with the ops in its regions. The recursion stops at MAX_NESTING. */
#include "core/ir/value.h"
#include "core/parse/plain.h"
#include "core/parse/reader.h"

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
        bool is_bound = mention->role == MENTION_USE && mention->value;
        *use = (struct use){NULL,
                            NULL,
                            (uint32_t)offset,
                            index++ & MAX_VALUE_NUMBER,
                            mention->length & LONGEST_KEPT_USE,
                            is_bound,
                            false};
        if (is_bound)
            use_join_list(use, mention->value);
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

static void finish_op(struct parser *parser, const struct draft *draft, struct text name)
{
    size_t use_count = 0;
    for (size_t i = draft->first_mention; i < parser->mentions.count; i++)
        use_count += parser->mentions.items[i].role != MENTION_DEFINITION;
    if (use_count > MAX_VALUE_NUMBER)
        fail_at(parser->context, draft->name_place, "too many operands");
    bool has_extra = draft->region_count || draft->symbol.start ||
                     parser->successors.count != draft->first_successor;
    struct op *op = op_create(parser->arena, draft->result_count, use_count, has_extra);
    op_set_text(op, text_between(draft->start, parser->lexer.previous_stop), name);
    op->name = draft->name;
    op->flags |= draft->flags;
    block_insert(parser->scope->block, NULL, op);
    attach_uses(parser, draft, op);
    if (has_extra)
        attach_extra(parser, draft, op);
    define_results(parser, draft, op);
    parser->mentions.count = draft->first_result;
}

/* region ::= `{` operation* (block-label operation*)* `}` */
NO_INLINE static void parse_region(struct parser *parser, struct draft *draft)
{
    const struct lexer *lexer = &parser->lexer;
    if (parser->bodies && !parser->bindings.count && skip_body(parser, draft))
        return;
    struct scope *outer = parser->scope;
    struct scope scope;
    open_region(parser, draft, &scope);
    while (lexer->kind != '}') {
        if (lexer->kind == TOKEN_END)
            fail_with_note(parser->context, lexer->previous_stop, scope.region->start,
                           "the region begins here", "expected '}', but the text ends here");
        if (lexer->kind == TOKEN_LABEL)
            parse_label(parser, draft);
        else
            parse_ops(parser);
    }
    close_region(parser, outer);
}

/* generic-operation ::= string head (`(` region (`,` region)* `)`)? tail */
static void parse_generic(struct parser *parser, struct draft *draft, const char *at)
{
    struct lexer *lexer = &parser->lexer;
    at = parse_generic_head(parser, draft, at);
    if (!is_spelled(at, " :")) {
        lexer_seek(lexer, at);
        if (lexer_accept(lexer, '(')) {
            do
                parse_region(parser, draft);
            while (lexer_accept(lexer, ','));
            lexer_expect(lexer, ')', "')' after the regions");
        }
        at = lexer->previous_stop;
    }
    parse_generic_tail(parser, draft, at);
}

static void parse_custom(struct parser *parser, struct draft *draft, const char *at)
{
    struct reader reader = {parser, draft, parser->brackets.count,
                            .list_start = parser->mentions.count};
    for (; read_custom(&reader, at); at = parser->lexer.previous_stop) {
        parse_region(parser, draft);
        reader.previous = '}';
    }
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
    note_op_name(parser, draft.name, draft.start);
    draft.definition = parser->document->op_names.items[draft.name].definition;
    draft.first_mention = draft.first_header_mention = parser->mentions.count;
    if (*draft.name_place == '"') {
        draft.flags = OP_GENERIC;
        parser->document->has_generic_ops = true;
        parse_generic(parser, &draft, name_end);
    } else {
        parse_custom(parser, &draft, name_end);
    }
    finish_op(parser, &draft, text_between(draft.name_place, name_end));
}
