/* Spells lists of types as MLIR does. */
#ifndef CORE_SYNTAX_PRINTING_H
#define CORE_SYNTAX_PRINTING_H

#include "core/base/buffer.h"

void append_types(struct buffer *out, const struct text *types, size_t count);

/* In parentheses, unless it is one type that is no function's. */
void append_result_types(struct buffer *out, const struct text *types, size_t count);

/* `types` holds the inputs and then the results. */
void append_function_type(struct buffer *out, const struct text *types, size_t input_count,
                          size_t result_count);

/* `pattern` with `newline` for each '\n', and `key` for its '@'. It lives in the arena. */
struct text resource_framing(struct context *context, const char *pattern, struct text newline,
                             struct text key);

#endif
