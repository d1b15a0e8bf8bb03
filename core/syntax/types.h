/* The parts of builtin types. Pass types with any outer alias resolved. */
#ifndef CORE_SYNTAX_TYPES_H
#define CORE_SYNTAX_TYPES_H

#include "core/base/context.h"

/* tensor, memref, vector or complex. All parts lie in the type's own text. */
struct shaped_type {
    struct text keyword;
    struct text shape; /* each dimension with its 'x', as in "4x?x[8]x" */
    struct text element;
    struct text rest; /* the layout, encoding or memory space, after its comma; may be empty */
    size_t rank;
    bool is_ranked;
};

/* False for any other type. */
bool split_shaped_type(struct context *context, struct text type, struct shaped_type *shaped);

/* Removes the first dimension from a shape and returns it without its 'x'; no text at the end. */
struct text take_dimension(struct text *shape);

/* What MLIR's parsers tell apart when they demand a kind of type: "integer", "float", "index",
 * "function", a container's keyword, "unranked", or a dialect type's name. */
struct text type_kind(struct context *context, struct text type);

/* Checks the inside of builtin types too, which the parser leaves to MLIR. For types that a user
 * supplies. Fails at the first fault. */
void check_type(struct context *context, struct text type);

#endif
