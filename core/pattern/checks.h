/* What keeps a match from being rewritten. Ask before the document is edited. Each function gives
 * a clause that says why, or no text if nothing does. Internal to core/pattern/. */
#ifndef CORE_PATTERN_CHECKS_H
#define CORE_PATTERN_CHECKS_H

#include "core/analysis/memory.h"
#include "core/dialect/conventions.h"
#include "core/pattern/instance.h"

/* A type with the weight of the evidence for it. */
struct weighed_type {
    struct text text; /* no text if it is hidden */
    enum {
        TYPE_STATED,
        TYPE_PRESUMED,
        TYPE_AFTER_COLON, /* of an op with operands, so it may as well be theirs */
    } weight;
};

/* What a parse shows of an instance's text, which many matches may share. */
struct probe {
    struct text text, indentation;
    struct op *first; /* of its ops, in a document of their own */
    struct made_result {
        size_t op_number, number;
        struct weighed_type type;
    } * results; /* for each result of the root */
    size_t result_count;
    struct text *operand_types; /* that the ops expect; each may be no text */
    struct text objection;      /* that holds for any match */

    enum certainty ends_block; /* of its last op, by that op's definition alone */
    bool passes_values;        /* some op in it does */

    bool may_be_model;      /* as a fragment's text */
    const struct op *model; /* the rewriter's */
};

/* Set the document of `memory`, and zero the rest. */
struct checker {
    struct memory_analysis memory;
    struct document *scratch; /* null until it is needed */
    struct map probes;        /* by rule: an interner of texts */
    struct interner precedents;
    struct buffer key;
    struct map regions; /* motion.c's */
};

/* probe.c. Fails, with a place in the rule, if the text is no valid IR. */
struct probe *probe_instance(struct checker *checker, struct instance *instance);

/* types.c. `probe` is null for a rule of values. */
struct weighed_type own_result_type(const struct record *record, size_t number);
struct text object_to_types(struct instance *instance, const struct probe *probe);

struct text object_to_literals(const struct instance *instance, const struct record *record);
struct text object_to_place(const struct instance *instance, const struct probe *probe);

/* precedents.c. Probes the instance and checks its types, unless a match that was spelled alike has
 * passed. In either case the instance then has its operands. */
struct text check_instance(struct checker *checker, struct instance *instance,
                           struct probe **probe);

/* passing.c. The first tells a call, a return or a branch. */
bool passes_values(const struct document *scratch, const struct op *op);
struct text object_to_passing(const struct checker *checker, const struct instance *instance,
                              const struct probe *probe, const struct program *program);

/* motion.c */
struct text object_to_motion(struct checker *checker, const struct instance *instance,
                             const struct probe *probe);

#endif
