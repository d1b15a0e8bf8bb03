/* Names and strings between their spelling in MLIR and their bytes. */
#ifndef CORE_SYNTAX_QUOTING_H
#define CORE_SYNTAX_QUOTING_H

#include "core/base/buffer.h"

/* The bytes that a lexed string, identifier or @symbol stands for. The result lies in `spelling`
 * or in the arena. */
struct text unquote(struct context *context, struct text spelling);

void append_quoted(struct buffer *buffer, struct text bytes);

/* As the key of a dictionary. The result is `name`, or lies in the arena. */
struct text quoted_if_needed(struct context *context, struct text name);

/* With its '@', quoted if need be. */
void append_symbol(struct buffer *buffer, struct text name);

/* Whether `name` can follow a '%'. */
bool is_value_name(struct text name);

#endif
