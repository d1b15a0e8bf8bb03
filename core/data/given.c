#include "core/data/given.h"

#include "core/data/equality.h"
#include "core/data/numerals.h"
#include "core/syntax/grammar.h"
#include "core/syntax/literals.h"
#include "core/syntax/types.h"

struct text given_numeral(struct text text)
{
    const char *colon = text_find(text, TEXT(":"));
    struct text numeral = text_trim(colon ? text_between(text.start, colon) : text);
    number_bits bits;
    bool is_boolean = text_is(numeral, "true") || text_is(numeral, "false");
    return is_boolean || numeral_read_leniently(number_type_of(TEXT("f128")), numeral, &bits) !=
                             FIT_IMPOSSIBLE
               ? numeral
               : NO_TEXT;
}

struct text given_type(struct context *context, struct given given)
{
    if (given.tensor || !given.text.start)
        return NO_TEXT;
    if (!given_numeral(given.text).start)
        return split_typed_literal(context, given.text).type;
    const char *colon = text_find(given.text, TEXT(":"));
    return colon ? text_trim(text_between(colon + 1, text_end(given.text))) : NO_TEXT;
}

static const char *name_of(struct context *context, struct number_type type)
{
    struct buffer name = {.context = context};
    append_number_type(&name, type);
    return buffer_finish(&name).start;
}

/* One that MLIR reads rightly stays as it is. Of several, some may vanish, as weights do. */
static void append_numeral(struct buffer *out, struct text numeral, struct number_type type,
                           bool may_vanish)
{
    static const char *const faults[] = {[FIT_VANISHES] = "this number would be zero in the type",
                                         [FIT_OVERFLOWS] = "this number is out of the range of",
                                         [FIT_IMPOSSIBLE] = "this is no value of the type"};
    char storage[NUMERAL_SIZE];
    number_bits bits;
    enum fit fit = numeral_read_leniently(type, numeral, &bits);
    if (fit > (may_vanish ? FIT_VANISHES : FIT_OK))
        fail_at(out->context, numeral.start, "%s '%s'", faults[fit], name_of(out->context, type));
    size_t start = out->length;
    buffer_append(out, numeral);
    if (type.kind == NUMBER_FLOAT && !numeral_means(type, numeral, bits))
        buffer_string(out, ".0");
    if (is_boolean(type) || !numeral_means(type, text_after(buffer_text(out), start), bits)) {
        out->length = start;
        buffer_append(out, numeral_spell(type, bits, storage));
    }
}

static void append_numerals(struct buffer *out, struct text list, struct number_type type)
{
    const char *written = list.start;
    for (struct text rest = list, numeral; (numeral = take_numeral(&rest)).start;
         written = text_end(numeral)) {
        buffer_append(out, text_between(written, numeral.start));
        append_numeral(out, numeral, type, text_has(list, '['));
    }
    buffer_append(out, text_between(written, text_end(list)));
}

static _Noreturn void fail_type(struct context *context, struct text given, struct text type)
{
    fail_at(context, given.start, "no such constant can have the type '%.*s'", TEXT_SHOWN(type));
}

/* `list` is what stands in `dense<>`. */
static void append_elements(struct buffer *out, struct text list, struct tensor_type tensor,
                            struct text type)
{
    if (text_has(tensor.shape, '[') && text_has(list, '['))
        fail_at(out->context, list.start,
                "a scalable vector takes one number for all its elements");
    bool is_real_part = tensor.is_complex && list.length && !text_has(list, '(');
    buffer_string(out, "dense<");
    size_t start = out->length;
    buffer_string(out, is_real_part ? "(" : "");
    append_numerals(out, list, tensor.number);
    if (is_real_part) {
        buffer_string(out, ", ");
        append_numeral(out, TEXT("0"), tensor.number, false);
        buffer_byte(out, ')');
    }
    if (!list_has_shape(out->context, text_after(buffer_text(out), start), tensor))
        fail_at(out->context, list.start, "these numbers do not have the shape of '%.*s'",
                TEXT_SHOWN(type));
    buffer_byte(out, '>');
}

void append_dense(struct buffer *out, const struct recoding *recoding, struct tensor_type type)
{
    struct buffer digits = {.context = out->context};
    bool is_list = prints_as_list(type);
    buffer_string(out, is_list ? "dense<" : "dense<\"0x");
    append_deferred(is_list ? &digits : out, &recoding->deferred);
    if (is_list)
        append_list(out, (struct data){type.number, ENCODING_HEX, buffer_text(&digits), type.count},
                    type);
    buffer_string(out, is_list ? ">" : "\">");
    buffer_release(&digits);
}

static struct recoding recoding_of_file(struct context *context, struct given given,
                                        struct tensor_type tensor, struct text type)
{
    const struct stored_tensor *file = given.tensor;
    struct recoding recoding =
        recoding_of((struct data){file->type.number, ENCODING_BYTES, file->bytes, file->type.count},
                    tensor.number, ENCODING_HEX);
    if (!shapes_equal(file->type.shape, tensor.shape) ||
        file->type.is_complex != tensor.is_complex ||
        (file->is_opaque && !stored_tensor_as(file, tensor, &recoding)))
        fail_at(context, given.text.start, "this file holds %s, which cannot be a '%.*s'",
                stored_tensor_describe(context, file), TEXT_SHOWN(type));
    struct misfit misfit = recoding_check(&recoding);
    if (misfit.fit > (tensor.count > 1 ? FIT_VANISHES : FIT_OK))
        fail_at(context, given.text.start, "%s", misfit_describe(context, &recoding, misfit));
    return recoding;
}

static void append_tensor(struct buffer *out, struct given given, struct tensor_type tensor,
                          struct text type)
{
    struct text numeral = given_numeral(given.text);
    if (given.tensor) {
        struct recoding recoding = recoding_of_file(out->context, given, tensor, type);
        append_dense(out, &recoding, tensor);
        return;
    }
    struct typed_literal typed = {LITERAL_NUMBER, .literal = numeral};
    if (!numeral.start)
        typed = split_typed_literal(out->context, given.text);
    struct data data;
    bool is_dense = text_starts_with(typed.literal, TEXT("dense")) &&
                    !text_starts_with(typed.literal, TEXT("dense_"));
    if (typed.kind == LITERAL_NUMBER || typed.kind == LITERAL_ARRAY)
        append_elements(out, typed.literal, tensor, type);
    else if (typed.kind == LITERAL_ELEMENTS && is_dense && !text_has(typed.literal, '"'))
        append_elements(out, literal_contents(typed.literal), tensor, type);
    else if (typed.kind == LITERAL_ELEMENTS &&
             (!is_dense || data_of_elements(typed.literal, tensor, &data)))
        buffer_append(out, typed.literal);
    else
        fail_type(out->context, given.text, type);
}

static void append_scalar(struct buffer *out, struct given given, struct number_type number,
                          struct text type)
{
    struct text numeral = given_numeral(given.text);
    struct tensor_type scalar = {number, false, TEXT(""), 1};
    if (given.tensor) {
        struct recoding recoding = recoding_of_file(out->context, given, scalar, type);
        append_list(out,
                    (struct data){number, ENCODING_HEX, recoding_text(out->context, &recoding), 1},
                    scalar);
    } else if (numeral.start) {
        append_numeral(out, numeral, number, false);
    } else {
        fail_type(out->context, given.text, type);
    }
}

struct text given_as(struct aliases *aliases, struct given given, struct text type)
{
    struct context *context = aliases->context;
    struct text own_type = given_type(context, given);
    struct text resolved = aliases_resolve(aliases, type);
    struct number_type number = number_type_of(resolved);
    struct tensor_type tensor;
    struct shaped_type shaped;
    if (own_type.start && !types_equal(aliases, own_type, type, given.text.start))
        fail_at(context, own_type.start, "the type here is '%.*s'", TEXT_SHOWN(type));
    struct text aliased = given.tensor ? given.text : aliases_resolve(aliases, given.text);
    if (aliased.start != given.text.start)
        given_as(aliases, (struct given){.text = aliased}, type);
    if (aliased.start != given.text.start || (own_type.start && *given.text.start == '#'))
        return given.text;
    struct buffer out = {.context = context};
    if (number.kind != NUMBER_NONE)
        append_scalar(&out, given, number, type);
    else if (*resolved.start != '!' && !text_starts_with(resolved, TEXT("memref")) &&
             tensor_type_of(aliases, type, &tensor))
        append_tensor(&out, given, tensor, type);
    else if (split_shaped_type(context, resolved, &shaped) && *shaped.element.start == '!' &&
             split_typed_literal(context, given.text).kind == LITERAL_ELEMENTS)
        buffer_append(&out, split_typed_literal(context, given.text).literal);
    else
        fail_type(context, given.text, type);
    buffer_string(&out, is_boolean(number) ? "" : " : ");
    buffer_append(&out, is_boolean(number) ? NO_TEXT : type);
    return buffer_finish(&out);
}

struct text given_as_pair(struct aliases *aliases, struct given given, struct text type)
{
    struct context *context = aliases->context;
    bool is_pair = text_starts_with(given.text, TEXT("[")) && text_ends_with(given.text, TEXT("]"));
    struct text parts =
        is_pair ? text_between(given.text.start + 1, text_end(given.text) - 1) : given.text;
    struct text real = take_list_item(context, &parts);
    struct text imaginary = is_pair ? take_list_item(context, &parts) : TEXT("0");
    if (given.tensor || !real.length || !imaginary.length || text_trim(parts).length)
        fail_at(context, given.text.start, "expected a number, or two as in [1, -2]");
    struct text element = literal_contents(type);
    return arena_format(context, "[%s, %s]",
                        given_as(aliases, (struct given){.text = real}, element).start,
                        given_as(aliases, (struct given){.text = imaginary}, element).start);
}

struct text given_as_array(struct context *context, struct text list, struct number_type type)
{
    struct buffer out = {.context = context};
    struct text items = text_trim(text_between(list.start + 1, text_end(list) - 1));
    if (text_has(items, '[') || text_has(items, '('))
        fail_at(context, list.start, "an array holds plain numbers");
    buffer_string(&out, "array<");
    append_number_type(&out, type);
    buffer_string(&out, items.length ? ": " : "");
    append_numerals(&out, items, type);
    buffer_byte(&out, '>');
    return buffer_finish(&out);
}

/* NumPy's signed integers are MLIR's usual, signless ones. */
static struct text type_of_file(struct context *context, struct given given)
{
    struct stored_tensor file = *given.tensor;
    if (file.is_opaque)
        fail_at(context, given.text.start, "this file does not say what type its numbers have");
    if (file.type.number.kind == NUMBER_INTEGER && file.type.number.signedness == SIGNED)
        file.type.number.signedness = SIGNLESS;
    return arena_format(context, "tensor<%s>", stored_tensor_describe(context, &file));
}

/* A list or a dictionary, with each number in it as MLIR reads it. What stands in other brackets is
 * an attribute's own. */
static struct text respell_items(struct aliases *aliases, struct text text)
{
    struct buffer out = {.context = aliases->context};
    const char *copied = text.start;
    ptrdiff_t depth = 0;
    for (struct scanner scanner = scanner_of(out.context, text);
         scanner_next(&scanner, LEXEME_MARK | LEXEME_BODY);) {
        char mark = (char)(scanner.text.length == 1 ? *scanner.text.start : ' ');
        bool is_operator = text_has(TEXT("<>"), mark) && *scanner.at == '=';
        depth += is_operator ? 0 : text_has(TEXT("<("), mark) - text_has(TEXT(">)"), mark);
        if (depth || !text_has(TEXT("[,="), mark))
            continue;
        const char *end = scanner.at;
        while (end < scanner.end && !text_has(TEXT("[]{},<(\""), *end))
            end++;
        struct text item = text_trim(text_between(scanner.at, end));
        if (!item.length || byte_is(*item.start, BYTE_LETTER) || !text_has(TEXT("]},"), *end) ||
            !given_numeral(item).start)
            continue;
        buffer_append(&out, text_between(copied, item.start));
        buffer_append(&out, given_alone(aliases, (struct given){.text = item}));
        copied = scanner.at = text_end(item);
    }
    buffer_append(&out, text_between(copied, text_end(text)));
    struct text result = buffer_finish(&out);
    return text_equal(result, text) ? text : result;
}

struct text given_alone(struct aliases *aliases, struct given given)
{
    struct context *context = aliases->context;
    struct text type = given.tensor ? type_of_file(context, given) : given_type(context, given);
    struct text numeral = given_numeral(given.text);
    struct data array;
    if (!given.tensor && data_of_array(given.text, &array))
        return given_as_array(context, (struct text){array.text.start - 1, array.text.length + 2},
                              array.type);
    enum literal_kind kind = given.tensor || numeral.start
                                 ? LITERAL_NUMBER
                                 : split_typed_literal(context, given.text).kind;
    if (kind != LITERAL_NUMBER && kind != LITERAL_ELEMENTS)
        return text_has(TEXT("[{"), *given.text.start) ? respell_items(aliases, given.text)
                                                       : given.text;
    if (type.start)
        return given_as(aliases, given, type);
    if (!numeral.start)
        fail_at(context, given.text.start,
                "these elements need a type, as in 'dense<1> : tensor<2xi32>'");
    number_bits bits;
    struct buffer out = {.context = context};
    if (numeral_read(number_type_of(numeral_default_type(numeral)), numeral, &bits))
        return numeral;
    bool is_integer = *bytes_skip(numeral.start + 1, BYTE_DIGIT) <= ' ';
    append_numeral(&out, numeral, number_type_of(is_integer ? TEXT("i64") : TEXT("f64")), false);
    if (!is_integer && text_starts_with(buffer_text(&out), TEXT("0x")))
        buffer_string(&out, " : f64"); /* bits alone are an integer */
    return buffer_finish(&out);
}
