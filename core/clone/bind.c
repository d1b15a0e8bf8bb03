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
static void bind(struct rewriter *rewriter, const struct constant_models *models,
                 struct value *argument, struct text attribute, struct op *first)
{
    struct document *document = rewriter->document;
    struct op *function = value_owner(argument);
    struct builder builder = builder_like(document, function);
    struct text type = rewriter_type_of(rewriter, argument);
    if (!type.start)
        fail_undefined_op(document, function, "tell the type of an argument");
    struct text text =
        build_constant_like(models, builder, attribute_of_type(document, attribute, type), type);
    struct fragment fragment = {text, .result_count = 1, .result_names = &argument->name};
    struct op *constant = rewriter_create(rewriter, fragment, point_before(first));
    if (builder.is_generic && op_record(document, constant)->is_complete)
        rewriter_set_form(rewriter, constant, FORM_GENERIC, "print the generic form");
    rewriter_replace_uses(rewriter, argument, op_result(constant, 0), TYPES_AGREE, NULL);
    rewriter_erase_value(rewriter, argument);
}

static void shorten_call(struct rewriter *rewriter, const struct symbol_use *use,
                         const struct block *entry)
{
    struct document *document = rewriter->document;
    const struct record *record = op_record(document, use->user);
    if (!op_callee(document, use->user).start || record->operand_count < entry->argument_count)
        fail_at(rewriter->context, symbol_use_place(use),
                "this is no call with the function's arguments, so it cannot follow --bind");
    bool is_recursive = op_contains(entry->parent->parent, use->user);
    for (size_t i = 0; i < entry->argument_count; i++) {
        const struct value *argument = &entry->arguments[i].value;
        struct use *operand = &op_uses(use->user)[record->operands[i].index];
        if (!(argument->flags & VALUE_ERASED))
            continue;
        if (is_recursive && operand->value && operand->value->name != argument->name)
            warn_at(rewriter->context, use_place(operand),
                    "the function passes itself another value here, which gives way to the "
                    "constant too");
        rewriter_erase_operand(rewriter, operand);
    }
}

void bind_arguments(struct rewriter *rewriter, const struct constant_models *models,
                    struct op *function, mapping_vector bindings)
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
    for (size_t i = 0; i < bindings.count; i++)
        bind(rewriter, models,
             find_argument(document, function, &arguments, bindings.items[i].from),
             bindings.items[i].to, first);
    map_release(rewriter->context, &arguments);
    FOR_EACH_SYMBOL_USE (use, document, function)
        if (!use->inner)
            shorten_call(rewriter, use, entry);
}
