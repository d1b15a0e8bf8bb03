#include "core/clone/slice.h"

/* One op, with all inside it. */
struct unit {
    struct op *op;
    bool was_given, is_replaced;
    uint32_t first_value, next_value, value_limit; /* of its free values */
    enum {
        UNVISITED,
        ON_PATH,
        PLACED,
    } state;
};

struct free_value {
    struct value *value;
    struct unit *source; /* null for an input */
};

static struct unit *add_unit(struct slice *slice, struct op *op, bool was_given)
{
    struct context *context = slice->document->context;
    if (slice->units.count == slice->allocated_count) {
        struct unit *fresh = arena_allocate(context, sizeof *fresh);
        VECTOR_RESERVE(context, &slice->units, slice->units.count + 1);
        slice->units.items[slice->allocated_count++] = fresh;
    }
    struct unit *unit = slice->units.items[slice->units.count++];
    *unit = (struct unit){.op = op, .was_given = was_given, .is_replaced = was_given};
    map_put(context, &slice->units_by_op, op, unit);
    return unit;
}

void slice_add(struct slice *slice, struct op *op)
{
    add_unit(slice, op, true);
}

/* Adds a copy of the op that defines the value, if that is to be copied. */
static struct unit *unit_defining(struct slice *slice, const struct value *value)
{
    struct op *op = value_defining_op(value);
    struct unit *unit = op ? map_get(&slice->units_by_op, op) : NULL;
    return op && !unit && slice->copies && slice->copies(slice->document, op)
               ? add_unit(slice, op, false)
               : unit;
}

static void find_free_values(struct slice *slice, struct unit *unit)
{
    unit->first_value = unit->next_value = (uint32_t)slice->free_values.count;
    FOR_EACH_NESTED_OP (op, unit->op) {
        for (size_t i = 0; i < op->use_count; i++) {
            struct value *value = op_uses(op)[i].value;
            if (value && !value_is_inside(value, unit->op))
                VECTOR_PUSH(slice->document->context, &slice->free_values,
                            (struct free_value){value, unit_defining(slice, value)});
        }
    }
    if (slice->free_values.count > UINT32_MAX)
        fail_no_memory(slice->document->context);
    unit->value_limit = (uint32_t)slice->free_values.count;
}

static int compare_units(const void *a, const void *b)
{
    return ORDER_OF((*(struct unit *const *)a)->op->start, (*(struct unit *const *)b)->op->start);
}

static void place(struct slice *slice, struct unit *unit)
{
    struct context *context = slice->document->context;
    unit->state = PLACED;
    VECTOR_PUSH(context, &slice->ops, unit->op);
    for (size_t i = unit->first_value; i < unit->value_limit; i++) {
        struct free_value free = slice->free_values.items[i];
        if (!free.source && map_add(context, &slice->input_set, free.value))
            VECTOR_PUSH(context, &slice->inputs, free.value);
    }
}

static void place_after_sources(struct slice *slice)
{
    while (slice->path.count) {
        struct unit *unit = VECTOR_LAST(&slice->path);
        unit->state = ON_PATH;
        if (unit->next_value == unit->value_limit) {
            place(slice, VECTOR_POP(&slice->path));
            continue;
        }
        struct unit *source = slice->free_values.items[unit->next_value++].source;
        if (source && source->state == ON_PATH && !slice->cycle[0]) {
            slice->cycle[0] = unit->op;
            slice->cycle[1] = source->op;
        }
        if (source && source->state == UNVISITED)
            VECTOR_PUSH(slice->document->context, &slice->path, source);
    }
}

/* Users come first. Only a copy with operands needs the answer, and a constant may have as many
 * users as there are slices. */
static void find_replaced_copies(struct slice *slice)
{
    for (size_t i = slice->ops.count; i--;) {
        struct unit *unit = map_get(&slice->units_by_op, slice->ops.items[i]);
        bool is_replaced = !unit->was_given && unit->op->use_count;
        for (size_t number = 0; is_replaced && number < unit->op->result_count; number++)
            is_replaced = !slice_is_used_outside(slice, op_result(unit->op, number));
        unit->is_replaced |= is_replaced;
    }
}

bool slice_order(struct slice *slice)
{
    struct context *context = slice->document->context;
    size_t given_count = slice->units.count;
    for (size_t i = 0; i < slice->units.count; i++)
        find_free_values(slice, slice->units.items[i]);
    VECTOR_SORT(&slice->units, compare_units);
    for (size_t i = 0; i < slice->units.count; i++) {
        if (slice->units.items[i]->state == UNVISITED)
            VECTOR_PUSH(context, &slice->path, slice->units.items[i]);
        place_after_sources(slice);
    }
    if (slice->units.count > given_count)
        find_replaced_copies(slice);
    return !slice->cycle[0];
}

void slice_order_for_function(struct slice *slice)
{
    struct document *document = slice->document;
    if (!slice_order(slice))
        fail_with_note(document->context, op_place(document, slice->cycle[0]),
                       op_place(document, slice->cycle[1]), "the cycle goes through here",
                       "the selected ops form a cycle, which a function's body cannot hold; "
                       "leave one out, or extract the op around them");
}

bool slice_was_given(const struct slice *slice, const struct op *op)
{
    const struct unit *unit = map_get(&slice->units_by_op, op);
    return unit && unit->was_given;
}

bool slice_has_copy_of(const struct slice *slice, const struct op *op)
{
    const struct unit *unit = map_get(&slice->units_by_op, op);
    return unit && !unit->was_given;
}

bool slice_replaces(const struct slice *slice, const struct op *op)
{
    const struct unit *unit = map_get(&slice->units_by_op, op);
    return unit && unit->is_replaced;
}

static int compare_place_with_unit(const void *place, const void *unit)
{
    const struct op *op = (*(struct unit *const *)unit)->op;
    return (const char *)place < op->start ? -1 : (const char *)place >= op->end;
}

struct op *slice_holder(const struct slice *slice, const struct op *op)
{
    struct unit *const *unit = bsearch(op->start, slice->units.items, slice->units.count,
                                       sizeof(struct unit *), compare_place_with_unit);
    return unit ? (*unit)->op : NULL;
}

bool slice_is_used_outside(const struct slice *slice, const struct value *value)
{
    FOR_EACH_USE (use, value)
        if (!slice_replaces(slice, use_owner(use)) &&
            !slice_replaces(slice, slice_holder(slice, use_owner(use))))
            return true;
    return false;
}

void slice_clear(struct slice *slice)
{
    slice->ops.count = slice->inputs.count = slice->units.count = slice->free_values.count = 0;
    map_clear(&slice->units_by_op);
    map_clear(&slice->input_set);
}

void slice_release(struct slice *slice)
{
    struct context *context = slice->document->context;
    VECTOR_RELEASE(context, &slice->ops);
    VECTOR_RELEASE(context, &slice->inputs);
    VECTOR_RELEASE(context, &slice->units);
    slice->allocated_count = 0;
    VECTOR_RELEASE(context, &slice->free_values);
    VECTOR_RELEASE(context, &slice->path);
    map_release(context, &slice->units_by_op);
    map_release(context, &slice->input_set);
}
