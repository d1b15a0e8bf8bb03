/* Prints one op in generic form, from its record. The ops inside it keep their own form. */
#include "core/dialect/definition.h"
#include "core/ir/value.h"
#include "core/print/printer.h"
#include "core/syntax/printing.h"
#include "core/syntax/quoting.h"
#include "core/syntax/references.h"

/* A record's texts may be copies, so the op's patched references are found by their spelling. */
void print_part(struct printer *printer, const struct op *op, struct text text)
{
    const struct patch *patches = op_edits(printer->document, op)->patches;
    const char *from = text.start;
    struct reference_scan scan = references_in(printer->context, text);
    while (patches && reference_next(&scan)) {
        const struct patch *patch = patches;
        while (patch && !(patch->is_reference && text_equal(patch->original, scan.text)))
            patch = patch->older;
        if (patch) {
            emit(printer, text_between(from, scan.text.start));
            emit(printer, patch->replacement);
            from = text_end(scan.text);
        }
    }
    emit(printer, text_between(from, text_end(text)));
}

static void print_operands(struct printer *printer, const struct op *op,
                           const struct record *record)
{
    size_t count = op_edits(printer->document, op)->drops_operands ? 0 : record->operand_count;
    buffer_byte(&printer->out, '(');
    for (size_t i = 0; i < count; i++) {
        buffer_separate(&printer->out, i);
        value_append(printer->document, &printer->out, op_operand(op, record, i));
    }
    buffer_byte(&printer->out, ')');
    for (size_t i = 0; i < op_successor_count(op); i++) {
        const char *label = op_extra(op)->successors[record->successors[i]].place;
        buffer_string(&printer->out, i ? ", " : "[");
        emit(printer, text_between(label, bytes_skip(label + 1, BYTE_SUFFIX)));
    }
    buffer_string(&printer->out, op_successor_count(op) ? "]" : "");
}

struct dictionary {
    struct printer *printer;
    const struct op *op;
    const char *opening;
    size_t count;
    bool has_visibility;
};

static void print_key(struct dictionary *dictionary, struct text key)
{
    buffer_string(&dictionary->printer->out, dictionary->count++ ? ", " : dictionary->opening);
    emit(dictionary->printer, key);
}

/* The symbol's name and visibility are the op's present ones. */
static void print_entry(struct dictionary *dictionary, const struct named_attribute *entry)
{
    struct printer *printer = dictionary->printer;
    const struct op *op = dictionary->op;
    const struct op_edits *edits = op_edits(printer->document, op);
    struct text key = unquote(printer->context, entry->key);
    if ((edits->visibility.start && text_is(key, "sym_visibility")) ||
        (edits->becomes_external &&
         text_equal(key, op_name(printer->document, op)->definition->definition_only)))
        return;
    print_key(dictionary, entry->key);
    if (!entry->value.start)
        return;
    buffer_string(&printer->out, " = ");
    if (!op_is_symbol(op) || !text_is(key, "sym_name")) {
        print_part(printer, op, entry->value);
        return;
    }
    append_quoted(&printer->out, op_symbol(printer->document, op));
    if (edits->visibility.start && !text_is(edits->visibility, "public") &&
        !dictionary->has_visibility) {
        print_key(dictionary, TEXT("sym_visibility = "));
        append_quoted(&printer->out, edits->visibility);
        dictionary->has_visibility = true;
    }
}

static void print_entries(struct dictionary *dictionary, struct attribute_list list)
{
    for (size_t i = 0; i < list.count; i++)
        print_entry(dictionary, &list.items[i]);
}

static void print_properties(struct printer *printer, const struct op *op,
                             const struct record *record)
{
    struct dictionary properties = {printer, op, " <{", 0, false};
    print_entries(&properties, record->properties);
    buffer_string(&printer->out, properties.count ? "}>" : "");
    if (record->opaque_properties.start) {
        buffer_byte(&printer->out, ' ');
        print_part(printer, op, record->opaque_properties);
    }
}

static void print_attributes(struct printer *printer, const struct op *op,
                             const struct record *record)
{
    struct dictionary attributes = {printer, op, " {", 0, false};
    print_entries(&attributes, record->attributes);
    if (printer->options.with_caches)
        print_entries(&attributes, record->caches);
    buffer_string(&printer->out, attributes.count ? "}" : "");
}

static void print_signature(struct printer *printer, const struct op *op,
                            const struct record *record)
{
    const struct op_edits *edits = op_edits(printer->document, op);
    size_t operand_count = edits->drops_operands ? 0 : record->operand_count;
    size_t result_count = edits->result_types ? op->result_count : record->result_count;
    text_vector types = {0};
    for (size_t i = 0; i < operand_count; i++)
        VECTOR_PUSH(printer->context, &types,
                    edits->operand_types ? edits->operand_types[i] : record->operands[i].type);
    for (size_t i = 0; i < result_count; i++)
        VECTOR_PUSH(printer->context, &types,
                    edits->result_types ? edits->result_types[i] : record->results[i].type);
    struct buffer signature = {.context = printer->context};
    buffer_string(&signature, " : ");
    append_function_type(&signature, types.items, operand_count, result_count);
    if (record->location.start) {
        buffer_byte(&signature, ' ');
        buffer_append(&signature, record->location);
    }
    print_part(printer, op, buffer_text(&signature));
    buffer_release(&signature);
    VECTOR_RELEASE(printer->context, &types);
}

NO_INLINE static void print_head(struct printer *printer, const struct op *op,
                                 const struct record *record)
{
    print_results(printer, op);
    append_quoted(&printer->out, record->name);
    print_operands(printer, op, record);
    print_properties(printer, op, record);
}

NO_INLINE static void print_tail(struct printer *printer, const struct op *op,
                                 const struct record *record)
{
    print_attributes(printer, op, record);
    print_signature(printer, op, record);
}

void print_generic(struct printer *printer, const struct op *op)
{
    const struct record *record = op_record(printer->document, op);
    print_head(printer, op, record);
    print_generic_regions(printer, op, record);
    print_tail(printer, op, record);
}
