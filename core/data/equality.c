#include "core/data/equality.h"

#include <stdlib.h>

#include "core/data/dictionaries.h"
#include "core/data/hexadecimal.h"
#include "core/data/numerals.h"
#include "core/data/recoding.h"
#include "core/syntax/quoting.h"

enum {
    MAX_AFFINE_NAMES = 64 /* any more keep their names */
};

/* Words stay apart, except around the 'x' of a shape: `2 x i32` is `2xi32`. */
static bool ends_with_word(const struct buffer *out)
{
    if (!out->length || !byte_is(out->bytes[out->length - 1], BYTE_IDENTIFIER))
        return false;
    const char *last = out->bytes + out->length - 1;
    return *last != 'x' || out->length == 1 ||
           !(byte_is(last[-1], BYTE_DIGIT) || text_has(TEXT("?*]"), last[-1]));
}

void append_canonical_word(struct buffer *out, struct text word)
{
    if (word.length && byte_is(*word.start, BYTE_IDENTIFIER) && ends_with_word(out))
        buffer_byte(out, ' ');
    buffer_append(out, word);
}

/* The text need not end where the number does, so strtod gets a copy. */
static struct text number_by_value(struct context *context, struct text number)
{
    size_t integer;
    if (*number.start != '0' && !text_has(number, '.'))
        return number;
    if (text_to_size(number, &integer))
        return arena_format(context, "%zu", integer);
    return text_has(number, '.')
               ? arena_format(context, "%.17g", strtod(arena_text(context, number).start, NULL))
               : number;
}

/* Only the bytes that cannot stand in a string keep an escape. */
static void append_string(struct buffer *out, struct text string)
{
    if (!text_has(string, '\\')) {
        buffer_append(out, string);
        return;
    }
    struct text bytes = unquote(out->context, string);
    buffer_byte(out, '"');
    for (const char *at = bytes.start; at < text_end(bytes); at++) {
        if (*at == '"' || *at == '\\' || (*at >= '\n' && *at <= '\f'))
            buffer_append(out, arena_format(out->context, "\\%02X", (unsigned)*at));
        else
            buffer_byte(out, *at);
    }
    buffer_byte(out, '"');
}

static bool append_numeral(struct buffer *out, struct text numeral, struct text type_name)
{
    struct number_type type = number_type_of(type_name);
    number_bits bits;
    char storage[NUMERAL_SIZE];
    if (!numeral_read(type, numeral, &bits))
        return false;
    append_canonical_word(out, numeral_spell(type, bits, storage));
    return true;
}

static void append_literal(struct buffer *out, const struct scanner *scanner, unsigned options)
{
    struct text literal = scanner->text;
    if (scanner->kind == LEXEME_STRING) {
        append_string(out, literal);
        return;
    }
    if (options & EQUALITY_OF_NUMBER_VALUES && (*literal.start == '0' || text_has(literal, '.')) &&
        append_numeral(out, literal, text_has(literal, '.') ? TEXT("f64") : TEXT("ui128")))
        return;
    if (options & EQUALITY_OF_UNTYPED_NUMBERS) {
        literal = number_by_value(out->context, literal);
        out->length -= text_is(literal, "0") && out->length && out->bytes[out->length - 1] == '-';
    }
    append_canonical_word(out, literal);
}

static void append_path(struct buffer *out, struct text path)
{
    while (path.length) {
        append_symbol(out, unquote(out->context, take_path_symbol(out->context, &path)));
        buffer_string(out, path.length ? "::" : "");
    }
}

void append_canonical_lexeme(struct buffer *out, const struct scanner *scanner, unsigned options)
{
    if (scanner->kind == LEXEME_WORD)
        append_canonical_word(out, scanner->text);
    else if (scanner->kind & (LEXEME_NUMBER | LEXEME_STRING))
        append_literal(out, scanner, options);
    else if (scanner->kind == LEXEME_SYMBOL)
        append_path(out, scanner->text);
    else
        buffer_append(out, scanner->text);
}

/* A type that MLIR would assume is left out. */
static bool append_typed_number(struct buffer *out, const struct aliases *aliases,
                                struct scanner *scanner)
{
    struct scanner ahead = *scanner;
    if (ahead.kind == LEXEME_MARK &&
        (!scanner_next(&ahead, LEXEME_TOKENS) || ahead.kind != LEXEME_NUMBER))
        return false;
    struct text numeral = text_between(scanner->text.start, ahead.at);
    if (*ahead.at == 'x' || !scanner_accept(&ahead, ':') || !scanner_next(&ahead, LEXEME_TOKENS))
        return false;
    struct text type = aliases ? aliases_resolve(aliases, ahead.text) : ahead.text;
    if (!append_numeral(out, numeral, type))
        return false;
    if (!text_is(type, "i64") && !text_is(type, "f64") && !text_is(type, "i1")) {
        buffer_byte(out, ':');
        buffer_append(out, type);
    }
    *scanner = ahead;
    return true;
}

/* The names that an affine map or set binds, dimensions first. */
struct affine_names {
    struct text items[MAX_AFFINE_NAMES];
    size_t count, dimension_count;
};

static void append_affine_name(struct buffer *out, const struct affine_names *names,
                               struct text name)
{
    size_t index = 0;
    while (index < names->count && !text_equal(names->items[index], name))
        index++;
    append_canonical_word(out, index == names->count ? name : TEXT("_"));
    if (index < names->count) {
        buffer_byte(out, index < names->dimension_count ? 'd' : 's');
        buffer_number(out, index);
    }
}

/* affine ::= keyword `<` `(` names `)` (`[` names `]`)? (`->` | `:`) `(` expressions `)` `>` */
static void append_affine(struct buffer *out, struct scanner *scanner)
{
    struct affine_names names = {.dimension_count = SIZE_MAX};
    bool binds = true;
    append_canonical_word(out, scanner->text);
    for (ptrdiff_t depth = 0;
         (binds || depth || *scanner->text.start != ')') && scanner_next(scanner, LEXEME_TOKENS);) {
        char first = *scanner->text.start;
        depth += (first == '(') - (first == ')');
        binds &= first != '-' && first != ':';
        if (first == ')' && names.dimension_count == SIZE_MAX)
            names.dimension_count = names.count;
        if (byte_is(first, BYTE_LETTER)) { /* the scanner may take an 'x' for that of a shape */
            scanner->at = bytes_skip(scanner->text.start, BYTE_IDENTIFIER);
            struct text name = text_between(scanner->text.start, scanner->at);
            if (binds && names.count < MAX_AFFINE_NAMES)
                names.items[names.count++] = name;
            append_affine_name(out, &names, name);
        } else if (first != '[' || !scanner_accept(scanner, ']')) {
            append_canonical_lexeme(out, scanner, EQUALITY_OF_NUMBER_VALUES);
        }
    }
}

bool append_canonical_value(struct buffer *out, const struct aliases *aliases,
                            struct scanner *scanner)
{
    if (scanner->kind == LEXEME_NUMBER || text_is(scanner->text, "-"))
        return append_typed_number(out, aliases, scanner);
    struct scanner ahead;
    if ((!text_is(scanner->text, "affine_map") && !text_is(scanner->text, "affine_set")) ||
        (ahead = *scanner, !scanner_accept(&ahead, '<')) || !scanner_accept(&ahead, '('))
        return false;
    append_affine(out, scanner);
    return true;
}

/* Numbers hold no '>', so what has one earlier fails to be read as data. */
static bool read_data(const struct aliases *aliases, struct scanner *scanner, struct data *data)
{
    const char *start = scanner->text.start;
    bool is_array = *start == 'a';
    const char *close = scanner_accept(scanner, '<')
                            ? memchr(scanner->at, '>', (size_t)(scanner->end - scanner->at))
                            : NULL;
    if (!close)
        return false;
    struct text literal = text_between(start, scanner->at = close + 1);
    struct text after = text_trim(text_between(scanner->at, scanner->end));
    struct tensor_type type;
    if (is_array)
        return data_of_array(literal, data);
    if (!tensor_type_of(aliases,
                        text_starts_with(after, TEXT(":"))
                            ? text_after(after, 1)
                            : type_before(scanner->context, text_between(scanner->start, start)),
                        &type) ||
        !data_of_elements(literal, type, data))
        return false;
    if (*start == 'd' && data_is_splat(*data, type.is_complex))
        data->count = 1 + type.is_complex;
    return true;
}

static struct text canonical_digits(struct data data, struct buffer *scratch)
{
    struct text digits = {data.text.start, 2 * data.count * number_size(data.type)};
    if (data.encoding == ENCODING_HEX && !(data.type.width & 7) && hex_is_in_capitals(digits))
        return digits;
    struct recoding recoding = recoding_of(data, data.type, ENCODING_HEX);
    if (recoding_check(&recoding).fit != FIT_OK)
        return NO_TEXT;
    scratch->length = 0;
    append_deferred(scratch, &recoding.deferred);
    return buffer_text(scratch);
}

struct text append_canonical_data(struct buffer *out, const struct aliases *aliases,
                                  struct scanner *scanner, struct buffer *scratch)
{
    struct text keyword = scanner->text;
    if (!text_is(keyword, "dense") && !text_is(keyword, "array") && !text_is(keyword, "sparse"))
        return NO_TEXT;
    struct scanner ahead = *scanner;
    struct data data;
    struct text digits =
        read_data(aliases, &ahead, &data) ? canonical_digits(data, scratch) : NO_TEXT;
    if (!digits.start)
        return NO_TEXT;
    /* An array has its type there, and sparse elements their indices. */
    append_canonical_word(out, keyword);
    struct scanner head = scanner_of(out->context, text_between(scanner->at, data.text.start));
    head.end -= data.encoding == ENCODING_LIST ? 0 : strlen("\"0x");
    while (scanner_next(&head, LEXEME_WORD | LEXEME_NUMBER)) {
        buffer_byte(out, '.');
        buffer_append(out, head.text);
    }
    buffer_byte(out, '=');
    *scanner = ahead;
    return digits;
}

static void append_values(struct buffer *out, struct scanner scanner, unsigned wanted)
{
    struct buffer scratch = {.context = out->context};
    VECTOR(size_t) braces = {0};
    while (scanner_next(&scanner, wanted)) {
        struct text digits = append_canonical_data(out, NULL, &scanner, &scratch);
        if (digits.start) {
            buffer_append(out, digits);
            continue;
        }
        if (append_canonical_value(out, NULL, &scanner))
            continue;
        if (text_is(scanner.text, "{"))
            VECTOR_PUSH(out->context, &braces, out->length);
        append_canonical_lexeme(out, &scanner, EQUALITY_OF_NUMBER_VALUES);
        if (text_is(scanner.text, "}") && braces.count)
            sort_canonical_dictionary(out, VECTOR_POP(&braces));
    }
    VECTOR_RELEASE(out->context, &braces);
    buffer_release(&scratch);
}

void append_canonical(struct buffer *out, struct aliases *aliases, struct text text,
                      unsigned options, const char *place)
{
    struct buffer expanded = {.context = out->context};
    if (aliases && aliases->first && (text_has(text, '#') || text_has(text, '!'))) {
        aliases_expand(aliases, &expanded, text, place, NULL);
        text = buffer_text(&expanded);
    }
    unsigned wanted = LEXEME_TOKENS | (options & EQUALITY_OF_BODY_BYTES ? LEXEME_BODY : 0);
    struct scanner scanner = scanner_of(out->context, text);
    if (options & EQUALITY_OF_NUMBER_VALUES)
        append_values(out, scanner, wanted);
    else
        while (scanner_next(&scanner, wanted))
            append_canonical_lexeme(out, &scanner, options);
    buffer_release(&expanded);
}

bool types_equal(struct aliases *aliases, struct text a, struct text b, const char *place)
{
    if (text_equal(aliases_resolve(aliases, a), aliases_resolve(aliases, b)))
        return true;
    struct buffer first = {.context = aliases->context};
    struct buffer second = {.context = aliases->context};
    append_canonical(&first, aliases, a, EQUALITY_OF_BODY_BYTES | EQUALITY_OF_NUMBER_VALUES, place);
    append_canonical(&second, aliases, b, EQUALITY_OF_BODY_BYTES | EQUALITY_OF_NUMBER_VALUES,
                     place);
    bool equal = text_equal(buffer_text(&first), buffer_text(&second));
    buffer_release(&first);
    buffer_release(&second);
    return equal;
}
