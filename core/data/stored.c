#include "core/data/stored.h"

struct number_type stored_type_for(struct number_type type)
{
    if (type.kind == NUMBER_FLOAT || is_boolean(type))
        return type;
    if (!type.width || type.width > 64)
        return (struct number_type){.kind = NUMBER_NONE};
    unsigned width = 8;
    while (width < type.width)
        width *= 2;
    return (struct number_type){NUMBER_INTEGER, type.signedness == UNSIGNED ? UNSIGNED : SIGNED,
                                .width = width};
}

/* A file has bare bytes for a float that its format lacks, and a signless integer may have either
 * sign there. */
static bool holds_bits_of(const struct stored_tensor *tensor, struct number_type type)
{
    struct number_type own = tensor->type.number;
    if (type.kind == NUMBER_FLOAT)
        return number_size(own) == number_size(type) &&
               (tensor->is_opaque ||
                (own.width == 8 && own.kind == NUMBER_INTEGER && own.signedness == UNSIGNED));
    return !tensor->is_opaque && own.kind == NUMBER_INTEGER && type.signedness == SIGNLESS &&
           own.width == type.width;
}

bool stored_tensor_as(const struct stored_tensor *tensor, struct tensor_type type,
                      struct recoding *recoding)
{
    struct data data = {tensor->type.number, ENCODING_BYTES, tensor->bytes, tensor->type.count};
    if (data.type.kind == NUMBER_NONE || tensor->type.is_complex != type.is_complex)
        return false;
    if (holds_bits_of(tensor, type.number))
        data.type = type.number;
    else if (tensor->is_opaque || !number_types_equal(data.type, stored_type_for(type.number)))
        return false;
    *recoding = recoding_of(data, type.number, ENCODING_HEX);
    return true;
}

struct comparison {
    struct sink sink;
    struct text rest;
    bool is_same;
};

static void compare_piece(struct sink *sink, struct text text)
{
    struct comparison *comparison = (struct comparison *)sink;
    comparison->is_same = comparison->is_same && text_starts_with(comparison->rest, text);
    if (comparison->is_same)
        comparison->rest = text_after(comparison->rest, text.length);
}

bool stored_tensor_is(const struct stored_tensor *tensor, struct tensor_type type,
                      const struct recoding *recoding)
{
    struct comparison comparison = {{.write = compare_piece}, tensor->bytes, true};
    if (!shapes_equal(tensor->type.shape, type.shape) ||
        !stored_tensor_as(tensor, type, &(struct recoding){0}) ||
        (!tensor->is_opaque && !number_types_equal(tensor->type.number, recoding->type) &&
         type.number.kind != NUMBER_FLOAT))
        return false;
    recoding->deferred.produce(&recoding->deferred, &comparison.sink);
    return comparison.is_same && !comparison.rest.length;
}

const char *stored_tensor_describe(struct context *context, const struct stored_tensor *tensor)
{
    struct buffer out = {.context = context};
    buffer_append(&out, tensor->type.shape);
    buffer_string(&out, tensor->type.is_complex ? "complex<" : "");
    if (tensor->is_opaque || tensor->type.number.kind == NUMBER_NONE)
        buffer_string(&out, "(a type that the file does not name as MLIR can)");
    else
        append_number_type(&out, tensor->type.number);
    buffer_string(&out, tensor->type.is_complex ? ">" : "");
    return buffer_finish(&out).start;
}
