/* Tells what an op's operands, attributes and regions are for. */
#include "core/dialect/conventions.h"
#include "core/dialect/values.h"

/* In custom form they follow the label. In generic form the last operands are dealt out to the
 * successors in order. */
struct use *successor_operands(const struct op *op, size_t index)
{
    const struct successor *successors = op_extra(op)->successors;
    size_t count = successors[index].block->argument_count;
    size_t first = 0;
    if (op->flags & OP_GENERIC) {
        size_t later = 0;
        for (size_t i = index; i < op_successor_count(op); i++)
            later += successors[i].block ? successors[i].block->argument_count : 0U;
        if (later > op->use_count)
            return NULL;
        first = op->use_count - later;
    } else {
        while (first < op->use_count && use_place(&op_uses(op)[first]) < successors[index].place)
            first++;
    }
    const char *limit = !(op->flags & OP_GENERIC) && index + 1 < op_successor_count(op)
                            ? successors[index + 1].place
                            : op->end;
    for (size_t i = first; i < first + count; i++)
        if (i >= op->use_count || !op_uses(op)[i].names_value || use_place(&op_uses(op)[i]) > limit)
            return NULL;
    return op_uses(op) + first;
}

bool operand_may_be_optional(struct document *document, const struct use *use)
{
    const struct op *op = use_owner(use);
    const struct record *record = op_written_record(document, op);
    uint32_t number = record->operand_numbers[use->index];
    if (number == NO_INDEX)
        return false;
    if (!op_name(document, op)->has_format)
        return record->spelling->function_type.start || record->operands[number].is_variadic;
    return op_has_trait(document, op, TRAIT_OPTIONAL_OPERANDS | TRAIT_SEGMENTS) &&
           (op->flags & OP_GENERIC ||
            (record->operands[number].is_variadic && record->operands[number].is_rewritable));
}

bool attribute_is_structural(struct text key)
{
    return text_is(key, "sym_name") || text_is(key, "function_type") || text_is(key, "callee") ||
           text_ends_with(key, TEXT("SegmentSizes"));
}

struct text op_empty_else(struct document *document, const struct op *op)
{
    const struct region *first = op_regions(op);
    const struct region *last = first ? first->next : NULL;
    if (!last || last->next || op->flags & OP_GENERIC || op_result_count(document, op) ||
        (last->first && (last->first->first || last->first->label)) ||
        !text_is(text_trim(text_between(first->end, last->start)), "else"))
        return NO_TEXT;
    return text_between(first->end, last->end);
}
