/* The safetensors format: the length of the header in eight bytes, the header, which is a JSON
 * object of tensors, and the bytes of them all. */
#include "core/data/stored.h"
#include "core/syntax/bytes.h"

enum {
    LENGTH_SIZE = 8,
    MAX_HEADER_SIZE = 100000000, /* the format's own limit */
};

static const struct {
    const char *dtype, *type;
    bool is_complex;
} dtypes[] = {
    {"BOOL", "i1", false},
    {"U8", "ui8", false},
    {"I8", "si8", false},
    {"U16", "ui16", false},
    {"I16", "si16", false},
    {"U32", "ui32", false},
    {"I32", "si32", false},
    {"U64", "ui64", false},
    {"I64", "si64", false},
    {"F16", "f16", false},
    {"BF16", "bf16", false},
    {"F32", "f32", false},
    {"F64", "f64", false},
    {"C64", "f32", true},
    {"F8_E5M2", "f8E5M2", false},
    {"F8_E4M3", "f8E4M3FN", false},
    {"F8_E8M0", "f8E8M0FNU", false},
};

struct header {
    struct context *context;
    const char *name;
    struct text rest;
    struct text data; /* of all tensors */
};

static void require(const struct header *header, bool holds, const char *fault)
{
    if (!holds)
        fail_at(header->context, NULL, "cannot read '%.400s' as a safetensors file: %s",
                header->name, fault);
}

static void require_syntax(const struct header *header, bool holds)
{
    require(header, holds, "its header is damaged");
}

static char take_byte(struct header *header)
{
    require_syntax(header, header->rest.length != 0);
    header->rest = text_after(header->rest, 1);
    return header->rest.start[-1];
}

static bool accept(struct header *header, char mark)
{
    while (header->rest.length && byte_is(*header->rest.start, BYTE_BLANK))
        take_byte(header);
    return header->rest.length && *header->rest.start == mark && take_byte(header);
}

static void expect(struct header *header, char mark)
{
    require_syntax(header, accept(header, mark));
}

/* Passes the comma or the closing mark that precedes item `index` of a list; false at its end. */
static bool has_item(struct header *header, size_t index, char closer)
{
    if (accept(header, closer))
        return false;
    require_syntax(header, !index || accept(header, ','));
    return true;
}

static size_t read_code_unit(struct header *header)
{
    char digits[] = "0x0000";
    size_t unit;
    for (size_t i = 2; digits[i]; i++)
        digits[i] = take_byte(header);
    require_syntax(header, text_to_size((struct text){digits, sizeof digits - 1}, &unit));
    return unit;
}

/* After `\u`. */
static void append_code_point(struct header *header, struct buffer *out)
{
    size_t point = read_code_unit(header);
    if (point >> 10 == 0xD800 >> 10) {
        require_syntax(header, take_byte(header) == '\\');
        require_syntax(header, take_byte(header) == 'u');
        point = 0x10000 + ((point & 0x3FF) << 10) + (read_code_unit(header) & 0x3FF);
    }
    unsigned more = (unsigned)((point >= 0x80) + (point >= 0x800) + (point >= 0x10000));
    buffer_byte(out, (char)((more ? 0xFF80U >> more : 0) | point >> 6 * more));
    while (more--)
        buffer_byte(out, (char)(0x80 | (point >> 6 * more & 0x3F)));
}

static struct text read_string(struct header *header)
{
    static const char escapes[] = "b\bf\fn\nr\rt\t\"\"\\\\//";
    struct buffer out = {.context = header->context};
    expect(header, '"');
    for (char byte; (byte = take_byte(header)) != '"';) {
        if (byte != '\\') {
            buffer_byte(&out, byte);
        } else if ((byte = take_byte(header)) == 'u') {
            append_code_point(header, &out);
        } else {
            const char *escape = byte >= ' ' ? strchr(escapes, byte) : NULL;
            require_syntax(header, escape != NULL);
            buffer_byte(&out, escape[1]);
        }
    }
    return buffer_finish(&out);
}

/* A list of sizes, in the notation of a shape. */
static struct text read_sizes(struct header *header)
{
    struct buffer sizes = {.context = header->context};
    expect(header, '[');
    for (size_t i = 0; has_item(header, i, ']'); i++) {
        require_syntax(header, !accept(header, ']') && header->rest.length &&
                                   byte_is(*header->rest.start, BYTE_DIGIT));
        while (header->rest.length && byte_is(*header->rest.start, BYTE_DIGIT))
            buffer_byte(&sizes, take_byte(header));
        buffer_byte(&sizes, 'x');
    }
    return buffer_finish(&sizes);
}

static void read_dtype(struct header *header, struct tensor_type *type)
{
    struct text dtype = read_string(header);
    for (size_t i = 0; i < COUNT_OF(dtypes); i++) {
        if (text_is(dtype, dtypes[i].dtype)) {
            type->number = number_type_of(text_from(dtypes[i].type));
            type->is_complex = dtypes[i].is_complex;
        }
    }
}

static struct stored_tensor *read_tensor(struct header *header)
{
    struct stored_tensor *tensor = ARENA_NEW(header->context, struct stored_tensor);
    struct text offsets = TEXT("");
    expect(header, '{');
    for (size_t i = 0; has_item(header, i, '}'); i++) {
        struct text key = read_string(header);
        expect(header, ':');
        if (text_is(key, "dtype"))
            read_dtype(header, &tensor->type);
        else if (text_is(key, "shape"))
            tensor->type.shape = read_sizes(header);
        else if (text_is(key, "data_offsets"))
            offsets = read_sizes(header);
        else
            require_syntax(header, false);
    }
    size_t begin = 0;
    size_t end = 0;
    require_syntax(header, tensor->type.shape.start && take_size(&offsets, &begin) &&
                               take_size(&offsets, &end) && !offsets.length && begin <= end);
    require(header, end <= header->data.length, "it is cut short");
    tensor->bytes = (struct text){header->data.start + begin, end - begin};
    require(header,
            tensor_type_count(&tensor->type) &&
                (tensor->type.number.kind == NUMBER_NONE ||
                 tensor->type.count * number_size(tensor->type.number) == end - begin),
            "a tensor has another size than its shape says");
    return tensor;
}

/* It is null, or holds strings. */
static void skip_metadata(struct header *header)
{
    if (!accept(header, '{')) {
        require_syntax(header, text_starts_with(header->rest, TEXT("null")));
        header->rest = text_after(header->rest, strlen("null"));
        return;
    }
    for (size_t i = 0; has_item(header, i, '}'); i++) {
        read_string(header);
        expect(header, ':');
        read_string(header);
    }
}

void safetensors_read(struct context *context, const char *name, struct text file,
                      struct interner *tensors)
{
    struct header header = {.context = context, .name = name};
    require(&header, file.length >= LENGTH_SIZE, "it is cut short");
    number_bits length = number_load(number_type_of(TEXT("i64")), file.start, 0);
    require(&header, length <= MAX_HEADER_SIZE, "its header is over the limit of 100 MB");
    require(&header, length <= file.length - LENGTH_SIZE, "it is cut short");
    header.rest = (struct text){file.start + LENGTH_SIZE, (size_t)length};
    header.data = text_after(file, LENGTH_SIZE + (size_t)length);
    expect(&header, '{');
    for (size_t i = 0; has_item(&header, i, '}'); i++) {
        struct text key = read_string(&header);
        expect(&header, ':');
        if (text_is(key, "__metadata__")) {
            skip_metadata(&header);
            continue;
        }
        struct stored_tensor *tensor = read_tensor(&header);
        struct interned *entry = intern_entry(context, tensors, key);
        require(&header, !entry->data, "it has a key twice");
        entry->data = tensor;
    }
}

/* A float of one byte that the format lacks is stored as its bits. Null for any other that it
 * lacks.
 */
static const char *dtype_of(struct tensor_type type)
{
    struct number_type stored = stored_type_for(type.number);
    for (size_t i = 0; i < COUNT_OF(dtypes); i++)
        if (dtypes[i].is_complex == type.is_complex &&
            number_types_equal(stored, number_type_of(text_from(dtypes[i].type))))
            return dtypes[i].dtype;
    return stored.kind == NUMBER_FLOAT && stored.width <= 8 && !type.is_complex ? "U8" : NULL;
}

bool safetensors_holds(struct text key, struct tensor_type type)
{
    return dtype_of(type) && !text_is(key, "__metadata__");
}

static void append_key(struct buffer *out, struct text key)
{
    buffer_byte(out, '"');
    for (const char *at = key.start; at < text_end(key); at++)
        if ((unsigned char)*at < ' ' || *at == '"' || *at == '\\')
            buffer_append(out, arena_format(out->context, "\\u%04X", (unsigned)*at));
        else
            buffer_byte(out, *at);
    buffer_byte(out, '"');
}

void safetensors_append_header(struct buffer *out, const struct keyed_type *tensors, size_t count)
{
    size_t start = out->length;
    size_t offset = 0;
    buffer_extend(out, LENGTH_SIZE);
    buffer_byte(out, '{');
    for (size_t i = 0; i < count; i++) {
        struct tensor_type type = tensors[i].type;
        size_t end = offset + type.count * number_size(stored_type_for(type.number));
        buffer_separate(out, i);
        append_key(out, tensors[i].key);
        buffer_append(
            out, arena_format(out->context, ": {\"dtype\": \"%s\", \"shape\": [", dtype_of(type)));
        for (size_t rank = 0, size; take_size(&type.shape, &size); rank++) {
            buffer_separate(out, rank);
            buffer_number(out, size);
        }
        buffer_append(out,
                      arena_format(out->context, "], \"data_offsets\": [%zu, %zu]}", offset, end));
        offset = end;
    }
    buffer_byte(out, '}');
    while ((out->length - start) % LENGTH_SIZE)
        buffer_byte(out, ' ');
    number_store(number_type_of(TEXT("i64")), out->bytes + start, 0,
                 out->length - start - LENGTH_SIZE);
}
