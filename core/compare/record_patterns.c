#include "core/compare/record_patterns.h"

#include "core/dialect/conventions.h"
#include "core/dialect/effects.h"
#include "core/dialect/registry.h"
#include "core/stage/stage.h"
#include "core/syntax/quoting.h"

/* Rows follow the text, and name the values and blocks that they refer to. */
const struct record *comparable_record(struct document *document, const struct op *op)
{
    if (!(op->flags & OP_GENERIC) && !op_name(document, op)->has_format)
        return NULL;
    const struct record *record = op_spelled_record(document, op);
    bool is_comparable = record->is_complete;
    uint32_t written_count = 0;
    for (size_t i = 0; i < record->region_count; i++)
        is_comparable &=
            record->regions[i].index == NO_INDEX || record->regions[i].index == written_count++;
    for (size_t i = 0; i < record->operand_count; i++)
        is_comparable &= op_operand(op, record, i) != NULL;
    for (size_t i = 0; i < op_successor_count(op); i++)
        is_comparable &= op_extra(op)->successors[i].block != NULL;
    return is_comparable && written_count == op_region_count(op) ? record : NULL;
}

static void append_entries(struct buffer *out, struct document *document, const struct op *op,
                           struct attribute_list list)
{
    for (size_t i = 0; i < list.count; i++) {
        struct text key = unquote(out->context, list.items[i].key);
        if ((list.items[i].value.start &&
             aliases_can_expand(&document->aliases, list.items[i].value) &&
             attribute_is_default(document, op, list.items[i])) ||
            definition_rule(op_name(document, op)->definition, RULE_CACHE, key))
            continue;
        buffer_append(out, list.items[i].key);
        buffer_string(out, list.items[i].value.start ? " = " : "");
        buffer_append(out, list.items[i].value);
        buffer_byte(out, ',');
    }
}

static void append_value_types(struct buffer *out, const struct record_value *values, size_t count)
{
    buffer_byte(out, '(');
    for (size_t i = 0; i < count; i++) {
        buffer_separate(out, i);
        buffer_append(out, values[i].type);
    }
    buffer_byte(out, ')');
}

/* MLIR moves the attributes of an op that it knows between the two dictionaries as it sees fit. */
void append_record_pattern(struct buffer *out, struct document *document, const struct op *op,
                           const struct record *record)
{
    append_quoted(out, record->name);
    buffer_string(out, "() {");
    append_entries(out, document, op, record->properties);
    buffer_string(out, registry_find(document->registry, record->name) ? "" : "_}() {");
    append_entries(out, document, op, record->attributes);
    buffer_string(out, "_}");
    buffer_append(out,
                  text_is(record->opaque_properties, "<{}>") ? NO_TEXT : record->opaque_properties);
    append_value_types(out, record->operands, record->operand_count);
    append_value_types(out, record->results, record->result_count);
}

size_t append_argument_pattern(struct buffer *out, struct document *document,
                               const struct block *block, const struct record_region *region)
{
    size_t count = region->argument_count;
    if (!count && block)
        count = block->argument_count;
    for (size_t i = 0; i < count; i++) {
        buffer_separate(out, i);
        buffer_append(out, region->argument_count
                               ? region->arguments[i].type
                               : argument_annotation(document, &block->arguments[i].value).type);
    }
    return count;
}

struct implied_block parse_implied(struct context *context, struct document *document,
                                   struct text implied)
{
    if (!implied.length || !aliases_can_expand(&document->aliases, implied))
        return (struct implied_block){0};
    struct buffer text = {.context = context};
    buffer_string(&text, "\"implied.block\"() ({\n");
    aliases_expand(&document->aliases, &text, implied, NULL, NULL);
    buffer_string(&text, "\n}) : () -> ()");
    struct document *parsed = stage_parse(context, document->registry, stage_text(&text));
    return (struct implied_block){parsed,
                                  op_regions(op_regions(parsed->root)->first->first)->first};
}
