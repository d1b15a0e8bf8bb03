/* The numbers of tensors, in each of their spellings. Nothing here holds more than a block of them,
 * so data of any size is read where it lies. */
#ifndef CORE_DATA_TENSORS_H
#define CORE_DATA_TENSORS_H

#include "core/data/numbers.h"
#include "core/syntax/aliases.h"

/* A shaped type of known sizes whose elements are numbers, or pairs of them. */
struct tensor_type {
    struct number_type number;
    bool is_complex;
    struct text shape; /* each size with its 'x', as in "2x3x" */
    size_t count;      /* of numbers, so twice that of complex elements */
};

/* Of the type that the text starts with. False for any other type. `aliases` may be null. */
bool tensor_type_of(const struct aliases *aliases, struct text type, struct tensor_type *tensor);

/* For elements that have no type after them, as a global's: the text from the type on, which is the
 * last after a colon in `text`, the op up to the elements. No text if there is none. */
struct text type_before(struct context *context, struct text text);

/* Sets `count` from the shape. False if a size is unknown or the bytes would not fit in memory. */
bool tensor_type_count(struct tensor_type *type);

/* Removes the first size from a shape that has been counted. False at the end. */
bool take_size(struct text *shape, size_t *size);
bool shapes_equal(struct text a, struct text b);

enum encoding {
    ENCODING_BYTES,  /* little-endian, and whole bytes for each number */
    ENCODING_HEX,    /* two digits for each of those */
    ENCODING_PACKED, /* digits that hold eight booleans to a byte */
    ENCODING_LIST,   /* numerals with commas, in any brackets */
};

struct data {
    struct number_type type;
    enum encoding encoding;
    struct text text;
    size_t count; /* of the numbers in the text; a splat has those of one element */
};

/* A numeral, a list of them, or the contents of `array<>` after the colon. */
struct data data_of_list(struct number_type type, struct text list);

/* Of `dense<...>`, or the values of `sparse<...>`. False for a resource, for strings, and if the
 * amount does not suit the type. */
bool data_of_elements(struct text literal, struct tensor_type type, struct data *data);

/* `blob` is the string of a resource, which starts with four bytes of alignment. */
bool data_of_blob(struct text blob, struct tensor_type type, struct data *data);

/* Of `array<type: ...>`. False if it is none. */
bool data_of_array(struct text literal, struct data *data);

/* The text from the first digit of a blob's data to the last; all of any other string. */
struct text blob_digits(struct text blob);

/* 0 if it states none. */
size_t blob_alignment(struct text blob);

/* Removes the next numeral from a list, with what precedes it; no text at the end. */
struct text take_numeral(struct text *list);

enum {
    BLOCK_COUNT = 2048,
    BLOCK_SIZE = BLOCK_COUNT * MAX_NUMBER_WIDTH / 8,
};

/* Removes up to BLOCK_COUNT numbers from the data, and returns how many it has put in the block in
 * ENCODING_BYTES. At the end it returns 0, and also at text that is no such number, for which
 * `data->count` is then not 0. The type is no wider than MAX_NUMBER_WIDTH. */
size_t data_take_block(struct data *data, char block[BLOCK_SIZE]);

/* Like data_take_block for one number of any type, in any encoding but the packed one. */
bool data_take_number(struct data *data, number_bits *bits);

number_bits number_load(struct number_type type, const char *block, size_t index);
void number_store(struct number_type type, char *block, size_t index, number_bits bits);

/* Whether it has elements, and all are the same. */
bool data_is_splat(struct data data, bool is_complex);

/* Appends a list with the brackets of the type's shape, or the one element of a splat. */
void append_list(struct buffer *out, struct data data, struct tensor_type type);

/* Whether the brackets of a list are those of the type's shape. */
bool list_has_shape(struct context *context, struct text list, struct tensor_type type);

#endif
