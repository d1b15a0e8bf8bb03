#include "core/dialect/record.h"

#include "core/dialect/decoder.h"
#include "core/ir/operation.h"
#include "core/syntax/quoting.h"

/* Takes uses, successors and regions in text order. */
static void read_structure(struct context *context, const struct op *op, struct record *record)
{
    struct record_value *operands = arena_array(context, op->use_count, sizeof *operands);
    uint32_t *numbers = arena_array(context, op->use_count, sizeof *numbers);
    uint32_t count = 0;
    for (uint32_t i = 0; i < op->use_count; i++) {
        numbers[i] = op_uses(op)[i].value ? count : NO_INDEX;
        if (op_uses(op)[i].value)
            operands[count++].index = i;
    }
    uint32_t *successors = arena_array(context, op_successor_count(op), sizeof *successors);
    for (uint32_t i = 0; i < op_successor_count(op); i++)
        successors[i] = i;
    size_t region_count = op_region_count(op);
    struct record_region *regions = arena_array(context, region_count, sizeof *regions);
    for (uint32_t i = 0; i < region_count; i++)
        regions[i].index = i;
    *record = (struct record){
        .operands = operands,
        .operand_count = count,
        .operand_numbers = numbers,
        .results = arena_array(context, op->result_count, sizeof(struct record_value)),
        .result_count = op->result_count,
        .successors = successors,
        .regions = regions,
        .region_count = region_count,
    };
}

static struct attribute_list read_attribute_list(struct decoder *decoder)
{
    decoder->attributes.count = 0;
    read_dictionary(&decoder->lexer, &decoder->attributes);
    return (struct attribute_list){VECTOR_KEEP(decoder->context, &decoder->attributes),
                                   decoder->attributes.count};
}

static void read_generic_properties(struct decoder *decoder, struct record *record)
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

static void read_generic_types(struct decoder *decoder, struct record *record)
{
    bool is_written = decoder->lexer.kind != TOKEN_ALIAS;
    size_t inputs = 0;
    decoder_read_function_type(decoder, &inputs);
    for (size_t i = 0; i < decoder->scratch.count; i++) {
        struct record_value *value =
            (struct record_value *)(i < inputs ? &record->operands[i]
                                               : &record->results[i - inputs]);
        value->type = decoder->scratch.items[i];
        value->is_rewritable = is_written;
    }
}

/* The parser has checked this text. */
static void decode_generic(struct decoder *decoder, struct record *record)
{
    struct lexer *lexer = &decoder->lexer;
    read_structure(decoder->context, decoder->op, record);
    skip_brackets(lexer);
    if (lexer->kind == '[')
        skip_brackets(lexer);
    read_generic_properties(decoder, record);
    FOR_EACH_REGION (region, decoder->op)
        lexer_seek(lexer, region->end);
    lexer_accept(lexer, ')');
    record->attributes = read_attribute_list(decoder);
    lexer_accept(lexer, ':');
    read_generic_types(decoder, record);
    record->location = read_location(&decoder->lexer);
    record->is_complete = true;
}

/* Reads what any custom op shows plainly: a trailing location. */
static struct text find_trailing_location(struct decoder *decoder)
{
    struct lexer *lexer = &decoder->lexer;
    if (decoder->op->end[-1] != ')')
        return NO_TEXT;
    FOR_EACH_REGION (region, decoder->op)
        lexer_seek(lexer, region->end);
    while (lexer->kind != TOKEN_END) {
        struct text location = read_location(lexer);
        if (!location.start)
            lexer_next(lexer);
        else if (lexer->kind == TOKEN_END)
            return location;
    }
    return NO_TEXT;
}

static void decode(struct decoder *decoder, struct record *record)
{
    const struct op *op = decoder->op;
    decoder->farthest = op_place(decoder->document, op);
    lexer_init(&decoder->lexer, decoder->context, text_between(decoder->farthest, op->end));
    lexer_next(&decoder->lexer);
    struct lexer after_name = decoder->lexer;
    bool has_format = decoder->definition && decoder->definition->format;
    if (op->flags & OP_GENERIC) {
        decode_generic(decoder, record);
    } else if (has_format && decode_custom(decoder, record)) {
        record->is_complete = true;
    } else {
        read_structure(decoder->context, op, record);
        record->misfit = has_format ? decoder->farthest : NULL;
        decoder->lexer = after_name;
        record->location = find_trailing_location(decoder);
    }
}

const struct record *op_record(struct document *document, const struct op *op)
{
    struct context *context = document->context;
    struct record *record = map_get(&document->records, op->start);
    if (record)
        return record;
    if (!document->decoder)
        document->decoder = ARENA_NEW(context, struct decoder);
    struct decoder *decoder = document->decoder;
    decoder->context = context;
    decoder->document = document;
    decoder->op = op;
    decoder->definition = op_name(document, op)->definition;
    record = ARENA_NEW(context, struct record);
    decode(decoder, record);
    map_put(context, &document->records, op->start, record);
    return record;
}

void fail_undefined_op(struct document *document, const struct op *op, const char *purpose)
{
    const char *misfit = op_record(document, op)->misfit;
    const char *place = op_place(document, op);
    bool has_note = misfit && misfit != place;
    fail_with_note(document->context, place, misfit,
                   has_note ? "its text leaves the definition here" : NULL,
                   "cannot %s: '%.*s' is in custom form and %s; describe it with --ops FILE, or "
                   "pipe the input through 'your-opt --mlir-print-op-generic'",
                   purpose, TEXT_SHOWN(op_name(document, op)->text),
                   misfit ? "does not fit its definition" : "has no definition");
}

const struct record *op_complete_record(struct document *document, const struct op *op,
                                        const char *purpose)
{
    const struct record *record = op_record(document, op);
    if (!record->is_complete)
        fail_undefined_op(document, op, purpose);
    return record;
}

const struct named_attribute *attribute_find(struct context *context, struct attribute_list list,
                                             struct text key)
{
    for (size_t i = 0; i < list.count; i++)
        if (text_equal(unquote(context, list.items[i].key), key))
            return &list.items[i];
    return NULL;
}

const struct named_attribute *record_attribute(struct context *context, const struct record *record,
                                               struct text key)
{
    const struct named_attribute *property = attribute_find(context, record->properties, key);
    return property ? property : attribute_find(context, record->attributes, key);
}
