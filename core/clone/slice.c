#include "core/clone/slice.h"

void slice_add(struct slice *slice, struct op *op)
{
    VECTOR_PUSH(slice->document->context, &slice->ops, op);
    op_set_add(slice->document->context, &slice->given, op);
}

/* Walks over the values that an op and those inside it take from outside. */
struct free_values {
    struct op *root, *op;
    size_t next_use;
};

/* Null at the end. */
static inline struct value *next_free_value(struct free_values *walk)
{
    for (; walk->op; walk->op = walk_next(walk->op, walk->root), walk->next_use = 0) {
        while (walk->next_use < walk->op->use_count) {
            struct value *value = op_uses(walk->op)[walk->next_use++].value;
            if (value && !value_is_inside(value, walk->root))
                return value;
        }
    }
    return NULL;
}

/* Null for an input. It adds a copy of the op that defines the value, if that is to be copied. */
static struct op *member_defining(struct slice *slice, const struct value *value)
{
    struct op *op = value_defining_op(value);
    if (!op || slice_was_given(slice, op) || slice_has_copy_of(slice, op))
        return op;
    if (!slice->copies || !slice->copies(slice->document, op))
        return NULL;
    VECTOR_PUSH(slice->document->context, &slice->ops, op);
    op_set_add(slice->document->context, &slice->copied, op);
    return op;
}

struct disorder {
    bool of_ops;    /* they are not in text order */
    bool of_inputs; /* that order may give the inputs another */
    bool of_uses;   /* an op uses one that does not precede it in the text */
};

/* In the order that the ops have now. */
static struct disorder find_inputs(struct slice *slice)
{
    struct context *context = slice->document->context;
    struct disorder disorder = {0};
    slice->inputs.count = 0;
    map_clear(&slice->input_set);
    for (size_t i = 0; i < slice->ops.count; i++) {
        struct op *op = LISTED_OP(&slice->ops, i);
        struct free_values walk = {op, op, 0};
        disorder.of_ops |= i && slice->ops.items[i - 1]->start > op->start;
        for (struct value *value; (value = next_free_value(&walk));) {
            const struct op *source = member_defining(slice, value);
            disorder.of_uses |= source && source->start >= op->start;
            disorder.of_inputs |= !source && disorder.of_ops;
            if (!source && map_add(context, &slice->input_set, value))
                VECTOR_PUSH(context, &slice->inputs, value);
        }
    }
    return disorder;
}

struct ordering {
    struct op_set entered, placed;
    VECTOR(struct free_values) path;
};

static void enter(struct context *context, struct ordering *ordering, struct op *op)
{
    if (op_set_add(context, &ordering->entered, op))
        VECTOR_PUSH(context, &ordering->path, (struct free_values){op, op, 0});
}

static void place_after_sources(struct slice *slice, struct ordering *ordering)
{
    struct context *context = slice->document->context;
    while (ordering->path.count) {
        struct op *op = VECTOR_LAST(&ordering->path).root;
        const struct value *value = next_free_value(&VECTOR_LAST(&ordering->path));
        struct op *source = value ? member_defining(slice, value) : NULL;
        if (!value) {
            ordering->path.count--;
            op_set_add(context, &ordering->placed, op);
            VECTOR_PUSH(context, &slice->ops, op);
        } else if (source && !op_set_has(&ordering->entered, source)) {
            enter(context, ordering, source);
        } else if (source && !op_set_has(&ordering->placed, source) && !slice->cycle[0]) {
            slice->cycle[0] = op;
            slice->cycle[1] = source;
        }
    }
}

static void order_by_uses(struct slice *slice)
{
    struct context *context = slice->document->context;
    struct ordering ordering = {0};
    op_vector by_place = slice->ops;
    slice->ops = slice->by_place;
    slice->by_place = by_place;
    for (size_t i = 0; i < by_place.count; i++) {
        enter(context, &ordering, by_place.items[i]);
        place_after_sources(slice, &ordering);
    }
    op_set_release(context, &ordering.entered);
    op_set_release(context, &ordering.placed);
    VECTOR_RELEASE(context, &ordering.path);
}

/* Users come first. Only a copy with operands needs the answer, and a constant may have as many
 * users as there are slices. */
static void find_replaced_copies(struct slice *slice)
{
    for (size_t i = slice->ops.count; i--;) {
        const struct op *op = slice->ops.items[i];
        bool is_replaced = slice_has_copy_of(slice, op) && op->use_count;
        for (size_t number = 0; is_replaced && number < op->result_count; number++)
            is_replaced = !slice_is_used_outside(slice, op_result(op, number));
        if (is_replaced)
            op_set_add(slice->document->context, &slice->replaced_copies, op);
    }
}

bool slice_order(struct slice *slice)
{
    size_t given_count = slice->ops.count;
    struct disorder disorder = find_inputs(slice);
    if (disorder.of_ops)
        VECTOR_SORT(&slice->ops, compare_op_starts);
    if (disorder.of_uses)
        order_by_uses(slice);
    if (disorder.of_uses || disorder.of_inputs)
        find_inputs(slice);
    if (slice->ops.count > given_count)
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

static int compare_place_with_op(const void *place, const void *member)
{
    const struct op *op = *(struct op *const *)member;
    return (const char *)place < op->start ? -1 : (const char *)place >= op->end;
}

struct op *slice_holder(const struct slice *slice, const struct op *op)
{
    const op_vector *ops = slice->by_place.count ? &slice->by_place : &slice->ops;
    struct op *const *holder =
        bsearch(op->start, ops->items, ops->count, sizeof(struct op *), compare_place_with_op);
    return holder ? *holder : NULL;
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
    slice->ops.count = slice->by_place.count = 0;
    op_set_clear(&slice->given);
    op_set_clear(&slice->copied);
    op_set_clear(&slice->replaced_copies);
}

void slice_release(struct slice *slice)
{
    struct context *context = slice->document->context;
    VECTOR_RELEASE(context, &slice->ops);
    VECTOR_RELEASE(context, &slice->inputs);
    VECTOR_RELEASE(context, &slice->by_place);
    op_set_release(context, &slice->given);
    op_set_release(context, &slice->copied);
    op_set_release(context, &slice->replaced_copies);
    map_release(context, &slice->input_set);
}
