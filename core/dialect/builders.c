#include "core/dialect/builders.h"

#include "core/dialect/registry.h"
#include "core/syntax/printing.h"
#include "core/syntax/quoting.h"

struct text build_placeholder(struct context *context, struct text_list types)
{
    struct buffer out = {.context = context};
    buffer_string(&out, "builtin.unrealized_conversion_cast to ");
    append_types(&out, types.items, types.count);
    return buffer_finish(&out);
}

struct builder builder_like(struct document *document, const struct op *function)
{
    return (struct builder){document, function, function && function->flags & OP_GENERIC};
}

static struct text function_name(struct builder builder)
{
    return builder.function ? op_name(builder.document, builder.function)->text : TEXT("func.func");
}

/* No text for the conventional spelling. */
static struct text role(struct builder builder, enum role which)
{
    const struct definition *definition =
        builder.function ? op_name(builder.document, builder.function)->definition : NULL;
    return definition ? definition->builds[which] : NO_TEXT;
}

static struct text op_for(struct builder builder, enum role which, const char *conventional)
{
    struct text name = role(builder, which);
    if (name.start)
        return name;
    name = function_name(builder);
    const char *dot = memchr(name.start, '.', name.length);
    struct buffer out = {.context = builder.document->context};
    buffer_append(&out, text_between(name.start, dot ? dot : name.start));
    buffer_byte(&out, '.');
    buffer_string(&out, conventional);
    const struct interned *known =
        interner_find(out.context, &builder.document->op_name_numbers, buffer_text(&out));
    name = known ? known->text : arena_text(out.context, buffer_text(&out));
    buffer_release(&out);
    return name;
}

/* Starts the text with the op's name, and tells whether it is to be in generic form. */
static bool begin(struct builder builder, struct buffer *out, struct text name)
{
    const struct definition *definition =
        builder.is_generic ? registry_find(builder.document->registry, name) : NULL;
    bool is_generic = builder.is_generic && !(definition && definition->format);
    *out = (struct buffer){.context = builder.document->context};
    if (is_generic)
        append_quoted(out, name);
    else
        buffer_append(out, name);
    return is_generic;
}

static void append_values(struct buffer *out, size_t count, const struct text *types)
{
    for (size_t i = 0; i < count; i++) {
        buffer_string(out, i ? ", %$" : "%$");
        buffer_number(out, i);
        buffer_string(out, types ? ": " : "");
        buffer_append(out, types ? types[i] : NO_TEXT);
    }
}

static void append_signature(struct buffer *out, struct text_list inputs, struct text_list results)
{
    buffer_byte(out, '(');
    append_types(out, inputs.items, inputs.count);
    buffer_string(out, ") -> ");
    append_result_types(out, results.items, results.count);
}

#define MARKER_OP "\n\"builtin.module\"() : () -> ()\n}"

/* MLIR takes properties from the attribute dictionary too. */
static void append_generic_function(struct buffer *out, struct function_header header)
{
    buffer_string(out, "() ({");
    if (header.inputs.count) {
        buffer_string(out, "\n^bb0(");
        append_values(out, header.inputs.count, header.inputs.items);
        buffer_string(out, "):");
    }
    buffer_string(out, MARKER_OP ") {function_type = ");
    append_signature(out, header.inputs, header.results);
    buffer_string(out, ", sym_name = ");
    append_quoted(out, header.name);
    if (header.visibility.start) {
        buffer_string(out, ", sym_visibility = ");
        append_quoted(out, header.visibility);
    }
    buffer_string(out, "} : () -> ()");
}

static void append_word(struct buffer *out, struct text word)
{
    buffer_string(out, word.length ? " " : "");
    buffer_append(out, word);
}

struct text build_function(struct builder builder, struct function_header header)
{
    struct buffer out;
    if (text_is(header.visibility, "public"))
        header.visibility = NO_TEXT;
    if (begin(builder, &out, function_name(builder))) {
        append_generic_function(&out, header);
        return buffer_finish(&out);
    }
    bool has_own_word = text_is(header.visibility, "private") && role(builder, ROLE_PRIVATE).start;
    append_word(&out, has_own_word ? role(builder, ROLE_PRIVATE) : header.visibility);
    buffer_byte(&out, ' ');
    append_symbol(&out, header.name);
    buffer_byte(&out, '(');
    append_values(&out, header.inputs.count, header.inputs.items);
    buffer_byte(&out, ')');
    if (header.results.count) {
        buffer_string(&out, " -> ");
        append_result_types(&out, header.results.items, header.results.count);
    }
    append_word(&out, role(builder, ROLE_AFTER_SIGNATURE));
    buffer_string(&out, " {" MARKER_OP);
    return buffer_finish(&out);
}

struct text build_terminator(struct builder builder, struct text name, struct text_list types)
{
    struct buffer out;
    if (begin(builder, &out, name)) {
        buffer_byte(&out, '(');
        append_values(&out, types.count, NULL);
        buffer_string(&out, ") : ");
        append_signature(&out, types, (struct text_list){0});
    } else if (types.count) {
        buffer_byte(&out, ' ');
        append_values(&out, types.count, NULL);
        buffer_string(&out, " : ");
        append_types(&out, types.items, types.count);
    }
    return buffer_finish(&out);
}

struct text build_return(struct builder builder, struct text_list types)
{
    bool is_other = !types.count && role(builder, ROLE_EMPTY_RETURN).start;
    return build_terminator(
        builder, op_for(builder, is_other ? ROLE_EMPTY_RETURN : ROLE_RETURN, "return"), types);
}

struct text build_branch(struct builder builder, struct text_list types)
{
    struct buffer out;
    struct text name = role(builder, ROLE_BRANCH);
    if (begin(builder, &out, name.length ? name : TEXT("cf.br"))) {
        buffer_byte(&out, '(');
        append_values(&out, types.count, NULL);
        buffer_string(&out, ")[^next] : ");
        append_signature(&out, types, (struct text_list){0});
        return buffer_finish(&out);
    }
    buffer_string(&out, types.count ? " ^next(" : " ^next");
    append_values(&out, types.count, NULL);
    buffer_string(&out, types.count ? " : " : "");
    append_types(&out, types.items, types.count);
    buffer_string(&out, types.count ? ")" : "");
    return buffer_finish(&out);
}

static _Noreturn void fail_lacking(struct builder builder, const char *what)
{
    fail_at(builder.document->context, op_place(builder.document, builder.function),
            "the dialect of '%.*s' has no %s", TEXT_SHOWN(function_name(builder)), what);
}

bool builder_can_call(struct builder builder)
{
    struct text name = role(builder, ROLE_CALL);
    return !name.start || name.length;
}

struct buffer build_call(struct builder builder, struct function_header callee)
{
    struct buffer out;
    if (!builder_can_call(builder))
        fail_lacking(builder, "op that calls it");
    bool is_generic = begin(builder, &out, op_for(builder, ROLE_CALL, "call"));
    if (!is_generic) {
        buffer_byte(&out, ' ');
        append_symbol(&out, callee.name);
    }
    buffer_byte(&out, '(');
    append_values(&out, callee.inputs.count, NULL);
    buffer_byte(&out, ')');
    if (is_generic) {
        buffer_string(&out, " {callee = ");
        append_symbol(&out, callee.name);
        buffer_byte(&out, '}');
    }
    buffer_string(&out, " : ");
    append_signature(&out, callee.inputs, callee.results);
    return out;
}

struct builder builder_of_callee(struct builder builder)
{
    if (text_is(role(builder, ROLE_CALL), "func.call"))
        builder.function = NULL;
    return builder;
}

bool builder_needs_bundle(struct builder builder, size_t result_count)
{
    return result_count > 1 && builder.function &&
           op_has_trait(builder.document, builder.function, TRAIT_ONE_RESULT);
}

struct text build_bundle_type(struct builder builder, struct text_list types)
{
    if (!text_is(function_name(builder), "llvm.func"))
        fail_lacking(builder, "way to return several values");
    struct buffer out = {.context = builder.document->context};
    buffer_string(&out, "!llvm.struct<(");
    append_types(&out, types.items, types.count);
    buffer_string(&out, ")>");
    return buffer_finish(&out);
}

struct text build_empty_bundle(struct builder builder, struct text type)
{
    return arena_format(builder.document->context, "llvm.mlir.undef : %s", type.start);
}

struct text build_bundle_insertion(struct builder builder, struct text type, size_t position)
{
    return arena_format(builder.document->context, "llvm.insertvalue %%$0, %%$1[%zu] : %s",
                        position, type.start);
}

struct text build_bundle_member(struct builder builder, struct text type, size_t position)
{
    return arena_format(builder.document->context, "llvm.extractvalue %%$0[%zu] : %s", position,
                        type.start);
}

struct text fill_constant(struct context *context, struct text pattern, struct text value,
                          struct text type)
{
    struct buffer out = {.context = context};
    while (pattern.length) {
        bool is_value = text_starts_with(pattern, TEXT("$value"));
        bool is_type = text_starts_with(pattern, TEXT("$type"));
        buffer_append(&out, is_value ? value : is_type ? type : (struct text){pattern.start, 1});
        pattern = text_after(pattern, is_value ? strlen("$value") : is_type ? strlen("$type") : 1);
    }
    return buffer_finish(&out);
}

struct text build_constant(struct builder builder, struct text value, struct text type)
{
    struct text pattern = role(builder, ROLE_CONSTANT);
    return fill_constant(builder.document->context,
                         pattern.length ? pattern : TEXT("arith.constant $value"), value, type);
}

bool is_standard_default_dialect(struct text prefix)
{
    return text_is(prefix, "builtin.") || text_is(prefix, "func.");
}
