/* Spells constants as a file already does. */
#ifndef CORE_DIALECT_CONSTANTS_H
#define CORE_DIALECT_CONSTANTS_H

#include "core/data/given.h"
#include "core/dialect/builders.h"

/* Set `document` and zero the rest. */
struct constant_models {
    struct document *document;
    struct interner models; /* by kind of literal, and type or kind of type */
};

/* Before the first edit. */
void constant_models_index(struct constant_models *models);

/* Like the other builders: a constant of the type, in the manner of the file, of the type's
 * dialect, of the ops in the builder's function, or of that function. Fails at the value if it
 * cannot have the type, or if no op is known to take it. */
struct text build_given_constant(const struct constant_models *models, struct builder builder,
                                 struct given given, struct text type);

/* The constant that a `type` heading states for a dialect's type; no text if there is none. */
struct text build_stated_constant(struct document *document, struct given given, struct text type);

/* Whether two constants are known to differ. */
bool constants_differ(struct document *document, const struct op *a, const struct op *b);

#endif
