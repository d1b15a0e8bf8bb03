/* Use lists, and the spelling of values.
 *
 * A list is singly linked to keep uses small. A dropped use therefore stays in its list, without a
 * value, and uses move only in a pass over a whole list. */
#ifndef CORE_IR_VALUE_H
#define CORE_IR_VALUE_H

#include "core/ir/ir.h"

typedef VECTOR(struct value *) value_vector;

/* `use` must be in no list. The first is for one that names a value already. */
static inline void use_join_list(struct use *use, struct value *value)
{
    use->value = value;
    use->next = value->first_use;
    value->first_use = use;
}

static inline void use_link(struct use *use, struct value *value)
{
    use->names_value = true;
    use_join_list(use, value);
}

static inline void use_drop(struct use *use)
{
    use->value = NULL;
}

static inline struct use *use_first_live(struct use *use)
{
    while (use && !use->value)
        use = use->next;
    return use;
}

#define FOR_EACH_USE(name, value)                                                                  \
    for (struct use *name = use_first_live((value)->first_use); name;                              \
         name = use_first_live(name->next))

static inline bool op_has_used_results(const struct op *op)
{
    for (size_t i = 0; i < op->result_count; i++)
        if (use_first_live(op_result(op, i)->first_use))
            return true;
    return false;
}

/* Gives the value that a use should move to, or null to leave it. */
typedef struct value *use_router(struct use *use, void *state);

/* Marks nothing as changed: that is the router's job. */
void value_route_uses(struct value *value, use_router *router, void *state);
void value_move_uses(struct value *from, struct value *to);

/* A place in the text that defines the value, and its clones too. */
static inline const char *value_origin(const struct value *value)
{
    return value_as_argument(value) ? value_as_argument(value)->place : value_owner(value)->start;
}

/* Whether the value is defined in a region of `op`. Neither may be a clone. */
static inline bool value_is_inside(const struct value *value, const struct op *op)
{
    return value_origin(value) > op->start && value_origin(value) < op->end;
}

/* As a use spells it: %name, or %name#1 in a group. */
void value_append(const struct document *document, struct buffer *out, const struct value *value);
struct text value_spelling(const struct document *document, const struct value *value);

/* `%a, %b:2 = `, or nothing if the results have no names. */
void op_append_results(const struct document *document, struct buffer *out, const struct op *op);

/* The first result that shares the name of `value`; an argument itself. */
static inline struct value *value_group_start(const struct value *value)
{
    const struct op *op = value->number ? value_defining_op(value) : NULL;
    if (!op)
        return (struct value *)value;
    size_t low = 0;
    for (size_t high = value->number; low < high;) {
        size_t middle = (low + high) / 2;
        if (op_result(op, middle)->name == value->name)
            high = middle;
        else
            low = middle + 1;
    }
    return op_result(op, low);
}

/* Result `number` of the group that starts at `first`, or null if the group is smaller. */
static inline struct value *value_in_group(struct value *first, size_t number)
{
    if (number == 0)
        return first;
    const struct op *op = value_defining_op(first);
    if (!op || number >= op->result_count - first->number)
        return NULL;
    struct value *value = op_result(op, first->number + number);
    return value->name == first->name ? value : NULL;
}

static inline bool value_is_grouped(const struct value *value)
{
    const struct op *op = value_defining_op(value);
    return op && op->result_count > 1 && value_in_group(value_group_start(value), 1) != NULL;
}

static inline size_t value_group_size(struct value *first)
{
    size_t size = 1;
    while (value_in_group(first, size))
        size++;
    return size;
}

#endif
