/* What records tell about values: their numbers, types and locations. */
#include "core/dialect/record.h"
#include "core/ir/edits.h"
#include "core/ir/value.h"

uint32_t use_operand_number(struct document *document, const struct use *use)
{
    return op_record(document, use_owner(use))->operand_numbers[use->index];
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

size_t value_use_count(struct document *document, const struct value *value)
{
    size_t count = 0;
    FOR_EACH_USE (use, value)
        count += !may_repeat(use) || use_operand_number(document, use) != NO_INDEX;
    return count;
}

/* The record of the region that has an argument in its op's header, if a definition fits. */
static const struct record_region *header_region(struct document *document,
                                                 const struct value *value)
{
    if (!(value->flags & VALUE_IN_HEADER))
        return NULL;
    const struct op *op = value_owner(value);
    const struct record *record = op_record(document, op);
    uint32_t index = 0;
    for (const struct region *region = op_regions(op); region != value_block(value)->parent;
         region = region->next)
        index++;
    for (size_t i = 0; record->is_complete && i < record->region_count; i++)
        if (record->regions[i].index == index)
            return &record->regions[i];
    return NULL;
}

size_t value_number(struct document *document, const struct value *value)
{
    const struct record_region *region = header_region(document, value);
    return region ? region->argument_numbers[value->number] : (size_t)value->number;
}

/* In a header, only `(%a: T` and `, %a: T` count, with one type: `(%a, %b : T, U)` is a list. */
static bool annotates_itself(const struct value *value, const struct lexer *after_type)
{
    if (!(value->flags & VALUE_IN_HEADER))
        return true;
    const char *before = value_as_argument(value)->place - 1;
    while (before > value_owner(value)->start && byte_is(*before, BYTE_BLANK))
        before--;
    struct lexer next = lexer_peek(after_type);
    return (*before == '(' || *before == ',') && (after_type->kind != ',' || !at_type(&next));
}

/* Reads the `: type loc(...)` that follows an argument's name. */
static struct text read_annotation(struct document *document, const struct value *value,
                                   struct text *location)
{
    struct lexer lexer;
    lexer_init(&lexer, document->context,
               text_between(value_as_argument(value)->place, value_owner(value)->end));
    lexer_next(&lexer);
    if (!lexer_accept(&lexer, ':'))
        return NO_TEXT;
    const char *start = lexer.start;
    if (!skip_type(&lexer) || !annotates_itself(value, &lexer))
        return NO_TEXT;
    struct text type = lexer_since(&lexer, start);
    *location = read_location(&lexer);
    return type;
}

static struct text stated_type(struct document *document, const struct value *value)
{
    const struct op *op = value_defining_op(value);
    if (op) {
        const struct text *types = op_edits(document, op)->result_types;
        return types ? types[value->number] : op_record(document, op)->results[value->number].type;
    }
    const struct record_region *region = header_region(document, value);
    struct text location;
    return region ? region->arguments[value_number(document, value)].type
                  : read_annotation(document, value, &location);
}

/* A use that has moved here still carries the annotation of its former value. */
static struct text annotated_type(struct document *document, const struct value *value)
{
    FOR_EACH_USE (use, value) {
        if (use->is_rewritten && value->flags & VALUE_GAINED_USES)
            continue;
        const struct record *record = op_record(document, use_owner(use));
        uint32_t number = record->operand_numbers[use->index];
        if (record->is_complete && number != NO_INDEX)
            return record->operands[number].type;
    }
    return NO_TEXT;
}

struct text value_type(struct document *document, const struct value *value)
{
    struct text type = stated_type(document, value);
    if (type.start)
        return type;
    const struct text *known = map_get(&document->inferred_types, value);
    if (known)
        return *known;
    type = annotated_type(document, value);
    map_put(document->context, &document->inferred_types, value,
            arena_copy(document->context, &type, 1, sizeof type));
    return type;
}

size_t op_result_count(struct document *document, const struct op *op)
{
    if (op->result_count || op->flags & OP_GENERIC || op_edits(document, op)->result_types)
        return op->result_count;
    return op_record(document, op)->result_count;
}

struct text op_result_type(struct document *document, const struct op *op, size_t number)
{
    return number < op->result_count ? value_type(document, op_result(op, number))
                                     : op_record(document, op)->results[number].type;
}

struct text argument_location(struct document *document, const struct value *value)
{
    const struct record_region *region = header_region(document, value);
    if (region)
        return region->argument_locations[value_number(document, value)];
    struct text location = NO_TEXT;
    read_annotation(document, value, &location);
    return location;
}
