/* The text of the ops that edits create, from the name on, with `%$0`, `%$1`, ... for operands and
 * arguments. It is in custom form unless generic form is wanted and no definition can give that.
 * Each result lives in the arena. */
#ifndef CORE_DIALECT_BUILDERS_H
#define CORE_DIALECT_BUILDERS_H

#include "core/dialect/definition.h"
#include "core/dialect/record.h"

/* A source of values of the given types, with no operands. */
struct text build_placeholder(struct context *context, struct text_list types);

/* Builds in the manner of one function. */
struct builder {
    struct document *document;
    const struct op *function; /* null for a `func.func` */
    bool is_generic;
};

struct builder builder_like(struct document *document, const struct op *function);

struct function_header {
    struct text name, visibility; /* the visibility may be absent */
    struct text_list inputs, results;
};

/* Its body holds one op, which only marks the entry block. */
struct text build_function(struct builder builder, struct function_header header);
struct text build_return(struct builder builder, struct text_list types);

/* Whether `prefix`, with its dot, is the default dialect of a module or of a function. */
bool is_standard_default_dialect(struct text prefix);

#endif
