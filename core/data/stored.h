/* Tensors as NumPy's .npy files and safetensors files hold them. The readers take any bytes, in
 * time and memory that are linear in those. They fail with `name`, the file's, in the message. */
#ifndef CORE_DATA_STORED_H
#define CORE_DATA_STORED_H

#include "core/data/recoding.h"

struct stored_tensor {
    struct tensor_type type; /* an integer type has a sign, but for that of booleans */
    bool is_opaque;          /* the file gives only the size of a number */
    struct text bytes;       /* little-endian, with the last dimension innermost */
};

/* The recoding from a stored tensor to numbers of exactly the type, in ENCODING_HEX. False if they
 * are not what would be stored for it, whatever their shape. */
bool stored_tensor_as(const struct stored_tensor *tensor, struct tensor_type type,
                      struct recoding *recoding);

/* Whether it is what would be stored for the type, with the bytes that the recoding gives. */
bool stored_tensor_is(const struct stored_tensor *tensor, struct tensor_type type,
                      const struct recoding *recoding);

/* As in "2x3xf32", for a message. In the arena. */
const char *stored_tensor_describe(struct context *context, const struct stored_tensor *tensor);

/* What both formats store for a type: an integer is widened to the next size that they have. Of
 * kind NUMBER_NONE if there is none. */
struct number_type stored_type_for(struct number_type type);

/* npy.c */

/* The bytes lie in `file`, or in the arena if they had to be put in order. */
struct stored_tensor npy_read(struct context *context, const char *name, struct text file);

bool npy_holds(struct tensor_type type);

/* All that precedes the bytes. */
void npy_append_header(struct buffer *out, struct tensor_type type);

/* safetensors.c */

/* Gives each key its `struct stored_tensor`, whose bytes lie in `file`. A tensor of a type that
 * MLIR lacks is of kind NUMBER_NONE. */
void safetensors_read(struct context *context, const char *name, struct text file,
                      struct interner *tensors);

bool safetensors_holds(struct text key, struct tensor_type type);

struct keyed_type {
    struct text key;
    struct tensor_type type;
};

/* All that precedes the bytes of these tensors, which follow in this order. */
void safetensors_append_header(struct buffer *out, const struct keyed_type *tensors, size_t count);

#endif
