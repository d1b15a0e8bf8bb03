#include "core/ir/references.h"

static bool found(struct reference_scan *scan, enum reference_kind kind, struct text text)
{
    scan->kind = kind;
    scan->text = text;
    return true;
}

/* The keyword is `sym` in an op's own syntax, and `innerSym` in an attribute. */
static bool defines_inner_symbol(const struct scanner *scanner)
{
    struct text before = text_between(scanner->start, scanner->text.start);
    before.length -= text_ends_with(before, TEXT(" "));
    size_t length = before.length;
    while (length && byte_is(before.start[length - 1], BYTE_IDENTIFIER))
        length--;
    struct text keyword = text_after(before, length);
    return (text_is(keyword, "sym") || text_is(keyword, "innerSym")) &&
           !(length && text_has(TEXT("%@#!^"), before.start[length - 1]));
}

struct text inner_symbol_in(struct context *context, struct text attribute)
{
    const char *body = text_starts_with(attribute, TEXT("#")) ? suffix_end(attribute.start) : NULL;
    if (!body || !text_starts_with(text_between(body, text_end(attribute)), TEXT("<innerSym@")))
        return NO_TEXT;
    struct reference_scan scan = references_in(context, attribute);
    while (reference_next(&scan))
        if (scan.kind == REFERENCE_INNER_SYMBOL)
            return scan.text;
    return NO_TEXT;
}

/* A location is entered, since it names aliases too. */
static void enter_location(struct reference_scan *scan)
{
    struct scanner *scanner = &scan->scanner;
    scan->location_end = scanner->at;
    scanner->at = scanner->text.start + strlen("loc");
}

bool reference_next(struct reference_scan *scan)
{
    struct scanner *scanner = &scan->scanner;
    for (;;) {
        unsigned wanted = LEXEME_SYMBOL | LEXEME_ALIAS | LEXEME_ELEMENTS | LEXEME_LOCATION;
        if (!scan->omits_body_words)
            wanted |=
                LEXEME_DIALECT | (scanner_is_in_body(scanner) ? LEXEME_WORD | LEXEME_STRING : 0);
        if (!scanner_next(scanner, wanted))
            return false;
        struct text text = scanner->text;
        if (scanner->kind == LEXEME_ALIAS)
            return found(scan, REFERENCE_ALIAS, text);
        if (scanner->kind == LEXEME_SYMBOL)
            return found(scan,
                         defines_inner_symbol(scanner) ? REFERENCE_INNER_SYMBOL : REFERENCE_SYMBOL,
                         text);
        if (scanner->kind == LEXEME_LOCATION && !scan->omits_locations)
            enter_location(scan);
        else if (scanner->kind == LEXEME_ELEMENTS && scanner_take_resource_key(scanner).start)
            return found(scan, REFERENCE_RESOURCE, scanner->text);
        else if (scanner->kind != LEXEME_DIALECT && scanner_is_in_body(scanner))
            return found(scan, REFERENCE_POSSIBLE_RESOURCE, text);
    }
}
