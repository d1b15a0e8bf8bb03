#include "core/dialect/constants.h"

#include "core/dialect/conventions.h"
#include "core/dialect/values.h"
#include "core/syntax/literals.h"
#include "core/syntax/numbers.h"
#include "core/syntax/types.h"

struct model {
    struct text text; /* from the name up to any location */
    struct text literal, type;
};

/* Only an op with one literal and no other attribute shows how to spell another. */
static bool read_model(struct document *document, const struct op *op, struct model *model,
                       enum literal_kind *kind)
{
    const struct record *record = op_written_record(document, op);
    const char *end = record->location.start ? record->location.start : op->end;
    model->text = text_trim(text_between(op_place(document, op), end));
    if (!(op->flags & OP_GENERIC) && record->attributes.count)
        return false;
    size_t count = 0;
    struct lexer lexer;
    lexer_init(&lexer, document->context, model->text);
    for (lexer_next(&lexer); lexer.kind != TOKEN_END;) {
        enum literal_kind found = literal_kind_at(&lexer);
        struct lexer ahead = lexer;
        if (found != LITERAL_OTHER && found != LITERAL_ARRAY && skip_literal(&ahead)) {
            model->literal = lexer_since(&ahead, lexer.start);
            *kind = found;
            count++;
        } else if (lexer.kind == '(' || !skip_type(&ahead)) {
            ahead = lexer_peek(&lexer);
        }
        lexer = ahead;
    }
    return count == 1;
}

static struct text key_for(struct context *context, enum literal_kind kind, char sort,
                           struct text type)
{
    return arena_format(context, "%d%c%.*s", (int)kind, sort, (int)type.length, type.start);
}

static struct text kind_of(struct document *document, struct text type)
{
    return type_kind(document->context, aliases_resolve(&document->aliases, type));
}

static void add_model(struct constant_models *models, struct text key, const struct model *model)
{
    struct interned *entry = intern_entry(models->document->context, &models->models, key);
    if (!entry->data)
        entry->data = arena_copy(models->document->context, model, 1, sizeof *model);
}

void constant_models_index(struct constant_models *models)
{
    struct document *document = models->document;
    FOR_EACH_NESTED_OP (op, document->root) {
        struct model model;
        enum literal_kind kind = LITERAL_OTHER;
        if (op->result_count != 1 || !op_is_constant(document, op) ||
            !read_model(document, op, &model, &kind))
            continue;
        model.type = value_type(document, op_result(op, 0));
        if (!model.type.start ||
            !text_has(text_take_word(&(struct text){model.text.start, model.text.length}), '.'))
            continue;
        add_model(models, key_for(document->context, kind, '=', model.type), &model);
        if (text_find(text_between(text_end(model.literal), text_end(model.text)), model.type))
            add_model(models, key_for(document->context, kind, '~', kind_of(document, model.type)),
                      &model);
    }
}

static struct text number_of_type(struct context *context, struct text number, struct text type)
{
    struct number_type number_type = number_type_of(type);
    const char *digits_end = bytes_skip(number.start + (*number.start == '-'), BYTE_DIGIT);
    if (number_type.kind == NUMBER_FLOAT && digits_end == text_end(number))
        return arena_format(context, "%.*s.0", (int)number.length, number.start);
    bool is_bits = number_type.kind == NUMBER_FLOAT && text_starts_with(number, TEXT("0x"));
    if (number_type.kind && !is_bits && !number_fits(number, number_type))
        fail_at(context, number.start, "this number cannot have the type '%.*s'", TEXT_SHOWN(type));
    return number;
}

struct text attribute_of_type(struct document *document, struct text attribute, struct text type)
{
    struct context *context = document->context;
    struct typed_literal typed = split_typed_literal(context, attribute);
    struct text resolved = aliases_resolve(&document->aliases, type);
    bool is_builtin = *resolved.start != '!';
    if (typed.type.start && is_builtin &&
        !types_equal(&document->aliases, typed.type, type, attribute.start))
        fail_at(context, typed.type.start, "the type here is '%.*s'", TEXT_SHOWN(type));
    bool is_scalar = typed.kind == LITERAL_NUMBER || typed.kind == LITERAL_BOOLEAN;
    bool is_other = typed.kind == LITERAL_OTHER || !number_type_of(resolved).kind;
    if (!is_builtin || (typed.type.start && !is_scalar) ||
        (!is_scalar && typed.kind != LITERAL_ELEMENTS && is_other))
        return attribute;
    struct shaped_type shaped;
    bool is_shaped = split_shaped_type(context, resolved, &shaped);
    struct text element =
        is_shaped ? aliases_resolve(&document->aliases, shaped.element) : resolved;
    if (is_shaped ? !shaped.is_ranked || text_has(shaped.shape, '?') ||
                        text_is(shaped.keyword, "memref") || text_is(shaped.keyword, "complex")
                  : !is_scalar || !number_type_of(element).kind)
        fail_at(context, attribute.start, "no such constant can have the type '%.*s'",
                TEXT_SHOWN(type));
    if (typed.kind == LITERAL_BOOLEAN && !text_is(element, "i1"))
        fail_at(context, attribute.start, "a boolean cannot have the type '%.*s'",
                TEXT_SHOWN(type));
    struct text literal = typed.kind == LITERAL_NUMBER
                              ? number_of_type(context, typed.literal, element)
                              : typed.literal;
    if (typed.kind == LITERAL_BOOLEAN && !is_shaped)
        return literal;
    bool is_splat = is_shaped && is_scalar;
    return arena_format(context, "%s%.*s%s : %.*s", is_splat ? "dense<" : "", (int)literal.length,
                        literal.start, is_splat ? ">" : "", (int)type.length, type.start);
}

struct text build_constant_like(const struct constant_models *models, struct builder builder,
                                struct text attribute, struct text type)
{
    struct document *document = models->document;
    struct context *context = document->context;
    struct typed_literal typed = split_typed_literal(context, attribute);
    const struct model *model =
        interner_data(context, &models->models, key_for(context, typed.kind, '=', type));
    if (!model)
        model = interner_data(context, &models->models,
                              key_for(context, typed.kind, '~', kind_of(document, type)));
    if (!model && *aliases_resolve(&document->aliases, type).start == '!' &&
        typed.kind != LITERAL_ARRAY)
        warn_at(context, attribute.start,
                "the input has no such constant of the type '%.*s', so its op is a guess",
                TEXT_SHOWN(type));
    if (!model)
        return build_constant(builder, attribute, type);
    struct buffer out = {.context = context};
    buffer_append(&out, text_between(model->text.start, model->literal.start));
    buffer_append(&out, typed.literal);
    struct text rest = text_between(text_end(model->literal), text_end(model->text));
    for (const char *place; (place = text_find(rest, model->type));) {
        buffer_append(&out, text_between(rest.start, place));
        buffer_append(&out, type);
        rest = text_between(place + model->type.length, text_end(rest));
    }
    buffer_append(&out, rest);
    return buffer_finish(&out);
}
