/* What an op's text means: its real operands, types, attributes and regions.
 *
 * A record is decoded on demand and lives in the arena. It depends on the text as parsed and on
 * nothing that an edit changes, so an op and its clones share one. */
#ifndef CORE_DIALECT_RECORD_H
#define CORE_DIALECT_RECORD_H

#include "core/data/equality.h"
#include "core/ir/operation.h"
#include "core/syntax/grammar.h"

#define NO_INDEX UINT32_MAX

struct record_value {
    struct text type;   /* no text if hidden */
    uint32_t index;     /* of the op's use or result, or of the argument in its block */
    bool is_rewritable; /* the type stands in the op's text, and only equal types follow from it */
    bool is_variadic;   /* it stands in a list that may be shorter */
};

struct record_region {
    uint32_t index;        /* among the regions in the text; NO_INDEX if it is absent or hidden */
    bool has_block;        /* even if its text is empty */
    bool shares_arguments; /* they are the values of the first region in the text */
    const struct record_value *arguments; /* those of the op's own syntax; NO_INDEX if unnamed */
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

/* Where the parts of an op stand in its text. One that it lacks is no text, or else the empty place
 * where it could go. */
struct spelling {
    /* What to leave out to drop all operands or all regions, if the op's traits allow. */
    struct text_list operand_cuts, region_cuts;
    struct text_list optional_parts; /* each may go once its operands have */
    struct text visibility;
    struct text dictionary;    /* with its keyword, if it has one */
    struct text function_type; /* of all operands and results */
    struct text signature;     /* a function's */
    bool quotes_visibility, dictionary_has_keyword;
    bool awaits_operand; /* its format would take a value that stood after its text */
};

/* The types at the end of an op without a definition, as they would usually be meant. */
struct presumption {
    enum ending {
        ENDING_COLON,
        ENDING_ARROW,
        ENDING_KEYWORD,
    } ending;                    /* that gives the results */
    const struct text *results;  /* null if none does */
    const struct text *operands; /* by use; each may be no text */
    bool has_subscript;          /* after its first operand, as in `%m[%i]` */
};

struct record {
    /* False for an op in custom form that only the conventions read. Then operands are in text
     * order, and types, attributes, results and regions are those that the text shows. */
    bool is_complete;
    const char *misfit; /* where the text left its definition, if it has one */
    struct text name; /* in full, where the text may leave out a dialect that nothing else knows */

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

    const struct spelling *spelling;       /* null if the record does not come from the text */
    const struct presumption *presumption; /* null if it is complete */
    const struct prototype
        *prototype; /* if its other ops need a copy, for their symbol or location */
};

/* Gives records from outside the text. `find` returns null for an op that it has none for. */
struct record_source {
    const struct record *(*find)(struct record_source *source, struct document *document,
                                 const struct op *op);

    /* Fails if what it has seen so far shows that the parser misread the text. */
    void (*check_structure)(struct record_source *source);
};

/* From the first source that has one: generic text, a user's definition, the user's compiler, an
 * embedded definition, the conventions. Fails if the compiler does. */
const struct record *op_record(struct document *document, const struct op *op);

/* The same without the compiler, so it never fails. */
const struct record *op_spelled_record(struct document *document, const struct op *op);

/* The same with places in this op's own text. Those of the two above may lie in its prototype's. */
const struct record *op_written_record(struct document *document, const struct op *op);

/* Like the first two, but the location and the leading symbol may be the prototype's. That spares
 * each call, function and op with a location a record of its own. */
const struct record *op_shared_record(struct document *document, const struct op *op);
const struct record *op_shared_spelled_record(struct document *document, const struct op *op);

/* With the changes that a rewriter has made to this op. */
const struct record *op_present_record(struct document *document, const struct op *op);

/* Whether the format starts with the directive of that name. `definition` may be null. */
bool format_starts_with(const struct definition *definition, const char *directive);

/* Whether the op's one region calls its arguments by the names of the op's operands. */
static inline bool op_shadows_operands(const struct op *op)
{
    const struct region *region = op->use_count ? op_region_outlines(op) : NULL;
    return region && header_argument_count(region) && op_uses(op)->names_value &&
           region->first->arguments->place == use_place(op_uses(op));
}

/* Whether a definition other than the op's own fits its text. */
bool op_fits(struct document *document, const struct op *op, const struct definition *definition);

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

/* The same for a caller that asks once for each attribute. A long list gets an index, so its keys
 * must not change in place. */
const struct named_attribute *
record_attribute_indexed(struct document *document, const struct record *record, struct text key);
const struct named_attribute *attribute_find_indexed(struct document *document,
                                                     struct attribute_list list, struct text key);

/* The items of an array attribute; none if it is absent or no array. The caller releases them. */
text_vector attribute_items(struct document *document, const struct record *record,
                            struct text key);

/* Whether a terminator that the text leaves out passes on the results of the last op. */
bool record_yields_implicitly(const struct record *record);

/* For each index below `size`, the position of the value that has it, or NO_INDEX. */
uint32_t *invert_indexes(struct context *context, const struct record_value *values, size_t count,
                         size_t size);

static inline struct value *op_operand(const struct op *op, const struct record *record,
                                       size_t number)
{
    return op_uses(op)[record->operands[number].index].value;
}

#endif
