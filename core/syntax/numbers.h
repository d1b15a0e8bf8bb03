/* Numbers as builtin types hold them. */
#ifndef CORE_SYNTAX_NUMBERS_H
#define CORE_SYNTAX_NUMBERS_H

#include "core/base/context.h"

struct number_type {
    enum {
        NUMBER_NONE,
        NUMBER_INTEGER,
        NUMBER_FLOAT,
    } kind;
    size_t width;
    size_t mantissa_width; /* of a float, without the leading bit */
    bool is_signed, is_unsigned;
};

struct number_type number_type_of(struct text type);

/* Whether MLIR takes `literal`, a decimal number with any sign, for the type. */
bool number_fits(struct text literal, struct number_type type);

/* Whether a decimal number is beyond the largest of a float type. */
bool float_overflows(struct text literal, struct number_type type);

/* The hexadecimal infinity or NaN of one float type in another. No text for any other number, and
 * for types that have none. */
struct text convert_special_float(struct context *context, struct text literal,
                                  struct number_type from, struct number_type to);

/* Neither zero nor one where the type has room, and different for each index as long as it has. */
struct text nth_number(struct context *context, struct number_type type, size_t index);

#endif
