/* Takes the large data out of constants and globals. */
#include "core/clone/commands.h"
#include "core/dialect/conventions.h"
#include "core/dialect/values.h"
#include "core/syntax/literals.h"
#include "core/syntax/numbers.h"
#include "core/syntax/types.h"

struct weigher {
    struct rewriter *rewriter;
    struct context *context;
    struct document *document;
    enum weights way;
    size_t least_size;
    struct map heavy_aliases, tops;
    struct interner counts; /* of the splats of each element type */
    text_vector pieces;
    op_vector constants; /* of one function, on their way to being arguments */
};

static bool is_heavy(const struct weigher *weigher, struct text elements)
{
    struct text contents = literal_contents(elements);
    if (!text_starts_with(elements, TEXT("dense_resource")))
        return contents.length >= weigher->least_size;
    const struct resource *resource = resource_find(weigher->document, contents);
    return resource && resource->text.length - resource->key.length >= weigher->least_size;
}

/* Passes the next heavy elements in `rest`; no literal at the end. They may stand in a dialect's
 * body, where the lexer does not look. */
static struct typed_literal next_heavy(const struct weigher *weigher, struct text *rest)
{
    for (const char *at = rest->start, *end = text_end(*rest); at < end;) {
        const char *word = at;
        at = *at == '"'                      ? lexer_string_end(weigher->context, at, end)
             : *at == '/' && at[1] == '/'    ? lexer_comment_end(at, end)
             : byte_is(*at, BYTE_IDENTIFIER) ? bytes_skip(at, BYTE_IDENTIFIER)
                                             : at + 1;
        if (*at != '<' || (*word != 'd' && *word != 's'))
            continue;
        struct lexer lexer;
        lexer_init(&lexer, weigher->context, text_between(word, end));
        struct typed_literal typed = literal_kind_at(&lexer) == LITERAL_ELEMENTS
                                         ? read_typed_literal(&lexer)
                                         : (struct typed_literal){0};
        at = typed.literal.start ? text_end(typed.literal) : at;
        *rest = text_between(at, end);
        if (typed.literal.start && is_heavy(weigher, typed.literal))
            return typed;
    }
    return (struct typed_literal){0};
}

static struct text splat_for(struct weigher *weigher, struct text type)
{
    struct context *context = weigher->context;
    const struct aliases *aliases = &weigher->document->aliases;
    struct shaped_type shaped;
    if (!type.start || !split_shaped_type(context, aliases_resolve(aliases, type), &shaped))
        return NO_TEXT;
    struct text element = aliases_resolve(aliases, shaped.element);
    bool is_complex = split_shaped_type(context, element, &shaped);
    struct number_type number_type = number_type_of(is_complex ? shaped.element : element);
    if (number_type.kind == NUMBER_NONE)
        return NO_TEXT;
    struct interned *entry = intern_entry(context, &weigher->counts, element);
    size_t *count = entry->data = entry->data ? entry->data : ARENA_NEW(context, size_t);
    struct text number = nth_number(context, number_type, (*count)++);
    return is_complex ? arena_format(context, "dense<(%s, %s)>", number.start, number.start)
                      : arena_format(context, "dense<%s>", number.start);
}

/* Elements that are no numbers have no splat. */
static struct text stand_in_for(struct weigher *weigher, struct text type)
{
    struct text splat = weigher->way == WEIGHTS_SPLAT ? splat_for(weigher, type) : NO_TEXT;
    return splat.start ? splat : TEXT("dense_resource<__elided__>");
}

/* As in a global, where the type comes first. */
static struct text type_before(const struct weigher *weigher, struct text piece,
                               struct text elements)
{
    struct lexer lexer;
    struct text type = NO_TEXT;
    lexer_init(&lexer, weigher->context, text_between(piece.start, elements.start));
    while (lexer.kind != TOKEN_END) {
        bool follows_colon = lexer.kind == ':';
        lexer_next(&lexer);
        const char *start = lexer.start;
        if (follows_colon && skip_type(&lexer))
            type = lexer_since(&lexer, start);
    }
    return type;
}

static void replace_in_alias(struct weigher *weigher, struct alias *alias)
{
    struct buffer value = {.context = weigher->context};
    const char *from = alias->value.start;
    struct text rest = alias->value;
    for (struct typed_literal data; (data = next_heavy(weigher, &rest)).literal.start;) {
        map_add(weigher->context, &weigher->heavy_aliases, alias);
        if (weigher->way == WEIGHTS_ARGUMENTS)
            return;
        buffer_append(&value, text_between(from, data.literal.start));
        buffer_append(&value, stand_in_for(weigher, data.type));
        from = text_end(data.literal);
    }
    if (!value.length)
        return;
    buffer_append(&value, text_between(from, text_end(alias->value)));
    rewriter_set_alias(weigher->rewriter, alias, buffer_finish(&value));
}

static bool names_heavy_alias(struct weigher *weigher, struct text text)
{
    struct reference_scan scan = references_in(weigher->context, text);
    while (map_count(&weigher->heavy_aliases) && reference_next(&scan)) {
        const struct alias *alias = scan.kind == REFERENCE_ALIAS
                                        ? aliases_find(&weigher->document->aliases, scan.text)
                                        : NULL;
        if (alias && map_get(&weigher->heavy_aliases, alias))
            return true;
    }
    return false;
}

static void report(const struct weigher *weigher, const struct op *op, const char *reason)
{
    warn_at(weigher->context, op_place(weigher->document, op), "this op keeps its data: %s",
            reason);
}

static void move_to_arguments(struct weigher *weigher)
{
    struct rewriter *rewriter = weigher->rewriter;
    op_vector *constants = &weigher->constants;
    text_vector types = {0};
    for (size_t i = 0; i < constants->count; i++) {
        struct text type = rewriter_type_of(rewriter, op_result(constants->items[i], 0));
        VECTOR_PUSH(weigher->context, &types, type);
    }
    struct op *top = op_in_function(weigher->document, &weigher->tops, constants->items[0]);
    struct argument *arguments = rewriter_add_arguments(rewriter, op_parent(top), TEXT_LIST(types));
    for (size_t i = 0; i < constants->count; i++) {
        struct value *result = op_result(constants->items[i], 0);
        rewriter_name_argument(rewriter, &arguments[i].value, result);
        rewriter_replace_uses(rewriter, result, &arguments[i].value, TYPES_AGREE, NULL);
        rewriter_sweep_after(rewriter, constants->items[i]);
        rewriter_erase(rewriter, constants->items[i]);
    }
    VECTOR_RELEASE(weigher->context, &types);
    constants->count = 0;
}

static bool ends_visibility(const struct op *op, const void *document)
{
    return op_is_symbol(op) || !op->parent || op_has_trait(document, op, TRAIT_ISOLATED);
}

static void plan_argument(struct weigher *weigher, struct op *op, struct map *scopes)
{
    struct document *document = weigher->document;
    struct op *function =
        op_climb(weigher->context, scopes, op_parent(op), ends_visibility, document);
    if (op->use_count || op->result_count != 1 || op_has_symbol(op) || op_has_regions(op))
        report(weigher, op, "it is no constant");
    else if (!op_is_function(document, function) ||
             op_in_function(document, &weigher->tops, op)->parent->parent != op_regions(function))
        report(weigher, op, "no argument of a function can reach it");
    else if (symbol_use_first_live(symbol_first_use(document, function)))
        report(weigher, op, "its function is called; --inline the calls first");
    else if (!rewriter_type_of(weigher->rewriter, op_result(op, 0)).start)
        report(weigher, op, "its text hides its type; name your compiler with --opt");
    else {
        if (weigher->constants.count &&
            op_climb(weigher->context, scopes, op_parent(weigher->constants.items[0]),
                     ends_visibility, document) != function)
            move_to_arguments(weigher);
        VECTOR_PUSH(weigher->context, &weigher->constants, op);
    }
}

/* The attributes of an op that has operands say how it computes. */
static void visit(struct weigher *weigher, struct op *op, struct map *scopes)
{
    weigher->pieces.count = 0;
    op_own_text(weigher->document, op, &weigher->pieces);
    for (size_t i = 0; i < weigher->pieces.count; i++) {
        struct text piece = weigher->pieces.items[i];
        struct text rest = piece;
        struct typed_literal data = next_heavy(weigher, &rest);
        if (weigher->way == WEIGHTS_ARGUMENTS &&
            (data.literal.start || names_heavy_alias(weigher, piece))) {
            plan_argument(weigher, op, scopes);
            return;
        }
        if (data.literal.start && op->use_count) {
            report(weigher, op, "it is no constant");
            return;
        }
        for (; data.literal.start; data = next_heavy(weigher, &rest)) {
            if (text_starts_with(data.literal, TEXT("dense_resource")))
                rewriter_sweep_resource(weigher->rewriter, literal_contents(data.literal));
            struct text type =
                data.type.start ? data.type : type_before(weigher, piece, data.literal);
            rewriter_replace_elements(weigher->rewriter, op, data.literal,
                                      stand_in_for(weigher, type));
        }
    }
}

static bool may_hold_data(struct weigher *weigher, const struct op *op)
{
    struct text text = text_between(op->start, op->end);
    if (op->flags & OP_DIRTY || !op_has_regions(op))
        return op->flags & OP_DIRTY || text.length >= weigher->least_size ||
               map_count(&weigher->heavy_aliases) || weigher->document->resources.count;
    struct text rest = text;
    return !op_lazy_body(op) || next_heavy(weigher, &rest).literal.start ||
           (weigher->way == WEIGHTS_ARGUMENTS && names_heavy_alias(weigher, text));
}

void replace_weights(struct rewriter *rewriter, enum weights way, size_t least_size)
{
    struct weigher weigher = {rewriter, rewriter->context, rewriter->document, way,
                              .least_size = least_size};
    struct dependencies needed = {0};
    if (rewriter->root != rewriter->document->root)
        dependencies_add(rewriter->document, &needed, rewriter->root);
    for (size_t i = 0; i < needed.aliases.count; i++)
        replace_in_alias(&weigher, needed.aliases.items[i]);
    for (struct alias *alias = rewriter->document->aliases.first;
         alias && rewriter->root == rewriter->document->root; alias = alias->next)
        replace_in_alias(&weigher, alias);
    struct map scopes = {0};
    for (struct op *op = walk_next(rewriter->root, rewriter->root); op;) {
        bool is_wanted = may_hold_data(&weigher, op);
        if (is_wanted)
            visit(&weigher, op, &scopes);
        op = is_wanted ? walk_next(op, rewriter->root) : walk_past(op, rewriter->root);
    }
    if (weigher.constants.count)
        move_to_arguments(&weigher);
    dependencies_release(rewriter->context, &needed);
    map_release(rewriter->context, &scopes);
    map_release(rewriter->context, &weigher.tops);
    map_release(rewriter->context, &weigher.heavy_aliases);
    interner_release(rewriter->context, &weigher.counts);
    VECTOR_RELEASE(rewriter->context, &weigher.pieces);
    VECTOR_RELEASE(rewriter->context, &weigher.constants);
}
