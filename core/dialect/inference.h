/* The types of values that their definitions hide. Internal to core/dialect/. */
#ifndef CORE_DIALECT_INFERENCE_H
#define CORE_DIALECT_INFERENCE_H

#include "core/dialect/values.h"

/* The first call reads the whole document as it was parsed. */
struct known_type inferred_type(struct document *document, const struct value *value);

#endif
