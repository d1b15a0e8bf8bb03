/* What an op's rows say when they come from its record, and so are the same for both forms. */
#ifndef CORE_COMPARE_RECORD_PATTERNS_H
#define CORE_COMPARE_RECORD_PATTERNS_H

#include "core/dialect/record.h"

/* Null for an op that can be compared only by its text. */
const struct record *comparable_record(struct document *document, const struct op *op);

/* The name, the attributes without defaults and caches, and the types. `op` may be null for a
 * record without attributes. */
void append_record_pattern(struct buffer *out, struct document *document, const struct op *op,
                           const struct record *record);

/* The types of an entry block, which may be null. Returns how many there are. */
size_t append_argument_pattern(struct buffer *out, struct document *document,
                               const struct block *block, const struct record_region *region);

struct implied_block {
    struct document *document;
    const struct block *block; /* null if there is none */
};

/* Parses a record's hidden body or terminator, which may be no text, into `context`. */
struct implied_block parse_implied(struct context *context, struct document *document,
                                   struct text implied);

#endif
