#include "core/reduce/stand_ins.h"

#include "core/dialect/loops.h"
#include "core/dialect/zero_or_one.h"

enum {
    LONGEST_CHAIN = 64
};

struct new_argument {
    struct op *function;
    struct value *value;
    struct text type;
    size_t order;
};

struct stand_ins stand_ins_begin(struct edit *edit)
{
    return (struct stand_ins){.edit = edit};
}

void stand_ins_mark(struct stand_ins *stand_ins, const struct value *value, bool is_lost)
{
    map_put_size(stand_ins->edit->context, &stand_ins->lost, value, is_lost);
}

void stand_ins_mark_results(struct stand_ins *stand_ins, const struct op *op, bool is_lost)
{
    for (size_t i = 0; i < op->result_count; i++)
        stand_ins_mark(stand_ins, op_result(op, i), is_lost);
}

static bool is_lost(const struct stand_ins *stand_ins, const struct value *value)
{
    return map_get_size(&stand_ins->lost, value) != 0;
}

/* Two spellings of one type count as two types, which at worst loses a stand-in. */
static struct text plain_type(struct edit *edit, const struct value *value)
{
    struct text type = value_type(edit->document, value);
    return type.start ? aliases_resolve(&edit->document->aliases, type) : NO_TEXT;
}

bool have_one_type(struct edit *edit, const struct value *a, const struct value *b)
{
    struct text type = plain_type(edit, a);
    return type.start && text_equal(type, plain_type(edit, b));
}

static bool is_closed(const struct document *document, const struct op *op)
{
    return !op->parent || op_is_symbol(op) || op_has_trait(document, op, TRAIT_ISOLATED);
}

bool is_free_function(struct edit *edit, const struct op *op)
{
    return op_is_symbol(op) && op_is_function(edit->document, op) && op_regions(op) &&
           op_regions(op)->first && !symbol_use_first_live(symbol_first_use(edit->document, op));
}

static struct op *closed_op_around(const struct document *document, const struct value *value)
{
    struct op *op = value_block(value)->parent->parent;
    while (!is_closed(document, op))
        op = op_parent(op);
    return op;
}

static struct op *function_to_extend(struct edit *edit, const struct value *value)
{
    struct op *op = closed_op_around(edit->document, value);
    return is_free_function(edit, op) && !is_entry(edit->entries, edit->document, op) ? op : NULL;
}

/* The text of a constant that can take the value's place in an entry; or no text. One can divide,
 * and zero is an index into anything. */
static struct text constant_for(struct edit *edit, const struct value *value)
{
    const struct op *function = closed_op_around(edit->document, value);
    const struct op *op = value_defining_op(value);
    struct text type = plain_type(edit, value);
    return type.start && is_entry(edit->entries, edit->document, function) &&
                   !(op && op_is_constant(edit->document, op))
               ? build_zero_or_one(builder_like(edit->document, function), type,
                                   !text_is(type, "index"))
               : NO_TEXT;
}

/* A function has one of each type, at its start. */
static struct value *make_constant(struct stand_ins *stand_ins, const struct value *value)
{
    struct edit *edit = stand_ins->edit;
    struct fragment fragment = {constant_for(edit, value), .result_count = 1};
    if (!fragment.text.start)
        refuse(edit);
    const struct op *function = closed_op_around(edit->document, value);
    void **place = map_place(edit->context, &stand_ins->constants, function,
                             intern(edit->context, &stand_ins->types, plain_type(edit, value)));
    if (!*place)
        *place = op_result(rewriter_create(edit->rewriter, &fragment,
                                           point_before(op_regions(function)->first->first)),
                           0);
    return *place;
}

/* The latest of its type, which is the likeliest to die with the op. */
static struct value *latest_operand(struct edit *edit, const struct value *value)
{
    const struct op *op = value_defining_op(value);
    struct value *latest = NULL;
    for (size_t i = 0; op && i < op->use_count; i++) {
        struct value *operand = op_uses(op)[i].value;
        if (operand && !value_is_inside(operand, op) && have_one_type(edit, operand, value) &&
            (!latest || value_origin(operand) > value_origin(latest)))
            latest = operand;
    }
    return latest;
}

/* A chain of ops that go closes up. */
static struct value *operand_like(struct stand_ins *stand_ins, const struct value *value)
{
    for (size_t length = 0; value && length < LONGEST_CHAIN; length++) {
        struct value *operand = latest_operand(stand_ins->edit, value);
        if (operand && !is_lost(stand_ins, operand))
            return operand;
        value = operand;
    }
    return NULL;
}

static void index_value(struct stand_ins *stand_ins, const struct block *block, struct value *value)
{
    struct context *context = stand_ins->edit->context;
    struct text type = is_lost(stand_ins, value) ? NO_TEXT : plain_type(stand_ins->edit, value);
    if (!type.start)
        return;
    void **place = map_place(context, &stand_ins->first_values, block,
                             intern(context, &stand_ins->types, type));
    if (!*place)
        *place = value;
}

/* Values may be lost after their block is indexed. Those then have no successor in the index. */
static struct value *first_of_type(struct stand_ins *stand_ins, struct block *block, size_t type)
{
    if (map_add(stand_ins->edit->context, &stand_ins->indexed_blocks, block)) {
        for (size_t i = 0; i < block->argument_count; i++)
            index_value(stand_ins, block, &block->arguments[i].value);
        FOR_EACH_OP (op, block)
            if (!op_successor_count(op) && !(op->flags & (OP_ERASED | OP_INSERTED)))
                for (size_t i = 0; i < op->result_count; i++)
                    index_value(stand_ins, block, op_result(op, i));
    }
    struct value *value = map_get_at(&stand_ins->first_values, block, type);
    return value && !is_lost(stand_ins, value) ? value : NULL;
}

/* The first of its type in the nearest block that surely dominates. */
static struct value *earlier_like(struct stand_ins *stand_ins, const struct value *value)
{
    struct edit *edit = stand_ins->edit;
    size_t type = intern(edit->context, &stand_ins->types, plain_type(edit, value));
    const struct op *limit = value_defining_op(value);
    for (struct block *block = value_block(value);; block = limit->parent) {
        struct value *found = first_of_type(stand_ins, block, type);
        if (found && (value_as_argument(found) || (limit && value_origin(found) < limit->start)))
            return found;
        struct block *entry = block->parent->first;
        if (block != entry && (found = first_of_type(stand_ins, entry, type)))
            return found;
        limit = block->parent->parent;
        if (is_closed(edit->document, limit))
            return NULL;
    }
}

/* Whether a value that loses its users would be dead code, which its function cannot return. */
static bool needs_user(struct edit *edit, const struct value *value, const struct op *function)
{
    const struct op *op = value_defining_op(value);
    return op && !op_is_constant(edit->document, op) &&
           (op->parent != op_regions(function)->first ||
            op_has_trait(edit->document, function, TRAIT_ONE_RESULT));
}

/* Gives a value, or else sets `function` if a new argument is to serve. */
static struct value *find(struct stand_ins *stand_ins, const struct value *value,
                          struct op **function)
{
    enum stand_in_order order = stand_ins->edit->order;
    *function = NULL;
    if (!plain_type(stand_ins->edit, value).start)
        return NULL;
    struct op *extensible =
        order != NO_NEW_ARGUMENT ? function_to_extend(stand_ins->edit, value) : NULL;
    struct value *found = is_size_of_argument(stand_ins->edit->document, value)
                              ? NULL
                              : operand_like(stand_ins, value);
    if (extensible && order == NEW_ARGUMENT_FIRST &&
        !(found && needs_user(stand_ins->edit, found, extensible)))
        found = NULL;
    else if (!found)
        found = earlier_like(stand_ins, value);
    *function = found ? NULL : extensible;
    return found;
}

bool has_stand_in(struct stand_ins *stand_ins, const struct value *value)
{
    struct op *function;
    return find(stand_ins, value, &function) || function ||
           constant_for(stand_ins->edit, value).start;
}

void replace_lost_value(struct stand_ins *stand_ins, struct value *value)
{
    struct edit *edit = stand_ins->edit;
    if (!is_used(value))
        return;
    struct op *function;
    struct value *found = find(stand_ins, value, &function);
    if (!function)
        rewriter_replace_uses(edit->rewriter, value,
                              found ? found : make_constant(stand_ins, value), TYPES_AGREE, NULL);
    else
        VECTOR_PUSH(edit->context, &stand_ins->new_arguments,
                    (struct new_argument){function, value, value_type(edit->document, value),
                                          stand_ins->new_arguments.count});
}

void replace_lost_values(struct stand_ins *stand_ins, const value_vector *values)
{
    for (size_t i = 0; i < values->count; i++)
        stand_ins_mark(stand_ins, values->items[i], true);
    for (size_t i = 0; i < values->count; i++)
        replace_lost_value(stand_ins, values->items[i]);
}

static int compare_new_arguments(const void *a, const void *b)
{
    const struct new_argument *first = a;
    const struct new_argument *second = b;
    return first->function != second->function
               ? ORDER_OF(first->function->start, second->function->start)
               : ORDER_OF(first->order, second->order);
}

static void extend_function(struct edit *edit, const struct new_argument *wanted, size_t count)
{
    struct text *types = arena_array(edit->context, count, sizeof *types);
    for (size_t i = 0; i < count; i++)
        types[i] = wanted[i].type;
    struct argument *added =
        rewriter_add_arguments(edit->rewriter, wanted->function, (struct text_list){types, count});
    for (size_t i = 0; i < count; i++) {
        rewriter_name_like(edit->rewriter, &added[i].value, wanted[i].value);
        rewriter_replace_uses(edit->rewriter, wanted[i].value, &added[i].value, TYPES_AGREE, NULL);
    }
}

/* A value may have lost its last use since it was replaced. */
void stand_ins_finish(struct stand_ins *stand_ins)
{
    struct new_argument *wanted = stand_ins->new_arguments.items;
    size_t count = 0;
    for (size_t i = 0; i < stand_ins->new_arguments.count; i++)
        if (is_used(wanted[i].value))
            wanted[count++] = wanted[i];
    sort_items(wanted, count, sizeof *wanted, compare_new_arguments);
    for (size_t first = 0, limit; first < count; first = limit) {
        for (limit = first; limit < count && wanted[limit].function == wanted[first].function;)
            limit++;
        extend_function(stand_ins->edit, wanted + first, limit - first);
    }
    stand_ins->new_arguments.count = 0;
}
