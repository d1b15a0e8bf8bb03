/* Conversions that change shapes. The values of an elementwise op keep one shape, so one that no
 * pair names follows the others. Any other op must have each size change in the same way
 * throughout. */
#include "core/convert/internal.h"
#include "core/syntax/types.h"

static bool have_one_shape(struct container a, struct container b)
{
    return text_equal(a.keyword, b.keyword) && text_equal(a.shape, b.shape) &&
           text_equal(a.rest, b.rest);
}

/* A value whose shape changes, if the op's values had one shape but for any scalars beside it. */
static const struct converted_type *leading_type(struct conversion *conversion, const struct op *op,
                                                 const struct op_types *types)
{
    struct context *context = conversion->context;
    const struct converted_type *leader = NULL;
    if ((op_accepted_changes(conversion, op) & (CHANGE_SHAPE | CHANGE_APART)) != CHANGE_SHAPE)
        return NULL;
    for (size_t i = 0; i < types->all.count && !leader; i++)
        if (!have_one_shape(container_of(context, types->all.items[i]->old),
                            container_of(context, types->all.items[i]->new)))
            leader = types->all.items[i];
    for (size_t i = 0; i < types->all.count && leader; i++) {
        struct container own = container_of(context, types->all.items[i]->old);
        if (own.shape.length && !have_one_shape(own, container_of(context, leader->old)))
            return NULL;
    }
    return leader;
}

/* The first value that had the leader's shape and will not; or null. */
static const struct converted_type *find_laggard(struct context *context,
                                                 const struct op_types *types,
                                                 const struct converted_type *leader)
{
    for (size_t i = 0; i < types->all.count; i++) {
        const struct converted_type *type = types->all.items[i];
        if (type->old.start &&
            have_one_shape(container_of(context, type->old), container_of(context, leader->old)) &&
            !have_one_shape(container_of(context, type->new), container_of(context, leader->new)))
            return type;
    }
    return NULL;
}

/* True if it adds one. */
static bool derive_pair(struct conversion *conversion, const struct op *op, struct op_types *types)
{
    struct context *context = conversion->context;
    read_op_types(conversion, op, types);
    const struct converted_type *leader = leading_type(conversion, op, types);
    const struct converted_type *laggard = leader ? find_laggard(context, types, leader) : NULL;
    struct text named = laggard ? laggard->old : NO_TEXT;
    if (!laggard || type_pair_at(conversion, &named))
        return false;
    struct container shape = container_of(context, leader->new);
    struct container own = container_of(context, laggard->new);
    struct buffer type = {.context = context};
    buffer_append(&type, shape.keyword);
    buffer_string(&type, shape.keyword.length ? "<" : "");
    buffer_append(&type, shape.shape);
    buffer_append(&type, own.element);
    buffer_string(&type, shape.rest.length ? ", " : "");
    buffer_append(&type, shape.rest);
    buffer_string(&type, shape.keyword.length ? ">" : "");
    add_type_pair(conversion, (struct type_pair){laggard->old, buffer_finish(&type)});
    return true;
}

/* The selected ops, the symbols that they reach, and all in those. */
static op_vector list_reached(struct conversion *conversion, const match_vector *selection)
{
    struct context *context = conversion->context;
    op_vector ops = {0};
    op_vector roots = {0};
    struct map seen = {0};
    for (size_t i = 0; i < selection->count; i++)
        VECTOR_PUSH(context, &roots, selection->items[i].op);
    while (roots.count) {
        struct op *root = VECTOR_POP(&roots);
        for (struct op *op = root; op;) {
            bool is_new = map_add(context, &seen, op);
            if (is_new)
                VECTOR_PUSH(context, &ops, op);
            for (const struct symbol_use *use = symbol_first_use_in(conversion->document, op);
                 use && is_new; use = use->next_of_user)
                if (use->symbol && !use->inner)
                    VECTOR_PUSH(context, &roots, use->symbol);
            op = is_new ? walk_next(op, root) : walk_past(op, root);
        }
    }
    VECTOR_RELEASE(context, &roots);
    map_release(context, &seen);
    return ops;
}

void derive_pairs(struct conversion *conversion, const match_vector *selection)
{
    op_vector ops = list_reached(conversion, selection);
    struct op_types types = {0};
    for (size_t count = 0; count != conversion->pairs.count;) {
        count = conversion->pairs.count;
        for (size_t i = 0; i < ops.count; i++)
            while (derive_pair(conversion, ops.items[i], &types))
                continue;
    }
    VECTOR_RELEASE(conversion->context, &types.all);
    VECTOR_RELEASE(conversion->context, &ops);
}

static void check_sizes(struct conversion *conversion, const struct op *op,
                        const struct op_types *types)
{
    struct context *context = conversion->context;
    bool fixes_one = constraint_lists(op_constraints(conversion->document, op), "fixed", TEXT("1"));
    struct interner new_sizes = {0};
    for (size_t i = 0; i < types->all.count; i++) {
        const struct converted_type *type = types->all.items[i];
        struct text old_shape = container_of(context, type->old).shape;
        struct text new_shape = container_of(context, type->new).shape;
        if (type->changes & CHANGE_SHAPE)
            fail_change(conversion, op, type, "its other values have other shapes");
        for (struct text old; (old = take_dimension(&old_shape)).start;) {
            struct text new = take_dimension(&new_shape);
            if (text_is(new, "?"))
                continue;
            struct interned *entry = intern_entry(context, &new_sizes, old);
            if (fixes_one && i < types->operand_count && text_is(old, "1") && !text_is(new, "1"))
                fail_change(conversion, op, type, "it broadcasts the size 1");
            if (entry->data && !text_equal(*(struct text *)entry->data, new))
                fail_at(context, op_place(conversion->document, op),
                        "the size %.*s would change in some of this op's types and not in others, "
                        "such as '%.*s'; map them all",
                        TEXT_SHOWN(old), TEXT_SHOWN(type->old));
            entry->data = arena_copy(context, &new, 1, sizeof new);
        }
    }
    interner_release(context, &new_sizes);
}

void check_shapes(struct conversion *conversion, const struct op *op, const struct op_types *types)
{
    const struct converted_type *leader = leading_type(conversion, op, types);
    if (!leader) {
        check_sizes(conversion, op, types);
        return;
    }
    const struct converted_type *laggard = find_laggard(conversion->context, types, leader);
    if (laggard)
        fail_change(conversion, op, leader, "its values must keep one shape");
}
