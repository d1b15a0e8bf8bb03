/* Locations as text. */
#ifndef CORE_SYNTAX_LOCATIONS_H
#define CORE_SYNTAX_LOCATIONS_H

#include "core/base/source.h"
#include "core/syntax/lexer.h"

/* Passes and returns the next `loc(...)` that belongs to an op or an argument, and is no
 * attribute's value. No text at the end. */
struct text next_trailing_location(struct lexer *lexer);

/* Of `loc("file":line:column)`; zeros for any other. */
struct line_column location_position(struct context *context, struct text location);

#endif
