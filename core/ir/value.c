#include "core/ir/value.h"

ALWAYS_INLINE void route_uses(struct value *value, use_router *router, void *state)
{
    for (struct use **link = &value->first_use; *link;) {
        struct use *use = *link;
        struct value *target = use->value ? router(use, state) : NULL;
        if (target && target != value) {
            *link = use->next;
            use_join_list(use, target);
        } else {
            link = &use->next;
        }
    }
}

void value_route_uses(struct value *value, use_router *router, void *state)
{
    route_uses(value, router, state);
}

static struct value *route_all(struct use *use, void *target)
{
    (void)use;
    return target;
}

void value_move_uses(struct value *from, struct value *to)
{
    route_uses(from, route_all, to);
}

void value_append(const struct document *document, struct buffer *out, const struct value *value)
{
    buffer_byte(out, '%');
    names_append(&document->value_names, out, value->name);
    if (value_is_grouped(value)) {
        buffer_byte(out, '#');
        buffer_number(out, (size_t)(value->number - value_group_start(value)->number));
    }
}

struct text value_spelling(const struct document *document, const struct value *value)
{
    struct buffer out = {.context = document->context};
    value_append(document, &out, value);
    return buffer_finish(&out);
}

void op_append_results(const struct document *document, struct buffer *out, const struct op *op)
{
    if (!op->result_count || op_result(op, 0)->name == NO_NAME)
        return;
    for (size_t i = 0, size; i < op->result_count; i += size) {
        struct value *first = op_result(op, i);
        size = value_group_size(first);
        buffer_separate(out, i);
        buffer_byte(out, '%');
        names_append(&document->value_names, out, first->name);
        if (size > 1) {
            buffer_byte(out, ':');
            buffer_number(out, size);
        }
    }
    buffer_string(out, " = ");
}
