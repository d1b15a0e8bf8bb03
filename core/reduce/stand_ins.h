/* Finds values to take over the uses of those that a step takes away, so that no cast is needed. */
#ifndef CORE_REDUCE_STAND_INS_H
#define CORE_REDUCE_STAND_INS_H

#include "core/reduce/steps.h"

struct stand_ins {
    struct edit *edit;
    struct map lost; /* values that are to go, which stand in for nothing */

    struct interner types;
    struct map first_values; /* by block and type */
    struct map indexed_blocks;
    struct map constants; /* by function and type */
    VECTOR(struct new_argument) new_arguments;
};

struct stand_ins stand_ins_begin(struct edit *edit);

/* All values must be marked before the first is replaced. */
void stand_ins_mark(struct stand_ins *stand_ins, const struct value *value, bool is_lost);
void stand_ins_mark_results(struct stand_ins *stand_ins, const struct op *op, bool is_lost);

bool has_stand_in(struct stand_ins *stand_ins, const struct value *value);

/* Refuses if the value is used and has none. No op may have moved yet. */
void replace_lost_value(struct stand_ins *stand_ins, struct value *value);

/* Marks them all, and then replaces each. */
void replace_lost_values(struct stand_ins *stand_ins, const value_vector *values);

/* Adds the new arguments, and only now moves uses to them. The functions' other arguments move in
 * memory. */
void stand_ins_finish(struct stand_ins *stand_ins);

/* False if either is hidden. */
bool have_one_type(struct edit *edit, const struct value *a, const struct value *b);

/* Whether its signature can change without a change to any other op. */
bool is_free_function(struct edit *edit, const struct op *op);

#endif
