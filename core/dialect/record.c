/* Asks the sources of records in order, and keeps what they give. */
#include "core/dialect/record.h"

#include "core/dialect/decoder.h"
#include "core/ir/edits.h"
#include "core/syntax/quoting.h"

/* A decoder that stands after the op's name. */
static struct decoder *begin(struct document *document, const struct op *op,
                             const struct definition *definition)
{
    if (!document->decoder)
        document->decoder = ARENA_NEW(document->context, struct decoder);
    struct decoder *decoder = document->decoder;
    decoder->context = document->context;
    decoder->document = document;
    decoder->op = op;
    decoder->definition = definition;
    decoder->farthest = op_place(document, op);
    lexer_init(&decoder->lexer, decoder->context, text_between(decoder->farthest, op->end));
    lexer_next(&decoder->lexer);
    return decoder;
}

static void decode(struct document *document, const struct op *op, struct record *record)
{
    const struct op_name *name = op_name(document, op);
    struct decoder *decoder = begin(document, op, name->definition);
    if (op->flags & OP_GENERIC) {
        decode_generic(decoder, record);
    } else if (!name->has_format || !decode_custom(decoder, record)) {
        const char *misfit = name->has_format ? decoder->farthest : NULL;
        decode_by_conventions(begin(document, op, name->definition), record);
        record->misfit = misfit;
    }
}

const struct record *op_written_record(struct document *document, const struct op *op)
{
    struct record *record = map_get(&document->records, op->start);
    if (!record) {
        record = ARENA_NEW(document->context, struct record);
        decode(document, op, record);
        record->name = op_name(document, op)->text;
        map_put(document->context, &document->records, op->start, record);
    }
    return record;
}

const struct record *op_record(struct document *document, const struct op *op)
{
    const struct record *written = op_written_record(document, op);
    bool outranks_compiler = op->flags & OP_GENERIC ||
                             (written->is_complete && op_name(document, op)->definition->is_users);
    if (!document->compiler || outranks_compiler || !source_holds(document->source, op->start))
        return written;
    const struct record *compiled = document->compiler->find(document->compiler, document, op);
    return compiled ? compiled : written;
}

const struct record *op_present_record(struct document *document, const struct op *op)
{
    const struct record *changed = op_edits(document, op)->record;
    return changed ? changed : op_record(document, op);
}

bool record_yields_implicitly(const struct record *record)
{
    for (size_t i = 0; i < record->region_count; i++)
        if (record->regions[i].yield.start)
            return true;
    return false;
}

bool op_fits(struct document *document, const struct op *op, const struct definition *definition)
{
    return decode_custom(begin(document, op, definition), &(struct record){0});
}

void fail_undefined_op(struct document *document, const struct op *op, const char *purpose)
{
    const char *misfit = op_written_record(document, op)->misfit;
    const char *place = op_place(document, op);
    bool has_note = misfit && misfit != place;
    fail_with_note(
        document->context, place, misfit, has_note ? "its text leaves the definition here" : NULL,
        "cannot %s: '%.*s' is in custom form and %s; %s", purpose,
        TEXT_SHOWN(op_name(document, op)->text),
        misfit ? "does not fit its definition" : "has no definition",
        document->compiler ? "the compiler's generic form of it has parts that this text hides, so "
                             "convert the input with --mlir-print-op-generic"
                           : "name your compiler with --opt, describe the op with --ops FILE, or "
                             "convert the input with --mlir-print-op-generic");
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

text_vector attribute_items(struct document *document, const struct record *record, struct text key)
{
    const struct named_attribute *array = record_attribute(document->context, record, key);
    struct text list =
        array && array->value.start ? aliases_resolve(&document->aliases, array->value) : NO_TEXT;
    text_vector items = {0};
    if (!text_starts_with(list, TEXT("[")))
        return items;
    list = text_between(list.start + 1, text_end(list) - 1);
    for (struct text item; (item = take_list_item(document->context, &list)).length;)
        VECTOR_PUSH(document->context, &items, item);
    return items;
}

uint32_t *invert_indexes(struct context *context, const struct record_value *values, size_t count,
                         size_t size)
{
    uint32_t *numbers = arena_array(context, size, sizeof *numbers);
    memset(numbers, 0xFF, size * sizeof *numbers);
    for (size_t i = count; i--;)
        if (values[i].index < size)
            numbers[values[i].index] = (uint32_t)i;
    return numbers;
}
