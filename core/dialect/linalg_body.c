/* Builds the scalar block that a named structured op hides, with the ops that MLIR would choose. */
#include "core/dialect/linalg_body.h"

#include "core/syntax/types.h"

enum {
    MAX_BODY_ARGUMENTS = 256,
    MAX_TERMS = 100, /* also bounds the recursion */
    MAX_CALL_OPERANDS = 3,
};

enum scalar_kind {
    SCALAR_FLOAT,
    SCALAR_INTEGER,
    SCALAR_COMPLEX,
    SCALAR_INDEX,
    SCALAR_OTHER,
};

struct scalar_type {
    struct text text;
    enum scalar_kind kind;
    size_t width; /* of one part, if it is complex */
};

struct scalar {
    size_t number;
    struct scalar_type type;
};

struct body {
    struct decoder *decoder;
    struct lexer lexer; /* over the expression */
    struct buffer out;
    VECTOR(struct scalar) arguments;
    size_t value_count;
    size_t term_count;
};

static const struct operation {
    const char *name;
    size_t operand_count;
    const char *ops[SCALAR_COMPLEX + 1]; /* by the kind of the last operand */
    const char *boolean_op;              /* if i1 differs from other integers */
} operations[] = {
    {"add", 2, {"arith.addf", "arith.addi", "complex.add"}, "arith.ori"},
    {"sub", 2, {"arith.subf", "arith.subi", "complex.sub"}, NULL},
    {"mul", 2, {"arith.mulf", "arith.muli", "complex.mul"}, "arith.andi"},
    {"div", 2, {"arith.divf", "arith.divsi", "complex.div"}, NULL},
    {"div_unsigned", 2, {NULL, "arith.divui"}, NULL},
    {"max_signed", 2, {"arith.maximumf", "arith.maxsi"}, NULL},
    {"min_signed", 2, {"arith.minimumf", "arith.minsi"}, NULL},
    {"max_unsigned", 2, {"arith.maximumf", "arith.maxui"}, NULL},
    {"min_unsigned", 2, {"arith.minimumf", "arith.minui"}, NULL},
    {"powf", 2, {"math.powf"}, NULL},
    {"select", 3, {"arith.select", "arith.select", "arith.select"}, NULL},
    {"abs", 1, {"math.absf"}, NULL},
    {"ceil", 1, {"math.ceil"}, NULL},
    {"erf", 1, {"math.erf"}, NULL},
    {"exp", 1, {"math.exp"}, NULL},
    {"floor", 1, {"math.floor"}, NULL},
    {"log", 1, {"math.log"}, NULL},
    {"negf", 1, {"arith.negf"}, NULL},
    {"round", 1, {"math.round"}, NULL},
    {"rsqrt", 1, {"math.rsqrt"}, NULL},
    {"sqrt", 1, {"math.sqrt"}, NULL},
    {"tanh", 1, {"math.tanh"}, NULL},
};

/* The first number in a name such as i32, bf16 or f8E5M2. */
static size_t bit_width(struct text name)
{
    if (text_is(name, "tf32"))
        return 19;
    while (name.length && !byte_is(name.start[0], BYTE_DIGIT))
        name = text_after(name, 1);
    struct text digits = {name.start, 0};
    while (digits.length < name.length && byte_is(name.start[digits.length], BYTE_DIGIT))
        digits.length++;
    size_t width;
    return text_to_size(digits, &width) ? width : 0;
}

/* The element of a container of this kind, or no text. */
static struct text element_of(const struct body *body, struct text type, const char *keyword)
{
    struct shaped_type shaped;
    return split_shaped_type(body->out.context, decoder_resolve(body->decoder, type), &shaped) &&
                   text_is(shaped.keyword, keyword)
               ? shaped.element
               : NO_TEXT;
}

static struct scalar_type classify(const struct body *body, struct text type)
{
    struct text part = element_of(body, type, "complex");
    if (part.start)
        return (struct scalar_type){type, SCALAR_COMPLEX,
                                    bit_width(decoder_resolve(body->decoder, part))};
    struct text resolved = decoder_resolve(body->decoder, type);
    struct text kind = type_kind(body->out.context, resolved);
    return (struct scalar_type){type,
                                text_is(kind, "float")     ? SCALAR_FLOAT
                                : text_is(kind, "integer") ? SCALAR_INTEGER
                                : text_is(kind, "index")   ? SCALAR_INDEX
                                                           : SCALAR_OTHER,
                                bit_width(resolved)};
}

static void append_name(struct body *body, size_t number)
{
    buffer_byte(&body->out, '%');
    buffer_number(&body->out, number);
}

/* A block is printed line by line, and a line end may close a comment. */
static bool fits_one_line(struct text text)
{
    return !text_has(text, '\n') && !text_has(text, '\r');
}

/* Starts the block, with an argument for the element of each operand. */
static bool open_body(struct body *body, struct text types)
{
    struct context *context = body->out.context;
    buffer_string(&body->out, "^bb0(");
    for (struct text type; (type = take_list_item(context, &types)).start;) {
        struct text element = element_of(body, type, "tensor");
        if (!element.start && !(element = element_of(body, type, "memref")).start)
            element = type;
        if (!element.length || !fits_one_line(element) || body->value_count == MAX_BODY_ARGUMENTS)
            return false;
        struct scalar argument = {body->value_count++, classify(body, element)};
        VECTOR_PUSH(context, &body->arguments, argument);
        buffer_separate(&body->out, argument.number);
        append_name(body, argument.number);
        buffer_string(&body->out, ": ");
        buffer_append(&body->out, element);
    }
    buffer_string(&body->out, "):\n");
    return body->arguments.count != 0;
}

/* An op from its name up to its result type. */
static void append_op(struct body *body, struct text name, const struct scalar *operands,
                      size_t count, struct text attributes)
{
    buffer_byte(&body->out, '"');
    buffer_append(&body->out, name);
    buffer_string(&body->out, "\"(");
    for (size_t i = 0; i < count; i++) {
        buffer_separate(&body->out, i);
        append_name(body, operands[i].number);
    }
    buffer_string(&body->out, attributes.length ? ") " : ")");
    buffer_append(&body->out, attributes);
    buffer_string(&body->out, " : (");
    for (size_t i = 0; i < count; i++) {
        buffer_separate(&body->out, i);
        buffer_append(&body->out, operands[i].type.text);
    }
    buffer_string(&body->out, ") -> ");
}

static struct scalar build_op(struct body *body, struct text name, const struct scalar *operands,
                              size_t count, struct text attributes, struct scalar_type type)
{
    append_name(body, body->value_count);
    buffer_string(&body->out, " = ");
    append_op(body, name, operands, count, attributes);
    buffer_append(&body->out, type.text);
    buffer_byte(&body->out, '\n');
    return (struct scalar){body->value_count++, type};
}

static struct scalar build_unary(struct body *body, const char *name, struct scalar operand,
                                 struct scalar_type type)
{
    return build_op(body, text_from(name), &operand, 1, NO_TEXT, type);
}

static struct scalar build_constant(struct body *body, struct text literal, struct scalar_type type)
{
    struct buffer value = {.context = body->out.context};
    buffer_string(&value, "<{value = ");
    buffer_append(&value, literal);
    buffer_string(&value, " : ");
    buffer_append(&value, type.text);
    buffer_string(&value, "}>");
    return build_op(body, TEXT("arith.constant"), NULL, 0, buffer_finish(&value), type);
}

/* Yields `result`, or fails if it is null. */
static struct text close_body(struct body *body, const struct scalar *result)
{
    struct text text;
    if (result) {
        append_op(body, TEXT("linalg.yield"), result, 1, NO_TEXT);
        buffer_string(&body->out, "()");
        text = buffer_finish(&body->out);
    } else {
        buffer_release(&body->out);
        text = decoder_fail(body->decoder);
    }
    VECTOR_RELEASE(body->decoder->context, &body->arguments);
    return text;
}

/* Null where MLIR leaves the value as it is. */
static const char *conversion(struct scalar_type from, struct scalar_type to, bool is_unsigned)
{
    if (from.kind == SCALAR_INDEX && to.kind == SCALAR_INTEGER)
        return "arith.index_cast";
    if (from.kind == SCALAR_FLOAT && to.kind == SCALAR_INTEGER)
        return is_unsigned ? "arith.fptoui" : "arith.fptosi";
    if (from.kind == SCALAR_INTEGER && to.kind == SCALAR_FLOAT)
        return is_unsigned ? "arith.uitofp" : "arith.sitofp";
    if (from.kind != to.kind || from.kind > SCALAR_INTEGER || from.width == to.width)
        return NULL;
    if (from.width > to.width)
        return from.kind == SCALAR_FLOAT ? "arith.truncf" : "arith.trunci";
    return from.kind == SCALAR_FLOAT ? "arith.extf" : is_unsigned ? "arith.extui" : "arith.extsi";
}

static struct scalar cast_real(struct body *body, struct scalar value, struct scalar_type to,
                               bool is_unsigned)
{
    const char *name = conversion(value.type, to, is_unsigned);
    return name ? build_unary(body, name, value, to) : value;
}

static struct scalar cast(struct body *body, struct scalar value, struct scalar_type to,
                          bool is_unsigned)
{
    if (to.kind != SCALAR_COMPLEX)
        return cast_real(body, value, to, is_unsigned);
    struct scalar_type part = classify(body, element_of(body, to.text, "complex"));
    struct scalar parts[2];
    if (value.type.kind <= SCALAR_INTEGER) {
        parts[0] = cast_real(body, value, part, is_unsigned);
        parts[1] = build_constant(body, TEXT("0.0"), part);
    } else if (value.type.kind == SCALAR_COMPLEX && value.type.width != to.width) {
        struct scalar_type from = classify(body, element_of(body, value.type.text, "complex"));
        parts[0] = build_unary(body, "complex.re", value, from);
        parts[1] = build_unary(body, "complex.im", value, from);
        for (size_t i = 0; i < 2; i++)
            parts[i] = cast_real(body, parts[i], part, is_unsigned);
    } else {
        return value;
    }
    return build_op(body, TEXT("complex.create"), parts, 2, NO_TEXT, to);
}

static bool apply(struct body *body, struct text name, const struct scalar *operands, size_t count,
                  struct scalar *result)
{
    struct scalar last = operands[count - 1];
    if (count == 1 && text_is(name, "square"))
        return apply(body, TEXT("mul"), (struct scalar[]){last, last}, 2, result);
    if (count == 1 && text_is(name, "reciprocal")) {
        struct scalar one = build_constant(body, TEXT("1.0"), last.type);
        return apply(body, TEXT("div"), (struct scalar[]){one, last}, 2, result);
    }
    for (size_t i = 0; i < COUNT_OF(operations) && last.type.kind <= SCALAR_COMPLEX; i++) {
        const struct operation *operation = &operations[i];
        const char *op = operation->ops[last.type.kind];
        if (!op || operation->operand_count != count || !text_is(name, operation->name))
            continue;
        if (operation->boolean_op && last.type.kind == SCALAR_INTEGER && last.type.width == 1)
            op = operation->boolean_op;
        *result = build_op(body, text_from(op), operands, count, NO_TEXT, last.type);
        return true;
    }
    return false;
}

static bool read_term(struct body *body, struct scalar *result);

static bool read_type(struct body *body, struct scalar_type *type)
{
    struct text word = lexer_text(&body->lexer);
    if (!lexer_accept(&body->lexer, TOKEN_IDENTIFIER) || !is_type_keyword(word))
        return false;
    *type = classify(body, word);
    return true;
}

/* cast ::= term (`,` type)?     The type is the output's unless it is given. */
static bool read_cast(struct body *body, bool is_unsigned, struct scalar *result)
{
    struct scalar_type type = VECTOR_LAST(&body->arguments).type;
    if (!read_term(body, result) || (lexer_accept(&body->lexer, ',') && !read_type(body, &type)))
        return false;
    *result = cast(body, *result, type, is_unsigned);
    return true;
}

static bool read_index(struct body *body, struct scalar *result)
{
    struct text dimension = lexer_text(&body->lexer);
    *result =
        build_op(body, TEXT("linalg.index"), NULL, 0,
                 arena_format(body->out.context, "<{dim = %.*s : i64}>", TEXT_SHOWN(dimension)),
                 classify(body, TEXT("index")));
    return lexer_accept(&body->lexer, TOKEN_NUMBER);
}

/* What stands in the parentheses after `name`. */
static bool read_call(struct body *body, struct text name, struct scalar *result)
{
    if (text_is(name, "cast_signed") || text_is(name, "cast_unsigned"))
        return read_cast(body, text_is(name, "cast_unsigned"), result);
    if (text_is(name, "index"))
        return read_index(body, result);
    struct scalar operands[MAX_CALL_OPERANDS];
    size_t count = 0;
    do {
        if (count == MAX_CALL_OPERANDS || !read_term(body, &operands[count++]))
            return false;
    } while (lexer_accept(&body->lexer, ','));
    return apply(body, name, operands, count, result);
}

/* term ::= `%` digits | number `:` type | name `(` term (`,` term)* `)` */
static bool read_term(struct body *body, struct scalar *result)
{
    struct lexer *lexer = &body->lexer;
    struct text token = lexer_text(lexer);
    if (++body->term_count > MAX_TERMS)
        return false;
    if (lexer_accept(lexer, TOKEN_VALUE)) {
        size_t number;
        if (!text_to_size(text_after(token, 1), &number) || number >= body->arguments.count)
            return false;
        *result = body->arguments.items[number];
        return true;
    }
    if (lexer_accept(lexer, TOKEN_NUMBER)) {
        struct scalar_type type;
        if (!lexer_accept(lexer, ':') || !read_type(body, &type))
            return false;
        *result = build_constant(body, token, type);
        return true;
    }
    return lexer_accept(lexer, TOKEN_IDENTIFIER) && lexer_accept(lexer, '(') &&
           read_call(body, token, result) && lexer_accept(lexer, ')');
}

struct text call_scalar_body(struct decoder *decoder, const struct text *arguments)
{
    struct body body = {.decoder = decoder, .out.context = decoder->context};
    struct scalar result;
    lexer_init(&body.lexer, decoder->context, arguments[1]);
    bool fits =
        open_body(&body, arguments[0]) && read_term(&body, &result) && body.lexer.kind == TOKEN_END;
    return close_body(&body, fits ? &result : NULL);
}

struct text call_payload_body(struct decoder *decoder, const struct text *arguments)
{
    struct body body = {.decoder = decoder, .out.context = decoder->context};
    if (!open_body(&body, arguments[0]) || !fits_one_line(arguments[2]))
        return close_body(&body, NULL);
    struct scalar *operands = body.arguments.items;
    struct scalar output = VECTOR_LAST(&body.arguments);
    size_t count = body.arguments.count - 1;
    if (text_is(arguments[3], "first")) {
        memmove(operands + 1, operands, count++ * sizeof *operands);
        operands[0] = output;
    }
    struct scalar result =
        build_op(&body, arguments[1], operands, count, arguments[2], output.type);
    return close_body(&body, &result);
}
