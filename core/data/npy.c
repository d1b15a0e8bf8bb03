/* NumPy's format for one array: a magic string, a version, the length of the header, and the
 * header, which is a Python dictionary. */
#include "core/data/stored.h"
#include "core/syntax/bytes.h"

#define MAGIC "\x93NUMPY"

enum {
    MAX_RANK = 64, /* NumPy's own */
    HEADER_ALIGNMENT = 64,
};

struct header {
    struct context *context;
    const char *name;
    struct text rest;
    struct text descr;
    bool is_fortran_order, has_order, has_shape;
    size_t sizes[MAX_RANK];
    size_t rank;
};

static void require(const struct header *header, bool holds, const char *fault)
{
    if (!holds)
        fail_at(header->context, NULL, "cannot read '%.400s' as a .npy file: %s", header->name,
                fault);
}

static bool accept(struct header *header, const char *token)
{
    header->rest = text_trim(header->rest);
    if (!text_starts_with(header->rest, text_from(token)))
        return false;
    header->rest = text_after(header->rest, strlen(token));
    return true;
}

static void expect(struct header *header, const char *token)
{
    require(header, accept(header, token), "its header is damaged");
}

static struct text read_string(struct header *header)
{
    require(header, accept(header, "'") || accept(header, "\""),
            "its header is damaged, or its elements have fields");
    const char *start = header->rest.start;
    const char *end = memchr(start, start[-1], header->rest.length);
    require(header, end != NULL, "its header is damaged");
    header->rest = text_between(end + 1, text_end(header->rest));
    return text_between(start, end);
}

/* shape ::= `(` (digit+ `L`? `,`?)* `)` */
static void read_shape(struct header *header)
{
    expect(header, "(");
    for (header->rank = 0; !accept(header, ")"); accept(header, ",")) {
        struct text digits = {header->rest.start, 0};
        while (digits.length < header->rest.length && byte_is(*text_end(digits), BYTE_DIGIT))
            digits.length++;
        require(header, header->rank < MAX_RANK, "it has too many dimensions");
        require(header, text_to_size(digits, &header->sizes[header->rank++]),
                "a size is damaged or too large");
        header->rest = text_after(header->rest, digits.length);
        accept(header, "L");
    }
    header->has_shape = true;
}

static void read_dictionary(struct header *header)
{
    for (expect(header, "{"); !accept(header, "}"); accept(header, ",")) {
        struct text key = read_string(header);
        expect(header, ":");
        if (text_is(key, "descr")) {
            header->descr = read_string(header);
        } else if (text_is(key, "shape")) {
            read_shape(header);
        } else {
            header->is_fortran_order = accept(header, "True");
            header->has_order = text_is(key, "fortran_order") &&
                                (header->is_fortran_order || accept(header, "False"));
            require(header, header->has_order, "its header is damaged");
        }
    }
    require(header, header->descr.length > 2 && header->has_order && header->has_shape,
            "its header is incomplete");
}

/* Returns the bytes after the header. */
static struct text read_header(struct header *header, struct text file)
{
    size_t at = strlen(MAGIC);
    require(header, text_starts_with(file, TEXT(MAGIC)), "it does not start like one");
    require(header, file.length >= at + 6, "it is cut short");
    require(header, file.start[at] >= 1 && file.start[at] <= 3, "its version is unknown");
    struct number_type length_type =
        number_type_of(file.start[at] == 1 ? TEXT("i16") : TEXT("i32"));
    size_t length = (size_t)number_load(length_type, file.start + at + 2, 0);
    file = text_after(file, at + 2 + number_size(length_type));
    require(header, length <= file.length, "it is cut short");
    header->rest = (struct text){file.start, length};
    read_dictionary(header);
    return text_after(file, length);
}

/* descr ::= byte-order kind size. ml_dtypes saves its types as the kind 'V', and one as "f1". */
static void read_type(const struct header *header, struct stored_tensor *tensor)
{
    char kind = header->descr.start[1];
    size_t size = 0;
    require(header,
            text_has(TEXT("<>|="), *header->descr.start) && text_has(TEXT("biufcV"), kind) &&
                text_to_size(text_after(header->descr, 2), &size) && size && size <= 16,
            "its elements are no numbers");
    tensor->type.is_complex = kind == 'c';
    tensor->is_opaque = kind == 'V' || (kind == 'f' && size == 1);
    const char *prefix = kind == 'i' ? "si" : kind == 'u' || tensor->is_opaque ? "ui" : "f";
    size_t width = 8 * size >> tensor->type.is_complex;
    tensor->type.number = number_type_of(
        kind == 'b' ? TEXT("i1") : arena_format(header->context, "%s%zu", prefix, width));
    require(header,
            tensor->type.number.kind != NUMBER_NONE && width <= 64 &&
                number_size(tensor->type.number) * 8 == width &&
                (tensor->is_opaque || !(size & (size - 1))),
            "MLIR has no type for its elements");
}

static struct text in_little_endian(struct context *context, struct text bytes, size_t size)
{
    char *swapped = arena_allocate(context, bytes.length);
    for (size_t i = 0; i < bytes.length; i++)
        swapped[i] = bytes.start[i - i % size + size - 1 - i % size];
    return (struct text){swapped, bytes.length};
}

/* In Fortran's order the first dimension is innermost. */
static struct text in_c_order(const struct header *header, struct text bytes, size_t element_size)
{
    char *ordered = arena_allocate(header->context, bytes.length);
    size_t strides[MAX_RANK];
    size_t indexes[MAX_RANK] = {0};
    for (size_t i = 0; i < header->rank; i++)
        strides[i] = i ? strides[i - 1] * header->sizes[i - 1] : element_size;
    for (size_t to = 0, from = 0; to < bytes.length; to += element_size) {
        memcpy(ordered + to, bytes.start + from, element_size);
        for (size_t i = header->rank; i--; indexes[i] = 0) {
            from += strides[i];
            if (++indexes[i] < header->sizes[i])
                break;
            from -= strides[i] * header->sizes[i];
        }
    }
    return (struct text){ordered, bytes.length};
}

struct stored_tensor npy_read(struct context *context, const char *name, struct text file)
{
    struct header header = {.context = context, .name = name};
    struct stored_tensor tensor = {.bytes = read_header(&header, file)};
    struct buffer shape = {.context = context};
    read_type(&header, &tensor);
    for (size_t i = 0; i < header.rank; i++) {
        buffer_number(&shape, header.sizes[i]);
        buffer_byte(&shape, 'x');
    }
    tensor.type.shape = buffer_finish(&shape);
    size_t size = number_size(tensor.type.number);
    require(&header,
            tensor_type_count(&tensor.type) && tensor.type.count * size == tensor.bytes.length,
            "its data has another size than its header says");
    if (*header.descr.start == '>')
        tensor.bytes = in_little_endian(context, tensor.bytes, size);
    if (header.is_fortran_order)
        tensor.bytes = in_c_order(&header, tensor.bytes, size << tensor.type.is_complex);
    return tensor;
}

static char kind_of(struct number_type type)
{
    if (type.kind != NUMBER_FLOAT)
        return (char)(is_boolean(type) ? 'b' : type.signedness == UNSIGNED ? 'u' : 'i');
    bool is_numpys =
        (type.width == 16 && type.mantissa_width == 10) || type.width == 32 || type.width == 64;
    return is_numpys ? 'f' : 'V';
}

bool npy_holds(struct tensor_type type)
{
    struct number_type stored = stored_type_for(type.number);
    return stored.kind != NUMBER_NONE && stored.width <= 64 &&
           text_count(type.shape, 'x') <= MAX_RANK &&
           (!type.is_complex || (kind_of(stored) == 'f' && stored.width >= 32));
}

void npy_append_header(struct buffer *out, struct tensor_type type)
{
    struct number_type stored = stored_type_for(type.number);
    size_t start = out->length;
    buffer_append(out, TEXT(MAGIC "\1\0\0\0"));
    size_t dictionary = out->length;
    buffer_append(out, arena_format(out->context,
                                    "{'descr': '%c%c%zu', 'fortran_order': False, 'shape': (",
                                    number_size(stored) == 1 ? '|' : '<',
                                    type.is_complex ? 'c' : kind_of(stored),
                                    number_size(stored) << type.is_complex));
    size_t rank = 0;
    for (size_t size; take_size(&type.shape, &size); rank++) {
        buffer_separate(out, rank);
        buffer_number(out, size);
    }
    buffer_string(out, rank == 1 ? ",), }" : "), }");
    while ((out->length - start + 1) % HEADER_ALIGNMENT)
        buffer_byte(out, ' ');
    buffer_byte(out, '\n');
    number_store(number_type_of(TEXT("i16")), out->bytes + dictionary - 2, 0,
                 out->length - dictionary);
}
