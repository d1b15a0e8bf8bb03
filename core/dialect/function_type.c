#include "core/dialect/function_type.h"

#include "core/syntax/printing.h"

/* `!llvm.func<` (`void` | type) `(` (type | `...`)* `)>`, where types may lack their `!llvm.` */
static void read_llvm_type(struct context *context, struct text body, struct function_type *type)
{
    struct lexer lexer;
    lexer_init(&lexer, context, body);
    while (lexer.kind != '(' && lexer.kind != TOKEN_END)
        if (lexer.kind != '<' || !skip_brackets(&lexer))
            lexer_next(&lexer);
    struct text result = text_trim(text_between(body.start, lexer.start));
    if (!text_is(result, "void") && !text_is(result, "!llvm.void"))
        VECTOR_PUSH(context, &type->results, result);
    struct text list = lexer.kind == '(' ? text_between(lexer.stop, text_end(body) - 1) : NO_TEXT;
    for (struct text input; (input = take_list_item(context, &list)).length;) {
        type->is_variadic = text_is(input, "...");
        if (!type->is_variadic)
            VECTOR_PUSH(context, &type->inputs, input);
    }
}

bool function_type_of(struct document *document, const struct record *record,
                      struct function_type *type)
{
    struct context *context = document->context;
    const struct named_attribute *entry = record_attribute(context, record, TEXT("function_type"));
    *type = (struct function_type){0};
    if (!entry || !entry->value.start)
        return false;
    struct text text = aliases_resolve(&document->aliases, entry->value);
    type->is_llvm = text_starts_with(text, TEXT("!llvm.func<"));
    if (type->is_llvm) {
        read_llvm_type(
            context,
            text_trim(text_between(text.start + strlen("!llvm.func<"), text_end(text) - 1)), type);
        return true;
    }
    struct lexer lexer;
    size_t input_count;
    lexer_init(&lexer, context, text);
    if (!read_function_type(&lexer, &type->inputs, &input_count))
        return false;
    for (size_t i = input_count; i < type->inputs.count; i++)
        VECTOR_PUSH(context, &type->results, type->inputs.items[i]);
    type->inputs.count = input_count;
    return true;
}

bool function_is_variadic(struct document *document, const struct record *record)
{
    const struct named_attribute *entry =
        record_attribute(document->context, record, TEXT("function_type"));
    struct function_type type;
    if (!entry || !entry->value.length || *entry->value.start == '(' ||
        !function_type_of(document, record, &type))
        return false;
    VECTOR_RELEASE(document->context, &type.inputs);
    VECTOR_RELEASE(document->context, &type.results);
    return type.is_variadic;
}

struct text function_type_spelling(struct context *context, const struct function_type *type)
{
    struct buffer out = {.context = context};
    if (type->is_llvm) {
        buffer_string(&out, "!llvm.func<");
        buffer_append(&out, type->results.count ? type->results.items[0] : TEXT("void"));
        buffer_byte(&out, ' ');
    }
    buffer_byte(&out, '(');
    append_types(&out, type->inputs.items, type->inputs.count);
    if (type->is_variadic)
        buffer_string(&out, type->inputs.count ? ", ..." : "...");
    buffer_string(&out, type->is_llvm ? ")>" : ") -> ");
    if (!type->is_llvm)
        append_result_types(&out, type->results.items, type->results.count);
    return buffer_finish(&out);
}
