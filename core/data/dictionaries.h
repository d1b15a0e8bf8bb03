/* Gives the dictionaries in a canonical text one order. */
#ifndef CORE_DATA_DICTIONARIES_H
#define CORE_DATA_DICTIONARIES_H

#include "core/base/buffer.h"

/* For the braces that open at `start` and end the output. It leaves any that are no dictionary. */
void sort_canonical_dictionary(struct buffer *out, size_t start);

#endif
