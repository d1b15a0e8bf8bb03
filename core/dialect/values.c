#include "core/dialect/values.h"

#include "core/dialect/conventions.h"
#include "core/ir/edits.h"
#include "core/ir/value.h"

uint32_t use_operand_number(struct document *document, const struct use *use)
{
    return op_shared_record(document, use_owner(use))->operand_numbers[use->index];
}

/* Only a value that an op names twice can be a mere repeat, which spares most ops their decoding.
 */
static bool may_repeat(const struct use *use)
{
    const struct op *op = use_owner(use);
    if (op->flags & OP_GENERIC)
        return false;
    if (op->use_count > 8)
        return true;
    for (size_t i = 0; i < use->index; i++)
        if (op_uses(op)[i].value == use->value)
            return true;
    return false;
}

static bool is_yielded_implicitly(struct document *document, const struct op *op)
{
    const struct op *parent = op ? op_parent(op) : NULL;
    if (!parent || op->next || !parent->result_count || parent->flags & OP_GENERIC)
        return false;
    return record_yields_implicitly(op_shared_record(document, parent));
}

size_t value_use_count(struct document *document, const struct value *value)
{
    size_t count = is_yielded_implicitly(document, value_defining_op(value));
    FOR_EACH_USE (use, value)
        count += !may_repeat(use) || use_operand_number(document, use) != NO_INDEX;
    return count;
}

size_t op_unnamed_use_count(struct document *document, const struct op *op)
{
    return !op->result_count && is_yielded_implicitly(document, op)
               ? op_shared_record(document, op)->result_count
               : 0;
}

/* The record of the region that has an argument in its op's header, if a definition fits. */
static const struct record_region *header_region(struct document *document,
                                                 const struct value *value)
{
    if ((value->flags & (VALUE_IN_HEADER | VALUE_ADDED)) != VALUE_IN_HEADER)
        return NULL;
    const struct op *op = value_owner(value);
    const struct record *record = op_shared_record(document, op);
    if (!record->is_complete)
        return NULL;
    uint32_t index = 0;
    for (const struct region *region = op_regions(op); region != value_block(value)->parent;
         region = region->next)
        index++;
    for (size_t i = 0; i < record->region_count; i++)
        if (record->regions[i].index == index)
            return &record->regions[i];
    return NULL;
}

size_t value_number(struct document *document, const struct value *value)
{
    const struct record_region *region = header_region(document, value);
    return region ? region->argument_numbers[value->number] : (size_t)value->number;
}

static const struct record *record_of_results(struct document *document, const struct op *op)
{
    const struct record *changed = op_edits(document, op)->record;
    return changed ? changed : op_shared_record(document, op);
}

size_t op_result_count(struct document *document, const struct op *op)
{
    if (op->result_count || op->flags & OP_GENERIC)
        return op->result_count;
    return record_of_results(document, op)->result_count;
}

struct text argument_location(struct document *document, const struct value *value)
{
    return argument_annotation(document, value).location;
}

struct text value_declared_type(struct document *document, const struct value *value)
{
    const struct op *op = value_defining_op(value);
    if (op)
        return record_of_results(document, op)->results[value->number].type;
    const struct record_region *region = header_region(document, value);
    return region ? region->arguments[region->argument_numbers[value->number]].type
                  : argument_annotation(document, value).type;
}
