/* One side of a comparison as a flat list of rows, which are the lines that MLIR would print: an op
 * up to its first region, a block's label, and the text from a region's '}' on.
 *
 * Since the list is flat, a body still pairs with its like when a loop around it comes or goes.
 * A unit (a symbol or an isolated op) is one row until it is opened; its own rows then stand after
 * all others, until they are dropped again. */
#ifndef CORE_COMPARE_ROWS_H
#define CORE_COMPARE_ROWS_H

#include "core/compare/spelling.h"

#define NO_ROW UINT32_MAX

enum {
    BEFORE,
    AFTER,
    SIDE_COUNT,
};

enum row_kind {
    ROW_UNIT,
    ROW_OP,      /* one without regions */
    ROW_OPENING, /* through the first '{' */
    ROW_LABEL,
    ROW_BETWEEN, /* from a '}' through the next '{' */
    ROW_CLOSING,
};

enum definition_kind {
    DEFINES_RESULT,
    DEFINES_ARGUMENT,
    DEFINES_BLOCK,
};

/* Until rows_finish, the row of a reference is an index among its op's uses or successors, or else
 * that of a result. */
enum pending_kind {
    PENDING_USE,
    PENDING_SUCCESSOR,
    PENDING_IN_ROW,
};

/* What an operand or a successor names. */
struct reference {
    uint32_t row; /* NO_ROW for a value from outside the rows, whose number stands for its name */
    unsigned kind : 2;
    unsigned number : 30;
};

struct row {
    const struct op *op;
    struct text text; /* empty if another op implies it; its op may then be of another document */
    uint32_t shape;   /* equal only for rows that are the same but for what they refer to */
    uint32_t pattern; /* in the side's patterns */
    uint32_t first_reference, reference_count;
    uint32_t parent; /* the opening row of the op around it, or NO_ROW */

    /* Hashes that guide the pairing, and decide nothing: of all that the row is computed from, of
     * the rows that use it or stand in it, and of all that is computed from it. */
    uint32_t sources, users, effects;

    uint32_t partner; /* on the other side, or NO_ROW */
    uint32_t gap;     /* shared by the rows of both sides that lie between the same two pairs */
    uint32_t argument_count; /* of the block that it begins */
    enum row_kind kind;
};

struct row_range {
    uint32_t first, end;
};

struct known_pattern {
    spelling spelling;
    uint32_t followers[2]; /* the patterns that came after it last */

    /* Of the last row that had it, with what else decides that shape. */
    uint32_t shape;
    enum row_kind kind;
    uint32_t results;
    const char *name;
};

struct side {
    struct context *context;
    struct document *document;
    struct blobs blobs;
    struct speller speller, distinct_speller;
    VECTOR(struct row) rows;
    VECTOR(struct reference) references;

    struct interner patterns; /* the texts of rows, with marks for their references */
    VECTOR(struct known_pattern) known_patterns;
    uint32_t last_pattern;
    struct buffer pattern;
    struct map definers; /* the row, plus one, of each op with results and of each block */

    /* Set for both sides alike, before rows are added. An op with a complete record then has the
     * rows of its generic form, whichever form its text has. */
    bool uses_records;
    struct map record_patterns;
    struct map argument_numbers; /* by block, where generic form numbers them otherwise */
};

/* Both sides must have the same `texts`. */
void side_init(struct side *side, struct context *context, struct document *document,
               struct interner *texts);

/* Never looks at the op's regions. */
bool op_is_unit(const struct document *document, const struct op *op);

/* Whether rows_add would meet an op in generic form that has a definition. */
bool rows_need_records(const struct document *document, const struct op *root, bool opens);

/* Appends the rows of `op`: one if it is a unit, unless it is to be opened. */
void rows_add(struct side *side, const struct op *op, bool opens);

/* Fills in the references and hashes of the rows from `first` on, and returns their range. */
struct row_range rows_finish(struct side *side, size_t first);

/* Drops the last range. */
void rows_drop(struct side *side, struct row_range range);

static inline struct row *row_at(const struct side *side, size_t index)
{
    return &side->rows.items[index];
}

static inline struct reference row_reference(const struct side *side, const struct row *row,
                                             size_t index)
{
    return side->references.items[row->first_reference + index];
}

static inline struct text row_pattern(const struct side *side, const struct row *row)
{
    return side->patterns.entries.items[row->pattern].text;
}

static inline spelling row_spelling(const struct side *side, const struct row *row)
{
    return side->known_patterns.items[row->pattern].spelling;
}

#endif
