#include "core/data/tensors.h"

#include "core/base/byte_order.h"
#include "core/data/hexadecimal.h"
#include "core/data/numerals.h"
#include "core/syntax/literals.h"
#include "core/syntax/scanner.h"
#include "core/syntax/types.h"

enum {
    ALIGNMENT_DIGITS = 8
};

/* Types */

bool take_size(struct text *shape, size_t *size)
{
    struct text dimension = take_dimension(shape);
    if (text_starts_with(dimension, TEXT("[")))
        dimension = text_trim((struct text){dimension.start + 1, dimension.length - 2});
    return dimension.start && text_to_size(dimension, size);
}

bool tensor_type_count(struct tensor_type *type)
{
    type->count = 1 + type->is_complex;
    size_t size;
    for (struct text shape = type->shape; text_trim(shape).length;)
        if (!take_size(&shape, &size) || __builtin_mul_overflow(type->count, size, &type->count))
            return false;
    return !__builtin_mul_overflow(type->count, 4 * number_size(type->number), &size);
}

static struct text resolved(const struct aliases *aliases, struct text text)
{
    struct text name = text = text_trim(text);
    if (!aliases || !text_starts_with(text, TEXT("!")))
        return text;
    name.length = (size_t)(suffix_end(text.start) - text.start);
    struct text value = aliases_resolve(aliases, name);
    return value.start == name.start ? text : value;
}

static struct text first_word(struct text text)
{
    const char *end = text.start;
    while (end < text_end(text) && byte_is(*end, BYTE_WORD))
        end++;
    return text_between(text.start, end);
}

/* Removes `keyword <`. */
static bool take_opening(struct text *text, const char *keyword)
{
    struct text word = first_word(*text);
    struct text rest = text_trim(text_after(*text, word.length));
    if (!text_is(word, keyword) || !text_starts_with(rest, TEXT("<")))
        return false;
    *text = text_after(rest, 1);
    return true;
}

/* Removes `!dialect.name<` if a size follows, as in the `!emitc.array<4xf32>` of a global. */
static bool take_dialect_opening(struct text *text)
{
    if (!text_starts_with(*text, TEXT("!")))
        return false;
    const char *end = suffix_end(text->start);
    if (text_end(*text) - end < 2 || *end != '<' || !byte_is(end[1], BYTE_DIGIT))
        return false;
    *text = text_between(end + 1, text_end(*text));
    return true;
}

bool tensor_type_of(const struct aliases *aliases, struct text type, struct tensor_type *tensor)
{
    type = type.length ? resolved(aliases, type) : TEXT("");
    if (!take_opening(&type, "tensor") && !take_opening(&type, "vector") &&
        !take_opening(&type, "memref") && !take_dialect_opening(&type))
        return false;
    const char *shape = type.start;
    while (take_dimension(&type).start)
        continue;
    tensor->shape = text_between(shape, type.start);
    type = resolved(aliases, type);
    tensor->is_complex = take_opening(&type, "complex");
    tensor->number = number_type_of(first_word(resolved(aliases, type)));
    return tensor->number.kind != NUMBER_NONE && tensor_type_count(tensor);
}

struct text type_before(struct context *context, struct text text)
{
    struct text type = NO_TEXT;
    ptrdiff_t depth = 0;
    for (struct scanner scanner = scanner_of(context, text);
         scanner_next(&scanner, LEXEME_MARK | LEXEME_BODY);) {
        depth +=
            text_has(TEXT("<{"), *scanner.text.start) - (text_has(TEXT(">}"), *scanner.text.start));
        if (*scanner.text.start == ':' && !depth)
            type = text_trim(text_between(scanner.at, text_end(text)));
    }
    return type;
}

bool shapes_equal(struct text a, struct text b)
{
    size_t first;
    size_t second;
    while (take_size(&a, &first))
        if (!take_size(&b, &second) || first != second)
            return false;
    return !take_size(&b, &second);
}

/* Spellings */

static bool ends_numeral(char byte)
{
    return byte == ',' || byte == ']' || byte == ')' || byte == '/';
}

struct text take_numeral(struct text *list)
{
    const char *at = list->start;
    const char *end = text_end(*list);
    while (at < end && (byte_is(*at, BYTE_BLANK) || ends_numeral(*at) || *at == '[' || *at == '('))
        at = *at == '/' ? lexer_comment_end(at, end) : at + 1;
    const char *start = at;
    while (at < end && !ends_numeral(*at))
        at++;
    while (at > start && byte_is(at[-1], BYTE_BLANK))
        at--;
    *list = text_between(at, end);
    return at == start ? NO_TEXT : text_between(start, at);
}

struct data data_of_list(struct number_type type, struct text list)
{
    struct data data = {type, ENCODING_LIST, list, 0};
    while (take_numeral(&list).start)
        data.count++;
    return data;
}

static bool is_hex_string(struct text text)
{
    return text_starts_with(text, TEXT("\"0x")) && text.length > 3 && text_end(text)[-1] == '"';
}

struct text blob_digits(struct text blob)
{
    return is_hex_string(blob) && blob.length >= 4 + ALIGNMENT_DIGITS
               ? text_between(blob.start + 3 + ALIGNMENT_DIGITS, text_end(blob) - 1)
               : blob;
}

size_t blob_alignment(struct text blob)
{
    char bytes[ALIGNMENT_DIGITS / 2];
    return blob_digits(blob).start != blob.start && hex_decode(bytes, blob.start + 3, sizeof bytes)
               ? (size_t)number_load(number_type_of(TEXT("i32")), bytes, 0)
               : 0;
}

static bool data_of_digits(struct text digits, struct number_type type, struct data *data)
{
    if (!type.width || type.width > MAX_NUMBER_WIDTH)
        return false;
    *data = (struct data){type, ENCODING_HEX, digits, digits.length / 2 / number_size(type)};
    return digits.length == 2 * data->count * number_size(type);
}

bool data_of_blob(struct text blob, struct tensor_type type, struct data *data)
{
    struct text digits = blob_digits(blob);
    return digits.start != blob.start && data_of_digits(digits, type.number, data) &&
           data->count == type.count;
}

/* MLIR 22 packs booleans, and later releases do not. One byte may also be a splat in either. */
static bool is_packed(const struct data *data, struct tensor_type type)
{
    return type.number.width == 1 && !type.is_complex && type.count > 1 &&
           data->count == (type.count + 7) / 8;
}

/* What follows the first comma outside brackets. */
static struct text after_indices(struct text contents)
{
    ptrdiff_t depth = 0;
    while (contents.length && (depth || *contents.start != ',')) {
        depth += (*contents.start == '[') - (*contents.start == ']');
        contents = text_after(contents, 1);
    }
    return text_trim(text_after(contents, contents.length != 0));
}

bool data_of_elements(struct text literal, struct tensor_type type, struct data *data)
{
    struct text contents = literal_contents(literal);
    bool is_sparse = text_starts_with(literal, TEXT("sparse"));
    if (text_starts_with(literal, TEXT("dense_")))
        return false;
    if (is_sparse)
        contents = after_indices(contents);
    if (is_hex_string(contents)) {
        if (!data_of_digits(text_between(contents.start + 3, text_end(contents) - 1), type.number,
                            data))
            return false;
        if (!is_sparse && is_packed(data, type))
            *data = (struct data){type.number, ENCODING_PACKED, data->text, type.count};
    } else if (text_has(contents, '"')) {
        return false;
    } else {
        *data = data_of_list(type.number, contents);
    }
    return is_sparse || data->count == type.count || data->count == 1U + type.is_complex;
}

bool data_of_array(struct text literal, struct data *data)
{
    if (!text_starts_with(literal, TEXT("array")) || !text_ends_with(literal, TEXT(">")))
        return false;
    struct text contents = literal_contents(literal);
    const char *colon = text_find(contents, TEXT(":"));
    const char *end = text_end(contents);
    *data =
        data_of_list(number_type_of(text_trim(text_between(contents.start, colon ? colon : end))),
                     text_between(colon ? colon + 1 : end, end));
    return data->type.kind != NUMBER_NONE;
}

/* Reading */

number_bits number_load(struct number_type type, const char *block, size_t index)
{
    uint64_t halves[2] = {0};
    memcpy(halves, block + index * number_size(type), number_size(type));
    return ((number_bits)little_endian(halves[1]) << 64 | little_endian(halves[0])) &
           low_bits(type.width);
}

void number_store(struct number_type type, char *block, size_t index, number_bits bits)
{
    uint64_t halves[] = {little_endian((uint64_t)bits), little_endian((uint64_t)(bits >> 64))};
    memcpy(block + index * number_size(type), halves, number_size(type));
}

/* Moves the next `count` numbers to the block. */
static bool take_stored(struct data *data, char *block, size_t count)
{
    bool is_packed = data->encoding == ENCODING_PACKED;
    size_t size = is_packed ? (count + 7) / 8 : count * number_size(data->type);
    if (data->encoding == ENCODING_BYTES)
        memcpy(block, data->text.start, size);
    else if (!hex_decode(block, data->text.start, size))
        return false;
    for (size_t i = is_packed ? count : 0; i--;)
        block[i] = (char)((unsigned char)block[i / 8] >> i % 8 & 1);
    data->text = text_after(data->text, data->encoding == ENCODING_BYTES ? size : 2 * size);
    data->count -= count;
    return true;
}

bool data_take_number(struct data *data, number_bits *bits)
{
    char bytes[sizeof *bits];
    if (!data->count)
        return false;
    if (data->encoding != ENCODING_LIST) {
        bool is_read = take_stored(data, bytes, 1);
        *bits = number_load(data->type, bytes, 0);
        return is_read;
    }
    struct text rest = data->text;
    if (!numeral_read(data->type, take_numeral(&rest), bits))
        return false;
    data->text = rest;
    data->count--;
    return true;
}

size_t data_take_block(struct data *data, char block[BLOCK_SIZE])
{
    size_t count = data->count < BLOCK_COUNT ? data->count : BLOCK_COUNT;
    if (data->encoding != ENCODING_LIST)
        return take_stored(data, block, count) ? count : 0;
    number_bits bits;
    for (size_t i = 0; i < count; i++) {
        if (!data_take_number(data, &bits))
            return 0;
        number_store(data->type, block, i, bits);
    }
    return count;
}

/* Packed booleans can be read only a block at a time, and wide integers only one at a time. */
struct reader {
    struct data data;
    size_t next, count;
    char block[BLOCK_SIZE];
};

static void reader_init(struct reader *reader, struct data data)
{
    reader->data = data;
    reader->next = reader->count = 0;
}

static bool read_next(struct reader *reader, number_bits *bits)
{
    if (reader->data.encoding != ENCODING_PACKED)
        return data_take_number(&reader->data, bits);
    if (reader->next == reader->count) {
        reader->count = data_take_block(&reader->data, reader->block);
        reader->next = 0;
    }
    if (reader->count)
        *bits = number_load(reader->data.type, reader->block, reader->next++);
    return reader->count != 0;
}

bool data_is_splat(struct data data, bool is_complex)
{
    struct reader reader;
    reader_init(&reader, data);
    number_bits first[2] = {0};
    number_bits bits;
    for (size_t i = 0; i < data.count; i++) {
        if (!read_next(&reader, &bits) || (i > is_complex && bits != first[i & is_complex]))
            return false;
        first[i & is_complex] = bits;
    }
    return data.count != 0;
}

/* Lists */

/* How many of the innermost dimensions start anew at this element. */
static size_t bracket_count(struct tensor_type type, size_t element)
{
    size_t count = 0;
    size_t span = type.count >> type.is_complex;
    for (size_t size; take_size(&type.shape, &size); span /= size)
        count += element % span == 0;
    return count;
}

static void append_marks(struct buffer *out, char mark, size_t count)
{
    memset(buffer_extend(out, count), mark, count);
}

void append_list(struct buffer *out, struct data data, struct tensor_type type)
{
    struct reader reader;
    reader_init(&reader, data);
    char numeral[NUMERAL_SIZE];
    number_bits bits;
    bool has_brackets = data.count == type.count;
    for (size_t i = 0; read_next(&reader, &bits); i++) {
        bool starts = !(i & type.is_complex);
        bool ends = !((i + 1) & type.is_complex);
        buffer_separate(out, i);
        append_marks(out, '[',
                     starts && has_brackets ? bracket_count(type, i >> type.is_complex) : 0);
        append_marks(out, '(', starts && !ends);
        buffer_append(out, numeral_spell(data.type, bits, numeral));
        append_marks(out, ')', ends && !starts);
        append_marks(out, ']',
                     ends && has_brackets ? bracket_count(type, (i + 1) >> type.is_complex) : 0);
    }
}

/* The brackets and commas of a list, with a '0' for each numeral. */
static struct text outline_of(struct buffer *out, struct text list)
{
    for (const char *at = list.start; at < text_end(list); at++)
        if (text_has(TEXT("[](),"), *at))
            buffer_byte(out, *at);
        else if (!byte_is(*at, BYTE_BLANK) && (!out->length || out->bytes[out->length - 1] != '0'))
            buffer_byte(out, '0');
    return buffer_finish(out);
}

bool list_has_shape(struct context *context, struct text list, struct tensor_type type)
{
    struct buffer out = {.context = context};
    struct data data = data_of_list(type.number, list);
    bool has_brackets = text_starts_with(list, TEXT("["));
    if (!data.count || data.count != (has_brackets ? type.count : 1U + type.is_complex))
        return !data.count && !type.count;
    type.count = has_brackets ? type.count : 0;
    append_list(&out, data, type);
    struct text wanted = buffer_finish(&out);
    return text_equal(outline_of(&out, wanted), outline_of(&out, list));
}
