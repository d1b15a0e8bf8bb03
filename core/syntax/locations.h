/* Locations as text. */
#ifndef CORE_SYNTAX_LOCATIONS_H
#define CORE_SYNTAX_LOCATIONS_H

#include "core/base/source.h"
#include "core/syntax/lexer.h"

/* Passes and returns the next `loc(...)` that belongs to an op or an argument, and is no
 * attribute's value. No text at the end. */
struct text next_trailing_location(struct lexer *lexer);

/* Whether the text ends with ` loc(` where that surely starts the location of an op or an argument.
 */
static inline bool ends_with_location_keyword(struct text text)
{
    const struct text keyword = TEXT(" loc(");
    if (text.length <= keyword.length || !text_ends_with(text, keyword))
        return false;
    char before = *(text_end(text) - keyword.length - 1);
    return byte_is(before, BYTE_WORD) || before == '>' || before == ')' || before == '}' ||
           before == ']';
}

/* Of `loc("file":line:column)`; zeros for any other. */
struct line_column location_position(struct context *context, struct text location);

/* False if no word in the text starts with `loc`. */
bool may_hold_locations(struct text text);

#endif
