/* Values as people give them on a command line, checked against their types and spelled so that
 * MLIR reads them. Each function fails at the given text if the value cannot have the type. */
#ifndef CORE_DATA_GIVEN_H
#define CORE_DATA_GIVEN_H

#include "core/data/stored.h"

struct given {
    struct text text;                   /* no text for a unit attribute */
    const struct stored_tensor *tensor; /* of the file that the text names; or null */
};

/* The number that the text starts with, up to any colon and type; no text if there is none. */
struct text given_numeral(struct text text);

/* The type that it states for itself; no text if it has none. */
struct text given_type(struct context *context, struct given given);

/* The attribute of a builtin type. A number becomes a splat and a list elements, if need be. The
 * numbers of a file are converted. */
struct text given_as(struct aliases *aliases, struct given given, struct text type);

/* The attribute of the type that it states, or that MLIR assumes. */
struct text given_alone(struct aliases *aliases, struct given given);

/* `[real, imaginary]`, each with the element of a complex type, for one number or two in brackets.
 */
struct text given_as_pair(struct aliases *aliases, struct given given, struct text type);

/* `array<type: ...>`, for a list in square brackets. */
struct text given_as_array(struct context *context, struct text list, struct number_type type);

/* Appends `dense<...>`: a list if it is short or of booleans, whose digits differ between releases
 * of MLIR. The recoding gives ENCODING_HEX, and has been checked. */
void append_dense(struct buffer *out, const struct recoding *recoding, struct tensor_type type);

static inline bool prints_as_list(struct tensor_type type)
{
    return type.count <= 100 || type.number.width == 1;
}

#endif
