#include "core/dialect/constants.h"

#include "core/dialect/constraints.h"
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

static const struct model *find_model(const struct constant_models *models, struct text attribute,
                                      struct text type)
{
    struct document *document = models->document;
    struct context *context = document->context;
    enum literal_kind kind = split_typed_literal(context, attribute).kind;
    const struct model *model =
        interner_data(context, &models->models, key_for(context, kind, '=', type));
    return model ? model
                 : interner_data(context, &models->models,
                                 key_for(context, kind, '~', kind_of(document, type)));
}

/* The model's literal may have a type of its own, which the new one does not inherit. */
static struct text build_like(struct context *context, const struct model *model,
                              struct text attribute, struct text type)
{
    struct typed_literal new = split_typed_literal(context, attribute);
    struct typed_literal old =
        split_typed_literal(context, text_between(model->literal.start, text_end(model->text)));
    bool replaces_type = new.type.start &&old.type.start && !text_equal(old.type, model->type);
    struct buffer out = {.context = context};
    buffer_append(&out, text_between(model->text.start, model->literal.start));
    buffer_append(&out, replaces_type ? attribute : new.literal);
    struct text rest =
        text_between(text_end(replaces_type ? old.type : old.literal), text_end(model->text));
    for (const char *place; (place = text_find(rest, model->type));) {
        buffer_append(&out, text_between(rest.start, place));
        buffer_append(&out, type);
        rest = text_between(place + model->type.length, text_end(rest));
    }
    buffer_append(&out, rest);
    return buffer_finish(&out);
}

/* The builtin tensor for a dialect's, such as `!torch.vtensor<[3,4],f32>`; no text if it is none.
 */
static struct text builtin_tensor_for(struct context *context, struct text type)
{
    struct text parts =
        text_has(type, '<') && text_ends_with(type, TEXT(">")) ? literal_contents(type) : NO_TEXT;
    struct text sizes = take_list_item(context, &parts);
    struct text element = take_list_item(context, &parts);
    if (!text_starts_with(sizes, TEXT("[")) || !element.length)
        return NO_TEXT;
    struct buffer out = {.context = context};
    buffer_string(&out, "tensor<");
    for (struct text size; (size = take_numeral(&sizes)).start; buffer_byte(&out, 'x'))
        buffer_append(&out, size);
    buffer_append(&out, element);
    buffer_byte(&out, '>');
    return buffer_finish(&out);
}

struct text build_stated_constant(struct document *document, struct given given, struct text type)
{
    struct context *context = document->context;
    struct text resolved = aliases_resolve(&document->aliases, type);
    const struct clause_list *clauses = constraints_of(document, type_kind(context, resolved));
    struct text pattern = constraint(clauses, "constant");
    struct text data_type = constraint(clauses, "data");
    if (!pattern.start)
        return NO_TEXT;
    if (text_is(data_type, "tensor") && !(data_type = builtin_tensor_for(context, resolved)).start)
        fail_at(context, given.text.start,
                "a constant needs a shape and an element type, which '%.*s' lacks",
                TEXT_SHOWN(type));
    struct text value = data_type.start
                            ? given_as(&document->aliases, given, arena_text(context, data_type))
                            : given_alone(&document->aliases, given);
    if (number_type_of(data_type).kind != NUMBER_NONE)
        value = split_typed_literal(context, value).literal;
    return fill_constant(context, pattern, value, type);
}

/* StableHLO's ops, say, stand in a `func.func`, and have a constant of their own. */
static struct text pattern_of_body(struct builder builder, struct text kind)
{
    struct op *function = (struct op *)builder.function;
    for (struct op *op = function ? walk_next(function, function) : NULL; op;
         op = walk_next(op, function)) {
        struct text pattern =
            keyed_constraint(op_constraints(builder.document, op), "constant", kind);
        if (pattern.start)
            return pattern;
    }
    return NO_TEXT;
}

static void check_element(struct document *document, struct text constant, struct given given,
                          struct text type)
{
    struct shaped_type shaped;
    struct text element = aliases_resolve(&document->aliases, type);
    struct text name = text_between(constant.start, bytes_skip(constant.start, BYTE_IDENTIFIER));
    const struct clause_list *clauses = constraints_of(document, name);
    if (split_shaped_type(document->context, element, &shaped))
        element = aliases_resolve(&document->aliases, shaped.element);
    if (*element.start != '!' && constraint(clauses, "elements").start &&
        !constraint_lists(clauses, "elements", element))
        fail_at(document->context, given.text.start,
                "'%.*s' cannot have the type '%.*s', and the input shows no constant that can",
                TEXT_SHOWN(name), TEXT_SHOWN(type));
}

struct text build_given_constant(const struct constant_models *models, struct builder builder,
                                 struct given given, struct text type)
{
    struct document *document = models->document;
    struct context *context = document->context;
    struct text resolved = aliases_resolve(&document->aliases, type);
    if (text_starts_with(resolved, TEXT("complex<")) && *given.text.start != '#')
        return fill_constant(context, TEXT("complex.constant $value : $type"),
                             given_as_pair(&document->aliases, given, resolved), type);
    bool is_builtin = *resolved.start != '!';
    struct text text = is_builtin ? NO_TEXT : build_stated_constant(document, given, type);
    if (text.start)
        return text;
    struct text attribute = is_builtin     ? given_as(&document->aliases, given, type)
                            : given.tensor ? given_alone(&document->aliases, given)
                                           : given.text;
    const struct model *model = find_model(models, attribute, type);
    struct text pattern = model ? NO_TEXT : pattern_of_body(builder, kind_of(document, type));
    if (!model && !is_builtin && *attribute.start != '[')
        warn_at(context, given.text.start,
                "the input has no such constant of the type '%.*s', so its op is a guess",
                TEXT_SHOWN(type));
    text = model           ? build_like(context, model, attribute, type)
           : pattern.start ? fill_constant(context, pattern, attribute, type)
                           : build_constant(builder, attribute, type);
    check_element(document, text, given, type);
    return text;
}

static const struct named_attribute *constant_value(struct document *document, const struct op *op)
{
    const struct record *record = op_record(document, op);
    if (record->properties.count == 1)
        return record->properties.items;
    return record_attribute(document->context, record, TEXT("value"));
}

bool constants_differ(struct document *document, const struct op *a, const struct op *b)
{
    const struct named_attribute *first = constant_value(document, a);
    const struct named_attribute *second = constant_value(document, b);
    if (first && second && first->value.start && second->value.start) {
        struct typed_literal one = split_typed_literal(document->context, first->value);
        struct typed_literal other = split_typed_literal(document->context, second->value);
        return !types_equal(&document->aliases, first->value, second->value, a->start) &&
               !(one.kind == LITERAL_NUMBER && text_equal(one.literal, other.literal));
    }
    struct model one;
    struct model other;
    enum literal_kind kind;
    return !read_model(document, a, &one, &kind) || !read_model(document, b, &other, &kind) ||
           !types_equal(&document->aliases, one.literal, other.literal, a->start);
}
