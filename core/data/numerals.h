/* Numerals: the spellings of single numbers, with their sign, and `true` and `false`. */
#ifndef CORE_DATA_NUMERALS_H
#define CORE_DATA_NUMERALS_H

#include "core/data/numbers.h"

enum {
    NUMERAL_SIZE = 48 /* holds any that is spelled here */
};

/* As MLIR reads it: a decimal float goes through a double and may become infinite, and a
 * hexadecimal one gives the bits. False if MLIR does not take it for this type. */
bool numeral_read(struct number_type type, struct text numeral, number_bits *bits);

/* As a person means it, so `1`, `1e-5` and `inf` are floats too, and `2.0` is an integer.
 * FIT_IMPOSSIBLE if it is no number. */
enum fit numeral_read_leniently(struct number_type type, struct text numeral, number_bits *bits);

/* Whether MLIR reads it as these bits. */
bool numeral_means(struct number_type type, struct text numeral, number_bits bits);

/* The one spelling that each value has here, which MLIR reads back. It lies in `storage`. */
struct text numeral_spell(struct number_type type, number_bits bits, char storage[NUMERAL_SIZE]);

/* The type that MLIR gives one that has none written: "i1", "i64" or "f64". */
struct text numeral_default_type(struct text numeral);

#endif
