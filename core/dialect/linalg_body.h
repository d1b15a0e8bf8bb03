/* The template functions that build the hidden block of a structured op. Internal to
 * core/dialect/. Each takes the op's operand types first, with the output last. */
#ifndef CORE_DIALECT_LINALG_BODY_H
#define CORE_DIALECT_LINALG_BODY_H

#include "core/dialect/decoder.h"

/* scalar_body(types, expression): the block that yields the expression's value. */
struct text call_scalar_body(struct decoder *decoder, const struct text *arguments);

/* payload_body(types, op, attributes, place): the block that applies one op to the inputs, with the
 * output before them if `place` is "first". */
struct text call_payload_body(struct decoder *decoder, const struct text *arguments);

#endif
