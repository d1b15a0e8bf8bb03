/* Asks the sources of records in order, and keeps what they give. */
#include "core/dialect/record.h"

#include "core/dialect/decoder.h"
#include "core/ir/edits.h"
#include "core/ir/op_references.h"
#include "core/ir/prototypes.h"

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
    if (op->flags & OP_OWN_RECORD)
        return *op_decoded(op);
    struct record *record = ARENA_NEW(document->context, struct record);
    decode(document, op, record);
    record->name = op_name(document, op)->text;
    ((struct op *)op)->flags |= OP_OWN_RECORD;
    return *op_decoded(op) = record;
}

static bool is_quoted_name(struct text value, struct text symbol)
{
    return value.length == symbol.length + 1 && *value.start == '"' &&
           text_starts_with(text_after(value, 1), text_after(symbol, 1));
}

static size_t count_mentions(struct attribute_list list, struct text name)
{
    size_t count = 0;
    for (size_t i = 0; i < list.count; i++)
        count += text_find(list.items[i].value, name) || is_quoted_name(list.items[i].value, name);
    return count;
}

/* The property that is the symbol, or its name in quotes; null if there is none. */
static const struct named_attribute *property_for(const struct record *record, struct text symbol)
{
    for (size_t i = 0; i < record->properties.count; i++) {
        struct text value = record->properties.items[i].value;
        if (text_equal(value, symbol) || is_quoted_name(value, symbol))
            return &record->properties.items[i];
    }
    return NULL;
}

/* Any other reference is followed by its place, and a name that is repeated may be no operand. */
static bool serves_others(struct document *document, const struct op *op,
                          const struct record *record)
{
    const struct definition *definition = op_name(document, op)->definition;
    if ((definition && definition->reads_names) || record->operand_count != op->use_count ||
        record->location.start != op_written_location(document, op).start)
        return false;
    struct text symbol = op_leading_symbol(document, op);
    if (symbol.start && record->is_complete &&
        (!property_for(record, symbol) || count_mentions(record->properties, symbol) > 1 ||
         count_mentions(record->attributes, symbol)))
        return false;
    reference_vector paths = {0};
    op_symbol_paths(document, op, &paths);
    bool names_no_other =
        !paths.count || (paths.count == 1 && paths.items->text.start == symbol.start);
    VECTOR_RELEASE(document->context, &paths);
    return names_no_other;
}

static void give_symbol(struct document *document, struct record *record, struct text old_symbol,
                        struct text symbol)
{
    struct attribute_list *list = &record->properties;
    const struct named_attribute *old = property_for(record, old_symbol);
    if (!old)
        return;
    struct named_attribute *items =
        arena_copy(document->context, list->items, list->count, sizeof *items);
    if (*old->value.start == '"') {
        char *quoted = memcpy(arena_allocate(document->context, symbol.length + 2), symbol.start,
                              symbol.length);
        quoted[0] = quoted[symbol.length] = '"';
        quoted[symbol.length + 1] = 0;
        symbol = (struct text){quoted, symbol.length + 1};
    }
    items[old - list->items].value = symbol;
    list->items = items;
}

static const struct record *adapt_record(struct document *document, const struct record *shared,
                                         const struct op *op)
{
    struct text symbol = op_symbol_like(document, op, shared->prototype);
    struct record *record = arena_copy(document->context, shared, 1, sizeof *record);
    record->prototype = NULL;
    if (record->location.start)
        record->location = op_written_location(document, op);
    if (symbol.start)
        give_symbol(document, record, shared->prototype->leading_symbol, symbol);
    return record;
}

static const struct record *find_record(struct document *document, const struct op *op)
{
    struct prototype *prototype = op_prototype(document, op);
    if (prototype && prototype->record)
        return *op_decoded(op) = prototype->record;
    struct record *own = (struct record *)op_written_record(document, op);
    if (prototype && prototype->op == op && !(op->flags & OP_HAS_EDITS) &&
        serves_others(document, op, own)) {
        prototype->record = own;
        own->prototype = own->location.start || prototype->leading_symbol.start ? prototype : NULL;
    }
    return own;
}

const struct record *op_shared_spelled_record(struct document *document, const struct op *op)
{
    return *op_decoded(op) ? *op_decoded(op) : find_record(document, op);
}

const struct record *op_spelled_record(struct document *document, const struct op *op)
{
    const struct record *record = op_shared_spelled_record(document, op);
    return record->prototype && !(op->flags & OP_OWN_RECORD)
               ? *op_decoded(op) = adapt_record(document, record, op)
               : record;
}

const struct record *op_shared_record(struct document *document, const struct op *op)
{
    return document->compiler ? op_record(document, op) : op_shared_spelled_record(document, op);
}

const struct record *op_record(struct document *document, const struct op *op)
{
    if (!document->compiler)
        return op_spelled_record(document, op);
    const struct record *written = op_written_record(document, op);
    if (op->flags & OP_GENERIC || !source_holds(document->source, op->start) ||
        (written->is_complete && op_name(document, op)->definition->is_users))
        return written;
    const struct record *compiled = document->compiler->find(document->compiler, document, op);
    return compiled ? compiled : written;
}

const struct record *op_present_record(struct document *document, const struct op *op)
{
    const struct record *changed = op_edits(document, op)->record;
    return changed ? changed : op_record(document, op);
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
