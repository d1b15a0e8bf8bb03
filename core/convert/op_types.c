/* The types of an op's values under a conversion, and what the op accepts. */
#include "core/convert/internal.h"
#include "core/dialect/values.h"
#include "core/ir/edits.h"

static void add_type(struct conversion *conversion, struct op_types *types, struct text type)
{
    const struct converted_type *converted = converted_type_of(conversion, type);
    VECTOR_PUSH(conversion->context, &types->all, converted);
    types->changes |= converted->changes;
}

/* Where the op's own text hides a type, another op may show it. A changed record has the new types,
 * so only the written one is asked. */
static struct text type_as_parsed(struct document *document, const struct value *value)
{
    const struct op *op = value ? value_defining_op(value) : NULL;
    if (!value)
        return NO_TEXT;
    if (op && op_edits(document, op)->record) {
        const struct record *record = op_record(document, op);
        return value->number < record->result_count ? record->results[value->number].type : NO_TEXT;
    }
    return value_type(document, value);
}

void read_op_types(struct conversion *conversion, const struct op *op, struct op_types *types)
{
    struct document *document = conversion->document;
    const struct record *record = op_record(document, op);
    types->all.count = types->changes = 0;
    types->operand_count = record->operand_count;
    types->result_count = record->result_count;
    for (size_t i = 0; i < record->operand_count; i++)
        add_type(conversion, types,
                 record->is_complete || record->operands[i].index >= op->use_count
                     ? record->operands[i].type
                     : type_as_parsed(document, op_operand(op, record, i)));
    for (size_t i = 0; i < record->result_count; i++)
        add_type(conversion, types,
                 record->is_complete || i >= op->result_count
                     ? record->results[i].type
                     : type_as_parsed(document, op_result(op, i)));
    for (size_t i = 0; i < record->region_count; i++)
        for (size_t j = 0; j < record->regions[i].argument_count; j++)
            add_type(conversion, types, record->regions[i].arguments[j].type);
}

const struct converted_type *first_changed_type(const struct op_types *types)
{
    size_t index = 0;
    while (!types->all.items[index]->changes)
        index++;
    return types->all.items[index];
}

bool op_is_described(const struct conversion *conversion, const struct op *op)
{
    return constraint(op_constraints(conversion->document, op), "accepts").start != NULL;
}

unsigned op_accepted_changes(const struct conversion *conversion, const struct op *op)
{
    struct text words = constraint(op_constraints(conversion->document, op), "accepts");
    return accepted_changes(conversion->context, words.start ? words : TEXT("anything"));
}

void fail_change(const struct conversion *conversion, const struct op *op,
                 const struct converted_type *type, const char *reason)
{
    fail_at(conversion->context, op_place(conversion->document, op),
            "'%.*s' cannot have '%.*s' in place of '%.*s': %s",
            TEXT_SHOWN(op_name(conversion->document, op)->text), TEXT_SHOWN(type->new),
            TEXT_SHOWN(type->old), reason);
}
