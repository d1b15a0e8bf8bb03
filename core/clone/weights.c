/* Takes the large data out of constants and globals. */
#include "core/clone/commands.h"
#include "core/data/numbers.h"
#include "core/dialect/conventions.h"
#include "core/dialect/values.h"
#include "core/syntax/literals.h"
#include "core/syntax/types.h"

/* The state of one removal of weights. */
struct removal {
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

static bool is_heavy(const struct removal *removal, struct text elements)
{
    struct text contents = literal_contents(elements);
    if (!text_starts_with(elements, TEXT("dense_resource")))
        return contents.length >= removal->least_size;
    const struct resource *resource = resource_find(removal->document, contents);
    return resource && resource->text.length - resource->key.length >= removal->least_size;
}

/* Passes the next heavy elements, which may stand in a dialect's body; no literal at the end. */
static struct typed_literal next_heavy(const struct removal *removal, struct scanner *scanner)
{
    while (scanner_next(scanner, LEXEME_ELEMENTS)) {
        struct typed_literal typed =
            split_typed_literal(removal->context, text_between(scanner->text.start, scanner->end));
        if (!typed.literal.start)
            continue;
        scanner->at = text_end(typed.literal);
        if (is_heavy(removal, typed.literal))
            return typed;
    }
    return (struct typed_literal){0};
}

/* Neither zero nor one where the type has room, and different for each index as long as it has.
 * Floats fill the binades below one, as trained weights do. */
static struct text nth_number(struct context *context, struct number_type type, size_t index)
{
    if (is_boolean(type))
        return text_from(index % 2 ? "false" : "true");
    if (type.kind != NUMBER_FLOAT && type.width < 3)
        return text_from(index % 2 || type.width < 2 ? "0" : "1");
    if (type.kind != NUMBER_FLOAT)
        return arena_format(context, "%zu",
                            2 + index %
                                    (((size_t)1 << (type.width < 32 ? type.width - 1 : 31)) - 2));
    size_t steps = (size_t)1 << (type.mantissa_width < 20 ? type.mantissa_width : 20);
    size_t binades = type.width >= 16 ? 12 : type.width >= 8 ? 2 : 1;
    size_t step = index / binades % steps;
    double number = (1 + (double)step / (double)steps) / (double)((size_t)2 << index % binades);
    return arena_format(context, "%.9e", number);
}

static struct text splat_for(struct removal *removal, struct text type)
{
    struct context *context = removal->context;
    const struct aliases *aliases = &removal->document->aliases;
    struct shaped_type shaped;
    if (!type.start || !split_shaped_type(context, aliases_resolve(aliases, type), &shaped))
        return NO_TEXT;
    struct text element = aliases_resolve(aliases, shaped.element);
    bool is_complex = split_shaped_type(context, element, &shaped);
    struct number_type number_type = number_type_of(is_complex ? shaped.element : element);
    if (number_type.kind == NUMBER_NONE)
        return NO_TEXT;
    struct interned *entry = intern_entry(context, &removal->counts, element);
    size_t *count = entry->data = entry->data ? entry->data : ARENA_NEW(context, size_t);
    struct text number = nth_number(context, number_type, (*count)++);
    return is_complex ? arena_format(context, "dense<(%s, %s)>", number.start, number.start)
                      : arena_format(context, "dense<%s>", number.start);
}

/* Elements that are no numbers have no splat. */
static struct text stand_in_for(struct removal *removal, struct text type)
{
    struct text splat = removal->way == WEIGHTS_SPLAT ? splat_for(removal, type) : NO_TEXT;
    return splat.start ? splat : TEXT("dense_resource<__elided__>");
}

/* As in a global, where the type comes first. */
static struct text type_before(const struct removal *removal, struct text piece,
                               struct text elements)
{
    struct lexer lexer;
    struct text type = NO_TEXT;
    lexer_init(&lexer, removal->context, text_between(piece.start, elements.start));
    while (lexer.kind != TOKEN_END) {
        bool follows_colon = lexer.kind == ':';
        lexer_next(&lexer);
        const char *start = lexer.start;
        if (follows_colon && skip_type(&lexer))
            type = lexer_since(&lexer, start);
    }
    return type;
}

static void replace_in_alias(struct removal *removal, struct alias *alias)
{
    struct buffer value = {.context = removal->context};
    const char *from = alias->value.start;
    struct scanner rest = scanner_of(removal->context, alias->value);
    for (struct typed_literal data; (data = next_heavy(removal, &rest)).literal.start;) {
        map_add(removal->context, &removal->heavy_aliases, alias);
        if (removal->way == WEIGHTS_ARGUMENTS)
            return;
        buffer_append(&value, text_between(from, data.literal.start));
        buffer_append(&value, stand_in_for(removal, data.type));
        from = text_end(data.literal);
    }
    if (!value.length)
        return;
    buffer_append(&value, text_between(from, text_end(alias->value)));
    struct text changed = buffer_finish(&value);
    rewriter_sweep(removal->rewriter, 0, alias->value);
    rewriter_replace_text(removal->rewriter, removal->document->root, alias->value, changed);
    alias->value = changed;
}

static bool names_heavy_alias(struct removal *removal, struct text text)
{
    struct scanner scanner = scanner_of(removal->context, text);
    while (map_count(&removal->heavy_aliases) && scanner_next(&scanner, LEXEME_ALIAS)) {
        const struct alias *alias = aliases_find(&removal->document->aliases, scanner.text);
        if (alias && map_get(&removal->heavy_aliases, alias))
            return true;
    }
    return false;
}

static void report(const struct removal *removal, const struct op *op, const char *reason)
{
    warn_at(removal->context, op_place(removal->document, op), "this op keeps its data: %s",
            reason);
}

static void move_to_arguments(struct removal *removal)
{
    struct rewriter *rewriter = removal->rewriter;
    op_vector *constants = &removal->constants;
    text_vector types = {0};
    for (size_t i = 0; i < constants->count; i++) {
        struct text type = rewriter_type_of(rewriter, op_result(constants->items[i], 0));
        VECTOR_PUSH(removal->context, &types, type);
    }
    struct op *top = op_in_function(removal->document, &removal->tops, constants->items[0]);
    struct argument *arguments = rewriter_add_arguments(rewriter, op_parent(top), TEXT_LIST(types));
    for (size_t i = 0; i < constants->count; i++) {
        struct value *result = op_result(constants->items[i], 0);
        rewriter_name_like(rewriter, &arguments[i].value, result);
        rewriter_replace_uses(rewriter, result, &arguments[i].value, TYPES_AGREE, NULL);
        rewriter_sweep(rewriter, 0, op_text(constants->items[i]));
        rewriter_erase(rewriter, constants->items[i]);
    }
    VECTOR_RELEASE(removal->context, &types);
    constants->count = 0;
}

static bool ends_visibility(const struct op *op, const void *document)
{
    return op_is_symbol(op) || !op->parent || op_has_trait(document, op, TRAIT_ISOLATED);
}

static void plan_argument(struct removal *removal, struct op *op, struct map *scopes)
{
    struct document *document = removal->document;
    struct op *function =
        op_climb(removal->context, scopes, op_parent(op), ends_visibility, document);
    if (op->use_count || op->result_count != 1 || op_has_symbol(op) || op_has_regions(op))
        report(removal, op, "it is no constant");
    else if (!op_is_function(document, function) ||
             op_in_function(document, &removal->tops, op)->parent->parent != op_regions(function))
        report(removal, op, "no argument of a function can reach it");
    else if (symbol_use_first_live(symbol_first_use(document, function)))
        report(removal, op, "its function is called; --inline the calls first");
    else if (!rewriter_type_of(removal->rewriter, op_result(op, 0)).start)
        report(removal, op, "its text hides its type; name your compiler with --opt");
    else {
        if (removal->constants.count &&
            op_climb(removal->context, scopes, op_parent(removal->constants.items[0]),
                     ends_visibility, document) != function)
            move_to_arguments(removal);
        VECTOR_PUSH(removal->context, &removal->constants, op);
    }
}

/* The attributes of an op that has operands say how it computes. */
static void visit(struct removal *removal, struct op *op, struct map *scopes)
{
    removal->pieces.count = 0;
    op_own_text(removal->document, op, &removal->pieces);
    for (size_t i = 0; i < removal->pieces.count; i++) {
        struct text piece = removal->pieces.items[i];
        struct scanner rest = scanner_of(removal->context, piece);
        struct typed_literal data = next_heavy(removal, &rest);
        if (removal->way == WEIGHTS_ARGUMENTS &&
            (data.literal.start || names_heavy_alias(removal, piece))) {
            plan_argument(removal, op, scopes);
            return;
        }
        if (data.literal.start && op->use_count) {
            report(removal, op, "it is no constant");
            return;
        }
        for (; data.literal.start; data = next_heavy(removal, &rest)) {
            if (text_starts_with(data.literal, TEXT("dense_resource")))
                rewriter_sweep(removal->rewriter, 0, data.literal);
            struct text type =
                data.type.start ? data.type : type_before(removal, piece, data.literal);
            rewriter_replace_text(removal->rewriter, op, data.literal, stand_in_for(removal, type));
        }
    }
}

static bool may_hold_data(struct removal *removal, const struct op *op)
{
    struct text text = text_between(op->start, op->end);
    if (op->flags & OP_DIRTY || !op_has_regions(op))
        return op->flags & OP_DIRTY || text.length >= removal->least_size ||
               map_count(&removal->heavy_aliases) || removal->document->resources.count;
    struct scanner rest = scanner_of(removal->context, text);
    return !op_lazy_body(op) || next_heavy(removal, &rest).literal.start ||
           (removal->way == WEIGHTS_ARGUMENTS && names_heavy_alias(removal, text));
}

void replace_weights(struct rewriter *rewriter, enum weights way, size_t least_size)
{
    struct removal removal = {rewriter, rewriter->context, rewriter->document, way,
                              .least_size = least_size};
    struct dependencies needed = {0};
    if (rewriter->root != rewriter->document->root)
        dependencies_add(rewriter->document, &needed, rewriter->root);
    for (size_t i = 0; i < needed.aliases.count; i++)
        replace_in_alias(&removal, needed.aliases.items[i]);
    for (struct alias *alias = rewriter->document->aliases.first;
         alias && rewriter->root == rewriter->document->root; alias = alias->next)
        replace_in_alias(&removal, alias);
    struct map scopes = {0};
    for (struct op *op = walk_next(rewriter->root, rewriter->root); op;) {
        bool is_wanted = may_hold_data(&removal, op);
        if (is_wanted)
            visit(&removal, op, &scopes);
        op = is_wanted ? walk_next(op, rewriter->root) : walk_past(op, rewriter->root);
    }
    if (removal.constants.count)
        move_to_arguments(&removal);
    dependencies_release(rewriter->context, &needed);
    map_release(rewriter->context, &scopes);
    map_release(rewriter->context, &removal.tops);
    map_release(rewriter->context, &removal.heavy_aliases);
    interner_release(rewriter->context, &removal.counts);
    VECTOR_RELEASE(rewriter->context, &removal.pieces);
    VECTOR_RELEASE(rewriter->context, &removal.constants);
}
