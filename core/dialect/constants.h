/* Spells constants as a file already does. */
#ifndef CORE_DIALECT_CONSTANTS_H
#define CORE_DIALECT_CONSTANTS_H

#include "core/dialect/builders.h"

/* Set `document` and zero the rest. */
struct constant_models {
    struct document *document;
    struct interner models; /* by kind of literal, and type or kind of type */
};

/* Before the first edit. */
void constant_models_index(struct constant_models *models);

/* `attribute` with the type that it lacks: a number becomes a float or a splat if need be. Fails at
 * the attribute if it has another type, or cannot have this one. */
struct text attribute_of_type(struct document *document, struct text attribute, struct text type);

/* Like the other builders, for an attribute that has the type. */
struct text build_constant_like(const struct constant_models *models, struct builder builder,
                                struct text attribute, struct text type);

#endif
