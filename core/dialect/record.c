/* Asks the sources of records in order, and keeps what they give. */
#include "core/dialect/record.h"

#include "core/dialect/decoder.h"
#include "core/ir/edits.h"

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
