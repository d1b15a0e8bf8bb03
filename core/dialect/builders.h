/* The text of the few ops that edits make from nothing. Each result lives in the arena, and goes
 * after the op's result names. */
#ifndef CORE_DIALECT_BUILDERS_H
#define CORE_DIALECT_BUILDERS_H

#include "core/dialect/record.h"

/* Parallel lists. */
struct typed_names {
    const struct text *names, *types;
    size_t count;
};

/* A source of values of the given types, with no operands. */
struct text build_placeholder(struct context *context, struct text_list types, bool is_generic);

struct function_header {
    struct text name, visibility; /* the visibility may be absent */
    struct typed_names arguments;
    struct text_list results;
};

/* The body's ops go between the label, which may be absent, and the end. */
struct function_text {
    struct text head, label, end;
};

struct function_text build_function(struct context *context, struct function_header header,
                                    bool is_generic);
struct text build_return(struct context *context, struct typed_names values, bool is_generic);

/* Whether names without a dialect mean the same in `parent` as in a built function. */
bool shares_built_dialect(const struct document *document, const struct op *parent);

/* Whether `prefix`, with its dot, is the default dialect of a module or of a function. */
bool is_standard_default_dialect(struct text prefix);

#endif
