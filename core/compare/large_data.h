/* Keeps the data of large constants out of a diff, and sums up how it differs. */
#ifndef CORE_COMPARE_LARGE_DATA_H
#define CORE_COMPARE_LARGE_DATA_H

#include "core/compare/blobs.h"
#include "core/data/tensors.h"
#include "core/syntax/scanner.h"

/* A walk over the constants in some lines of a document that are large, or resources. */
struct large_data {
    struct blobs *blobs;
    struct scanner scanner;
    struct tensor_type type;
    struct data data;
};

struct large_data large_data_in(struct blobs *blobs, struct text lines);

/* Sets `type` and `data`; false at the end. */
bool large_data_next(struct large_data *walk);

/* A sentence in the arena; no text if the two are equal, or differ in their number of elements. */
struct text summarise_difference(const struct large_data *before, const struct large_data *after);

/* The line itself, or a copy in `scratch` with only the start of each large constant. */
struct text without_large_data(struct buffer *scratch, struct text line);

#endif
