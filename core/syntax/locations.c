#include "core/syntax/locations.h"

#include "core/syntax/scanner.h"

struct text next_trailing_location(struct lexer *lexer)
{
    struct scanner scanner = scanner_of(lexer->context, text_between(lexer->start, lexer->end));
    bool is_found = scanner_next(&scanner, LEXEME_LOCATION);
    lexer_seek(lexer, scanner.at);
    return is_found ? scanner.text : NO_TEXT;
}

static bool read_part(struct lexer *lexer, size_t *number)
{
    return lexer_accept(lexer, ':') && text_to_size(lexer_text(lexer), number) &&
           lexer_accept(lexer, TOKEN_NUMBER);
}

struct line_column location_position(struct context *context, struct text location)
{
    struct line_column position;
    struct lexer lexer;
    if (!location.start)
        return (struct line_column){0};
    lexer_init(&lexer, context, location);
    bool fits = lexer_accept_keyword(&lexer, "loc") && lexer_accept(&lexer, '(') &&
                lexer_accept(&lexer, TOKEN_STRING) && read_part(&lexer, &position.line) &&
                read_part(&lexer, &position.column);
    return fits ? position : (struct line_column){0};
}

bool may_hold_locations(struct text text)
{
    for (const char *at = text.start;
         (at = text_find(text_between(at, text_end(text)), TEXT("loc"))); at++)
        if (at == text.start || !byte_is(at[-1], BYTE_LETTER))
            return true;
    return false;
}
