#include "core/clone/bind.h"

#include "core/dialect/conventions.h"

static struct value *find_argument(struct document *document, const struct op *function,
                                   const struct map *arguments, struct text spelling)
{
    value_name name = names_intern(&document->value_names, text_after(spelling, 1));
    struct value *argument = map_get_at(arguments, function, name);
    if (!argument || argument->flags & VALUE_ERASED)
        fail_at(document->context, op_place(document, function),
                argument ? "the argument '%.*s' is bound twice"
                         : "this function has no argument '%.*s'",
                TEXT_SHOWN(spelling));
    return argument;
}

/* The constant takes over the argument's name. */
static struct op *bind(struct rewriter *rewriter, const struct constant_models *models,
                       struct value *argument, struct given given, struct op *first)
{
    struct document *document = rewriter->document;
    struct op *function = value_owner(argument);
    struct builder builder = builder_like(document, function);
    struct text type = rewriter_type_of(rewriter, argument);
    if (!type.start)
        fail_undefined_op(document, function, "tell the type of an argument");
    struct text text = build_given_constant(models, builder, given, type);
    struct fragment fragment = {text, .result_count = 1, .result_names = &argument->name};
    struct op *constant = rewriter_create(rewriter, &fragment, point_before(first));
    if (builder.is_generic && op_record(document, constant)->is_complete)
        rewriter_set_form(rewriter, constant, FORM_GENERIC, "print the generic form");
    rewriter_replace_uses(rewriter, argument, op_result(constant, 0), TYPES_AGREE, NULL);
    rewriter_erase_value(rewriter, argument);
    return constant;
}

/* A function whose arguments have been bound. */
struct bound {
    struct rewriter *rewriter;
    const struct block *entry;
    struct op **constants; /* by argument; null for one that stays */
    struct map climbs;
};

static bool is_op(const struct op *op, const void *other)
{
    return op == other;
}

/* A call from outside that passes no constant is taken at the user's word. */
static void check_passed(struct bound *bound, const struct use *operand, const struct op *constant)
{
    struct document *document = bound->rewriter->document;
    struct op *source = operand->value ? value_defining_op(operand->value) : NULL;
    if (!operand->value || source == constant)
        return;
    if (source && op_is_constant(document, source)
            ? constants_differ(document, source, constant)
            : op_climb(document->context, &bound->climbs, use_owner(operand), is_op,
                       bound->entry->parent->parent) != NULL)
        fail_at(document->context, use_place(operand),
                "this call passes another value than the one that is bound; bind a clone, and move "
                "only the calls that agree with --replace-uses and --uses-in");
}

static void shorten_call(struct bound *bound, const struct symbol_use *use)
{
    struct document *document = bound->rewriter->document;
    const struct record *record = op_record(document, use->user);
    if (!op_callee(document, use->user).start ||
        record->operand_count < bound->entry->argument_count)
        fail_at(document->context, symbol_use_place(use),
                "this is no call with the function's arguments, so it cannot follow --bind");
    for (size_t i = 0; i < bound->entry->argument_count; i++) {
        struct use *operand = &op_uses(use->user)[record->operands[i].index];
        if (bound->constants[i]) {
            check_passed(bound, operand, bound->constants[i]);
            rewriter_erase_operand(bound->rewriter, operand);
        }
    }
}

void bind_arguments(struct rewriter *rewriter, const struct constant_models *models,
                    struct op *function, change_vector bindings)
{
    struct document *document = rewriter->document;
    struct block *entry = op_is_function(document, function) && op_regions(function)
                              ? op_regions(function)->first
                              : NULL;
    if (!entry || !entry->first)
        fail_at(rewriter->context, op_place(document, function),
                "--bind needs a function with a body, and this '%.*s' is none",
                TEXT_SHOWN(op_name(document, function)->text));
    struct map arguments = {0};
    for (size_t i = 0; i < entry->argument_count; i++)
        *map_place(rewriter->context, &arguments, function, entry->arguments[i].value.name) =
            &entry->arguments[i].value;
    struct op *first = entry->first;
    rewriter_attach_comments(first, OP_WITH_COMMENTS_ABOVE);
    struct bound bound = {
        rewriter, entry,
        .constants = arena_array(rewriter->context, entry->argument_count, sizeof(struct op *))};
    for (size_t i = 0; i < bindings.count; i++) {
        struct value *argument =
            find_argument(document, function, &arguments, bindings.items[i].key);
        bound.constants[argument->number] =
            bind(rewriter, models, argument, bindings.items[i].value, first);
    }
    map_release(rewriter->context, &arguments);
    FOR_EACH_SYMBOL_USE (use, document, function)
        if (!use->inner)
            shorten_call(&bound, use);
    map_release(rewriter->context, &bound.climbs);
}
