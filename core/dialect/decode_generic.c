/* Builds the record of an op in generic form, whose text the parser has checked. */
#include <assert.h>

#include "core/dialect/decoder.h"

struct structure decode_structure(struct context *context, const struct op *op,
                                  struct record *record)
{
    struct structure parts = {
        arena_array(context, op->use_count, sizeof *parts.operands),
        arena_array(context, op->result_count, sizeof *parts.results),
        ARENA_NEW(context, struct spelling),
    };
    uint32_t count = 0;
    for (uint32_t i = 0; i < op->use_count; i++)
        if (op_uses(op)[i].names_value)
            parts.operands[count++].index = i;
    for (uint32_t i = 0; i < op->result_count; i++)
        parts.results[i].index = i;
    uint32_t *successors = arena_array(context, op_successor_count(op), sizeof *successors);
    for (uint32_t i = 0; i < op_successor_count(op); i++)
        successors[i] = i;
    size_t region_count = op_region_count(op);
    struct record_region *regions = arena_array(context, region_count, sizeof *regions);
    for (uint32_t i = 0; i < region_count; i++)
        regions[i].index = i;
    *record = (struct record){
        .operands = parts.operands,
        .operand_count = count,
        .operand_numbers = invert_indexes(context, parts.operands, count, op->use_count),
        .results = parts.results,
        .result_count = op->result_count,
        .successors = successors,
        .regions = regions,
        .region_count = region_count,
        .spelling = parts.spelling,
    };
    return parts;
}

static struct attribute_list read_attribute_list(struct decoder *decoder)
{
    decoder->attributes.count = 0;
    read_dictionary(&decoder->lexer, &decoder->attributes);
    return (struct attribute_list){VECTOR_KEEP(decoder->context, &decoder->attributes),
                                   decoder->attributes.count};
}

static void read_properties(struct decoder *decoder, struct record *record)
{
    struct lexer *lexer = &decoder->lexer;
    const char *start = lexer->start;
    if (!lexer_accept(lexer, '<'))
        return;
    struct lexer after = *lexer;
    skip_attribute(&after);
    if (lexer->kind == TOKEN_ALIAS)
        lexer_init(lexer, decoder->context, decoder_resolve(decoder, lexer_text(lexer)));
    record->properties = read_attribute_list(decoder);
    if (!record->properties.count)
        record->opaque_properties = text_between(start, after.stop);
    *lexer = lexer_peek(&after);
}

static void read_types(struct decoder *decoder, struct structure parts)
{
    const char *start = decoder->lexer.start;
    bool is_written = decoder->lexer.kind != TOKEN_ALIAS;
    size_t inputs = 0;
    decoder_read_function_type(decoder, &inputs);
    /* A clone may have another number of results, but then its record is decoded already. */
    assert(decoder->scratch.count - inputs == decoder->op->result_count);
    for (size_t i = 0; i < decoder->scratch.count; i++) {
        struct record_value *value = i < inputs ? &parts.operands[i] : &parts.results[i - inputs];
        value->type = decoder->scratch.items[i];
        value->is_rewritable = is_written;
    }
    parts.spelling->function_type = lexer_since(&decoder->lexer, start);
}

void decode_generic(struct decoder *decoder, struct record *record)
{
    struct lexer *lexer = &decoder->lexer;
    struct structure parts = decode_structure(decoder->context, decoder->op, record);
    skip_brackets(lexer);
    if (lexer->kind == '[')
        skip_brackets(lexer);
    read_properties(decoder, record);
    FOR_EACH_REGION_OUTLINE (region, decoder->op)
        lexer_seek(lexer, region->end);
    lexer_accept(lexer, ')');
    const char *start = lexer->kind == '{' ? lexer->start : lexer->previous_stop;
    record->attributes = read_attribute_list(decoder);
    parts.spelling->dictionary = lexer_since(lexer, start);
    lexer_accept(lexer, ':');
    read_types(decoder, parts);
    record->location = read_location(lexer);
    record->is_complete = true;
}
