#include "core/dialect/builders.h"

#include "core/syntax/printing.h"
#include "core/syntax/quoting.h"

struct text build_placeholder(struct context *context, struct text_list types, bool is_generic)
{
    struct buffer out = {.context = context};
    if (is_generic) {
        buffer_string(&out, "\"builtin.unrealized_conversion_cast\"() : ");
        append_function_type(&out, types.items, 0, types.count);
    } else {
        buffer_string(&out, "builtin.unrealized_conversion_cast to ");
        append_types(&out, types.items, types.count);
    }
    return buffer_finish(&out);
}

static void append_arguments(struct buffer *out, struct typed_names arguments)
{
    buffer_byte(out, '(');
    for (size_t i = 0; i < arguments.count; i++) {
        buffer_separate(out, i);
        buffer_append(out, arguments.names[i]);
        buffer_string(out, ": ");
        buffer_append(out, arguments.types[i]);
    }
    buffer_byte(out, ')');
}

static void append_generic_function(struct buffer *out, struct function_header header)
{
    buffer_string(out, "\"func.func\"() <{function_type = (");
    append_types(out, header.arguments.types, header.arguments.count);
    buffer_string(out, ") -> ");
    append_result_types(out, header.results.items, header.results.count);
    buffer_string(out, ", sym_name = ");
    append_quoted(out, header.name);
    if (header.visibility.start) {
        buffer_string(out, ", sym_visibility = ");
        append_quoted(out, header.visibility);
    }
    buffer_string(out, "}> ({");
}

static void append_custom_function(struct buffer *out, struct function_header header)
{
    buffer_string(out, "func.func ");
    buffer_append(out, header.visibility);
    buffer_string(out, header.visibility.start ? " " : "");
    append_symbol(out, header.name);
    append_arguments(out, header.arguments);
    if (header.results.count) {
        buffer_string(out, " -> ");
        append_result_types(out, header.results.items, header.results.count);
    }
    buffer_string(out, " {");
}

struct function_text build_function(struct context *context, struct function_header header,
                                    bool is_generic)
{
    struct buffer out = {.context = context};
    if (text_is(header.visibility, "public"))
        header.visibility = NO_TEXT;
    (is_generic ? append_generic_function : append_custom_function)(&out, header);
    struct function_text text = {buffer_finish(&out), NO_TEXT,
                                 text_from(is_generic ? "}) : () -> ()" : "}")};
    if (is_generic && header.arguments.count) {
        buffer_string(&out, "^bb0");
        append_arguments(&out, header.arguments);
        buffer_byte(&out, ':');
        text.label = buffer_finish(&out);
    }
    return text;
}

struct text build_return(struct context *context, struct typed_names values, bool is_generic)
{
    struct buffer out = {.context = context};
    buffer_string(&out, is_generic ? "\"func.return\"(" : values.count ? "return " : "return");
    append_types(&out, values.names, values.count);
    if (is_generic) {
        buffer_string(&out, ") : ");
        append_function_type(&out, values.types, values.count, 0);
    } else if (values.count) {
        buffer_string(&out, " : ");
        append_types(&out, values.types, values.count);
    }
    return buffer_finish(&out);
}

bool shares_built_dialect(const struct document *document, const struct op *parent)
{
    return text_is(op_name(document, parent)->default_dialect, "func");
}

bool is_standard_default_dialect(struct text prefix)
{
    return text_is(prefix, "builtin.") || text_is(prefix, "func.");
}
