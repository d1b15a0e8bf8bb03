#include "core/dialect/constants.h"

#include "core/data/given.h"
#include "core/dialect/conventions.h"
#include "core/dialect/values.h"
#include "core/syntax/literals.h"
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

struct text attribute_of_type(struct document *document, struct text attribute, struct text type)
{
    if (*aliases_resolve(&document->aliases, type).start == '!')
        return attribute;
    return given_as(&document->aliases, (struct given){.text = attribute}, type);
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
