/* Bytes as pairs of hexadecimal digits, sixteen at a time. */
#ifndef CORE_DATA_HEXADECIMAL_H
#define CORE_DATA_HEXADECIMAL_H

#include "core/base/text.h"

/* `size` counts bytes. False if a digit is none. */
bool hex_decode(char *bytes, const char *digits, size_t size);

/* In capitals, as MLIR prints them. */
void hex_encode(char *digits, const char *bytes, size_t size);

/* Whether all are digits as hex_encode writes them. */
bool hex_is_in_capitals(struct text digits);

#endif
