#include "core/syntax/equality.h"

#include <stdlib.h>

#include "core/syntax/quoting.h"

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

/* This alone decides which spellings of a literal are one. */
static void append_literal(struct buffer *out, const struct scanner *scanner, unsigned options)
{
    struct text literal = scanner->text;
    if (scanner->kind == LEXEME_STRING) {
        append_string(out, literal);
        return;
    }
    if (options & EQUALITY_OF_NUMBER_VALUES) {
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

void append_canonical(struct buffer *out, struct aliases *aliases, struct text text,
                      unsigned options, const char *place)
{
    struct buffer expanded = {.context = out->context};
    if (aliases && aliases->first && (text_has(text, '#') || text_has(text, '!'))) {
        aliases_expand(aliases, &expanded, text, place, NULL);
        text = buffer_text(&expanded);
    }
    unsigned wanted = LEXEME_TOKENS | (options & EQUALITY_OF_BODY_BYTES ? LEXEME_BODY : 0);
    for (struct scanner scanner = scanner_of(out->context, text); scanner_next(&scanner, wanted);)
        append_canonical_lexeme(out, &scanner, options);
    buffer_release(&expanded);
}

bool types_equal(struct aliases *aliases, struct text a, struct text b, const char *place)
{
    if (text_equal(aliases_resolve(aliases, a), aliases_resolve(aliases, b)))
        return true;
    struct buffer first = {.context = aliases->context};
    struct buffer second = {.context = aliases->context};
    append_canonical(&first, aliases, a, EQUALITY_OF_BODY_BYTES, place);
    append_canonical(&second, aliases, b, EQUALITY_OF_BODY_BYTES, place);
    bool equal = text_equal(buffer_text(&first), buffer_text(&second));
    buffer_release(&first);
    buffer_release(&second);
    return equal;
}
