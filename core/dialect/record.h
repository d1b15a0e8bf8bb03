/* What an op's text means: its real operands, types, attributes and regions.
 *
 * A record is decoded on demand, lives in the arena, and depends on the text alone, so an op and
 * its clones share one. Ask for it before dropping an op's operands or regions. */
#ifndef CORE_DIALECT_RECORD_H
#define CORE_DIALECT_RECORD_H

#include "core/ir/ir.h"
#include "core/syntax/grammar.h"

#define NO_INDEX UINT32_MAX

struct record_value {
    struct text type;   /* no text if hidden */
    uint32_t index;     /* of the op's use, or of the argument in its block */
    bool is_rewritable; /* the type stands in the op's text, and only equal types follow from it */
};

struct record_region {
    uint32_t index;        /* among the regions in the text; NO_INDEX if it is absent or hidden */
    bool has_block;        /* even if its text is empty */
    bool shares_arguments; /* they are the values of the first region in the text */
    const struct record_value *arguments; /* those that the op's own syntax names */
    const uint32_t *argument_numbers;     /* by index */
    const struct text *argument_locations;
    size_t argument_count;
    struct text terminator; /* in generic form, for a block that ends without one */
    struct text yield;      /* or its name, if it passes on the results of the last op */
    struct text body;       /* a hidden block in generic form, whose values are %0, %1, ... */
};

struct attribute_list {
    const struct named_attribute *items;
    size_t count;
};

struct text_list {
    const struct text *items;
    size_t count;
};

struct record {
    /* False for an op in custom form that no definition fits. Then operands are in text order, and
     * types, attributes and any hidden results and regions are unknown. */
    bool is_complete;
    const char *misfit; /* where the text left its definition, if it has one */

    const struct record_value *operands, *results;
    size_t operand_count, result_count;
    const uint32_t *operand_numbers; /* by use; NO_INDEX for a use that only repeats an operand */
    const uint32_t *successors;      /* the index of each among those in the text */
    const struct record_region *regions;
    size_t region_count;

    struct attribute_list properties, attributes;
    struct attribute_list caches;  /* attributes that MLIR's verifier adds */
    struct text opaque_properties; /* `<...>`, if it holds no dictionary with entries */
    struct text location;          /* `loc(...)` */

    /* What to leave out of the custom form to drop operands or regions, if its traits allow. */
    struct text_list operand_cuts, region_cuts;
    struct text visibility; /* its word in the custom form, or the empty place for one */
    bool quotes_visibility;
    bool awaits_operand; /* its format would take a value that stood after its text */
};

const struct record *op_record(struct document *document, const struct op *op);

/* Fails unless the record is complete, naming the op, what it was needed for and the remedies. */
const struct record *op_complete_record(struct document *document, const struct op *op,
                                        const char *purpose);
_Noreturn void fail_undefined_op(struct document *document, const struct op *op,
                                 const char *purpose);

/* A property, or else an attribute; null if there is none. `key` is decoded. */
const struct named_attribute *record_attribute(struct context *context, const struct record *record,
                                               struct text key);
const struct named_attribute *attribute_find(struct context *context, struct attribute_list list,
                                             struct text key);

static inline struct value *op_operand(const struct op *op, const struct record *record,
                                       size_t number)
{
    return op_uses(op)[record->operands[number].index].value;
}

/* NO_INDEX if the use only repeats an operand, as in `affine.load %m[%i, %i]`. */
uint32_t use_operand_number(struct document *document, const struct use *use);
size_t value_use_count(struct document *document, const struct value *value);

/* A block argument's number in generic form, or a result's. */
size_t value_number(struct document *document, const struct value *value);

/* Counts results that a custom op leaves unnamed too. */
size_t op_result_count(struct document *document, const struct op *op);

/* From the op or, failing that, from a user's annotation. No text if all hide it. */
struct text value_type(struct document *document, const struct value *value);
struct text op_result_type(struct document *document, const struct op *op, size_t number);

/* `loc(...)`, or no text. */
struct text argument_location(struct document *document, const struct value *value);

#endif
