#include "core/dialect/zero_or_one.h"

#include "core/data/numbers.h"
#include "core/syntax/types.h"

/* For dialects whose compilers take no `arith.constant`. The value follows the head, and the type
 * follows any tail. */
static const struct constant_op {
    const char *dialect;
    bool gives_tensors;
    const char *head, *tail;
} constant_ops[] = {
    {"stablehlo.", true, "stablehlo.constant ", NULL},
    {"mhlo.", true, "mhlo.constant ", NULL},
    {"tosa.", true, "\"tosa.const\"() <{values = ", "}> : () -> "},
    {"comb.", false, "hw.constant ", NULL},
};

/* A type, its zero and its one. */
static const char *const constants_by_type[][3] = {
    {"!llvm.ptr", "llvm.mlir.zero : !llvm.ptr", "llvm.mlir.zero : !llvm.ptr"},
    {"!torch.bool", "torch.constant.bool false", "torch.constant.bool true"},
    {"!torch.float", "torch.constant.float 0.0", "torch.constant.float 1.0"},
    {"!torch.int", "torch.constant.int 0", "torch.constant.int 1"},
};

static bool uses_dialect(const struct document *document, const char *dialect)
{
    for (size_t i = 0; i < document->op_names.count; i++)
        if (text_starts_with(document->op_names.items[i].text, text_from(dialect)))
            return true;
    return false;
}

/* The attribute, with its type; no text if the type is no number, or has no static shape. */
static struct text value_of_type(struct document *document, struct text type, bool is_one)
{
    struct shaped_type shaped;
    bool is_shaped = split_shaped_type(document->context, type, &shaped);
    struct text element = is_shaped ? aliases_resolve(&document->aliases, shaped.element) : type;
    struct number_type number = number_type_of(element);
    if (!number.kind ||
        (is_shaped && (!shaped.is_ranked || text_has(shaped.shape, '?') ||
                       text_is(shaped.keyword, "memref") || text_is(shaped.keyword, "complex"))))
        return NO_TEXT;
    if (text_is(type, "i1"))
        return text_from(is_one ? "true" : "false");
    return arena_format(document->context, "%s%d%s%s : %.*s", is_shaped ? "dense<" : "", is_one,
                        number.kind == NUMBER_FLOAT ? ".0" : "", is_shaped ? ">" : "",
                        (int)type.length, type.start);
}

/* `!torch.vtensor<[2,3],f32>` holds a `tensor<2x3xf32>`. */
static struct text build_torch_literal(struct document *document, struct text type, bool is_one)
{
    struct buffer builtin = {.context = document->context};
    buffer_string(&builtin, "tensor<");
    for (const char *at = type.start + strlen("!torch.vtensor<["); at < text_end(type); at++)
        if (*at != ']' && *at != ' ' && (*at != ',' || text_end(buffer_text(&builtin))[-1] != '<'))
            buffer_append(&builtin, *at == ',' ? TEXT("x") : (struct text){at, 1});
    struct text value = value_of_type(document, buffer_finish(&builtin), is_one);
    return value.start ? arena_format(document->context, "torch.vtensor.literal(%s) : %.*s",
                                      value.start, (int)type.length, type.start)
                       : NO_TEXT;
}

struct text build_zero_or_one(struct builder builder, struct text type, bool is_one)
{
    struct document *document = builder.document;
    type = aliases_resolve(&document->aliases, type);
    for (size_t i = 0; i < COUNT_OF(constants_by_type); i++)
        if (text_is(type, constants_by_type[i][0]))
            return text_from(constants_by_type[i][1 + is_one]);
    if (text_starts_with(type, TEXT("!torch.vtensor<[")))
        return build_torch_literal(document, type, is_one);
    struct text value = value_of_type(document, type, is_one);
    if (!value.start)
        return NO_TEXT;
    for (size_t i = 0; i < COUNT_OF(constant_ops); i++) {
        const struct constant_op *op = &constant_ops[i];
        if (op->gives_tensors == text_starts_with(type, TEXT("tensor")) &&
            uses_dialect(document, op->dialect))
            return arena_format(document->context, "%s%s%s%.*s", op->head, value.start,
                                op->tail ? op->tail : "", op->tail ? (int)type.length : 0,
                                type.start);
    }
    return build_constant(builder, value, type);
}
