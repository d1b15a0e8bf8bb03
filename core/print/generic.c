/* Prints one op in generic form, from its record. The ops inside it keep their own form. */
#include "core/ir/value.h"
#include "core/print/printer.h"
#include "core/syntax/printing.h"
#include "core/syntax/quoting.h"

void print_results(struct printer *printer, const struct op *op)
{
    if (op != printer->forwarded) {
        op_append_results(printer->document, &printer->out, op);
        return;
    }
    buffer_byte(&printer->out, '%');
    names_append(&printer->document->value_names, &printer->out, printer->forwarded_name);
    if (printer->forwarded_count > 1) {
        buffer_byte(&printer->out, ':');
        buffer_number(&printer->out, printer->forwarded_count);
    }
    buffer_string(&printer->out, " = ");
}

static void print_operands(struct printer *printer, const struct op *op,
                           const struct record *record)
{
    buffer_byte(&printer->out, '(');
    for (size_t i = 0; i < record->operand_count; i++) {
        buffer_separate(&printer->out, i);
        value_append(printer->document, &printer->out, op_operand(op, record, i));
    }
    buffer_byte(&printer->out, ')');
    for (size_t i = 0; i < op_successor_count(op); i++) {
        struct successor successor = op_extra(op)->successors[record->successors[i]];
        buffer_string(&printer->out, i ? ", " : "[");
        emit(printer, label_name(successor.block ? successor.block->label : successor.place));
    }
    buffer_string(&printer->out, op_successor_count(op) ? "]" : "");
}

/* A value that is the very token which names the op follows a rename. */
static void print_attribute(struct printer *printer, const struct op *op, struct text value)
{
    if (op_symbol_form(op) == SYMBOL_KEYWORD &&
        value.start == op->start + op_extra(op)->symbol_offset)
        append_symbol(&printer->out, op_symbol(printer->document, op));
    else
        emit(printer, value);
}

ALWAYS_INLINE void print_dictionary(struct printer *printer, const struct op *op,
                                    struct attribute_list list, const char *opening,
                                    const char *closing)
{
    for (size_t i = 0; i < list.count; i++) {
        buffer_string(&printer->out, i ? ", " : opening);
        emit(printer, list.items[i].key);
        buffer_string(&printer->out, list.items[i].value.length ? " = " : "");
        print_attribute(printer, op, list.items[i].value);
    }
    buffer_string(&printer->out, list.count ? closing : "");
}

static inline void print_optional(struct printer *printer, struct text text)
{
    if (!text.length)
        return;
    buffer_byte(&printer->out, ' ');
    emit(printer, text);
}

/* A name that stands bare in the text needs no escape. */
static void print_name(struct printer *printer, const struct op *op, struct text name)
{
    if (op->flags & OP_GENERIC || name.start != op_name(printer->document, op)->text.start) {
        append_quoted(&printer->out, name);
        return;
    }
    buffer_byte(&printer->out, '"');
    buffer_append(&printer->out, name);
    buffer_byte(&printer->out, '"');
}

void print_generic_head(struct printer *printer, const struct op *op, const struct record *record)
{
    print_results(printer, op);
    print_name(printer, op, record->name);
    print_operands(printer, op, record);
    print_dictionary(printer, op, record->properties, " <{", "}>");
    print_optional(printer, record->opaque_properties);
}

void print_generic_tail(struct printer *printer, const struct op *op, const struct record *record)
{
    text_vector *types = &printer->types;
    types->count = 0;
    for (size_t i = 0; i < record->operand_count; i++)
        VECTOR_PUSH(printer->context, types, record->operands[i].type);
    for (size_t i = 0; i < record->result_count; i++)
        VECTOR_PUSH(printer->context, types, record->results[i].type);
    print_dictionary(printer, op, record->attributes, " {", "}");
    buffer_string(&printer->out, " : ");
    append_function_type(&printer->out, types->items, record->operand_count, record->result_count);
    print_optional(printer, record->location);
}
