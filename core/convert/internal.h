/* What the files of core/convert/ share. */
#ifndef CORE_CONVERT_INTERNAL_H
#define CORE_CONVERT_INTERNAL_H

#include "core/convert/conversion.h"
#include "core/data/recoding.h"
#include "core/dialect/constraints.h"
#include "core/syntax/literals.h"

struct known_pair {
    struct type_pair types;
    struct text head; /* the word that the first type starts with */
    unsigned changes; /* of enum type_change */
    bool is_word;     /* the first type is no more than that */
};

/* A type before and after, with its aliases expanded. */
struct converted_type {
    struct text old, new;
    unsigned changes; /* 0 if it stays */
};

struct conversion {
    struct substitution substitution; /* first, so that it leads here */
    struct rewriter *rewriter;
    struct context *context;
    struct document *document;
    bool clamps;

    VECTOR(struct known_pair) pairs;
    unsigned changes;               /* of them all */
    bool has_partial_pair;          /* an element may change in one container and stay in another */
    struct interner matches, types; /* remember type_pair_at and converted_type_of */

    op_vector roots;
    struct map is_root, climbs;
    struct map plain_prototypes; /* whose ops need no more than their patches */

    /* The key of the list in which the last literal stood. */
    const char *list_text;
    struct text list_key;

    struct map resource_uses; /* by the place of a literal */
    struct map copied_blobs;  /* by blob */
    struct interner named_types;
};

/* types.c */

void add_type_pair(struct conversion *conversion, struct type_pair types);

/* The pair for the type that `text` starts with, which is then shortened to that; or null. */
const struct known_pair *type_pair_at(struct conversion *conversion, struct text *text);

/* It defines no alias. `type` may be no text. */
const struct converted_type *converted_type_of(struct conversion *conversion, struct text type);

/* Whether a type in some text of an op changes, other than that of a number in a dictionary. */
bool text_has_converted_type(struct conversion *conversion, struct text text);

/* The parts of a builtin tensor, vector or memref. Any other type is its own element. */
struct container {
    struct text keyword, shape, element, rest;
};

struct container container_of(struct context *context, struct text type);

/* op_types.c: an op's operands, its results and the arguments of its own syntax */

struct op_types {
    VECTOR(const struct converted_type *) all; /* a hidden type has no text */
    size_t operand_count, result_count;
    unsigned changes;
};

/* Replaces what `types` held. */
void read_op_types(struct conversion *conversion, const struct op *op, struct op_types *types);

/* There must be one. */
const struct converted_type *first_changed_type(const struct op_types *types);

/* The changes that its `accepts` clause allows; every one if nothing describes the op. */
unsigned op_accepted_changes(const struct conversion *conversion, const struct op *op);
bool op_is_described(const struct conversion *conversion, const struct op *op);

/* Fails, at the op, that it cannot take the type's change. `reason` follows a colon. */
_Noreturn void fail_change(const struct conversion *conversion, const struct op *op,
                           const struct converted_type *type, const char *reason);

/* shapes.c */
void derive_pairs(struct conversion *conversion, const match_vector *selection);
void check_shapes(struct conversion *conversion, const struct op *op, const struct op_types *types);

/* checks.c: against the op's constraints, or against the worst if it has none */
void check_constraints(struct conversion *conversion, const struct op *op,
                       const struct op_types *types);

/* Fails if a type that the op fixes changes in its block's label, which is not in its record. */
void check_entry_arguments(struct conversion *conversion, const struct op *op);

/* Whether the definition, which may be null, spells out this type for some value. */
bool is_taken_for_granted(const struct definition *definition, struct text element);

/* Whether two elements that differed become one, or change their order of width. */
bool changes_relations(struct conversion *conversion, const struct op_types *types);

/* ties.c: the roots must lie in no other */
void follow_ties(struct conversion *conversion);

/* casts.c */
void follow_cast(struct conversion *conversion, struct op *op, const struct op_types *types);

/* For an op whose implied body casts each operand to the element of the last. */
void check_implied_casts(struct conversion *conversion, const struct op *op,
                         const struct op_types *types);

void follow_type_code(struct conversion *conversion, struct op *op, const struct op_types *types);
void follow_type_keys(struct conversion *conversion, struct op *op, const struct op_types *types);
void follow_scalars(struct conversion *conversion, struct op *op, const struct op_types *types);

/* attributes.c: the substitution */
struct text convert_text(struct substitution *substitution, struct substitution_site *site,
                         struct text *text);

/* literals.c. Each fails if the data cannot have its new type. */

/* For a number that does not fit: fails unless it may get the nearest value that does. */
void require_clamping(const struct conversion *conversion, const char *place,
                      const struct recoding *recoding, struct misfit misfit);

/* `typed.literal` itself if it needs no change, or if the site has got its deferred text. */
struct text convert_literal(struct conversion *conversion, struct substitution_site *site,
                            struct typed_literal typed);

/* Gives the literals of resources that were met their converted blobs. `shared_keys` holds those
 * that unconverted text names. */
void convert_resources(struct conversion *conversion, const struct interner *shared_keys);

#endif
