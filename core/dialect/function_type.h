/* The type of a function, as its `function_type` attribute has it. */
#ifndef CORE_DIALECT_FUNCTION_TYPE_H
#define CORE_DIALECT_FUNCTION_TYPE_H

#include "core/dialect/record.h"

struct function_type {
    text_vector inputs, results; /* the caller releases them */
    bool is_llvm, is_variadic;
};

/* False if the record has none of a known kind. */
bool function_type_of(struct document *document, const struct record *record,
                      struct function_type *type);

struct text function_type_spelling(struct context *context, const struct function_type *type);

bool function_is_variadic(struct document *document, const struct record *record);

#endif
