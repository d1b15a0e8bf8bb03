/* Prints one op in generic form, from its record. The ops inside it keep their own form. */
#include "core/dialect/definition.h"
#include "core/ir/value.h"
#include "core/print/printer.h"
#include "core/syntax/printing.h"
#include "core/syntax/quoting.h"
#include "core/syntax/references.h"

/* A record's texts may be copies, so the op's patched references are found by their spelling. */
static void print_part(struct printer *printer, const struct op *op, struct text text)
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

static struct text op_indentation(const struct printer *printer, const struct op *op)
{
    return source_indentation(printer->document->source, op->start);
}

/* Hidden bodies never nest, so all can share their names. */
static void print_hidden_line(struct printer *printer, const struct op *op, struct text line)
{
    struct value_names *names = &printer->document->value_names;
    struct lexer lexer;
    const char *from = line.start;
    for (lexer_init(&lexer, printer->context, line); lexer.kind != TOKEN_END; lexer_next(&lexer)) {
        size_t number;
        if (lexer.kind != TOKEN_VALUE ||
            !text_to_size(text_after(lexer_text(&lexer), 1), &number) || number > MAX_VALUE_NUMBER)
            continue;
        while (printer->hidden_names.count <= number)
            VECTOR_PUSH(printer->context, &printer->hidden_names, names_fresh(names, NO_NAME));
        print_part(printer, op, text_between(from, lexer.start + 1));
        names_append(names, &printer->out, printer->hidden_names.items[number]);
        from = lexer.stop;
    }
    print_part(printer, op, text_between(from, text_end(line)));
}

static void print_hidden_region(struct printer *printer, const struct op *op, struct text body)
{
    bool is_empty = !body.length;
    buffer_byte(&printer->out, '{');
    while (body.length) {
        struct text line = text_take_line(&body);
        emit_line(printer, op_indentation(printer, op));
        buffer_string(&printer->out, text_starts_with(line, TEXT("^")) ? "" : "  ");
        print_hidden_line(printer, op, line);
    }
    if (!is_empty)
        emit_line(printer, op_indentation(printer, op));
    buffer_byte(&printer->out, '}');
}

static void print_header_arguments(struct printer *printer, const struct region *region,
                                   const struct record_region *record)
{
    for (size_t i = 0; i < record->argument_count; i++) {
        buffer_string(&printer->out, i ? ", " : "(");
        value_append(printer->document, &printer->out,
                     &region->first->arguments[record->arguments[i].index].value);
        buffer_string(&printer->out, ": ");
        print_part(printer, region->parent, record->arguments[i].type);
        if (record->argument_locations[i].start) {
            buffer_byte(&printer->out, ' ');
            emit(printer, record->argument_locations[i]);
        }
    }
    buffer_string(&printer->out, record->argument_count ? "):" : ":");
}

static const struct block *last_block(const struct region *region)
{
    const struct block *block = region->first;
    while (block && block->next)
        block = block->next;
    return block;
}

static const struct op *last_op(const struct region *region)
{
    return region->first ? block_last_live(last_block(region)) : NULL;
}

static bool lacks_terminator(const struct printer *printer, const struct region *region,
                             const struct record_region *record)
{
    const struct op *last = last_op(region);
    return (record->terminator.start || record->yield.start) &&
           !(last && op_has_trait(printer->document, last, TRAIT_TERMINATOR));
}

/* The implicit terminator that passes on the last op's results, which may have had no name. */
static void print_yield(struct printer *printer, const struct region *region, struct text name,
                        value_name given_name)
{
    const struct record *parent = op_record(printer->document, region->parent);
    const struct op *last = last_op(region);
    size_t count = last ? parent->result_count : 0;
    append_quoted(&printer->out, name);
    buffer_byte(&printer->out, '(');
    for (size_t i = 0; i < count; i++) {
        buffer_separate(&printer->out, i);
        if (given_name == NO_NAME) {
            value_append(printer->document, &printer->out, op_result(last, i));
            continue;
        }
        buffer_byte(&printer->out, '%');
        names_append(&printer->document->value_names, &printer->out, given_name);
        if (count > 1) {
            buffer_byte(&printer->out, '#');
            buffer_number(&printer->out, i);
        }
    }
    buffer_string(&printer->out, ") : (");
    for (size_t i = 0; i < count; i++) {
        buffer_separate(&printer->out, i);
        emit(printer, parent->results[i].type);
    }
    buffer_string(&printer->out, ") -> ()");
}

static value_name name_forwarded_results(struct printer *printer, const struct region *region)
{
    const struct op *last = last_op(region);
    size_t count = op_record(printer->document, region->parent)->result_count;
    if (!last || !count || (last->result_count >= count && op_result(last, 0)->name != NO_NAME))
        return NO_NAME;
    printer->forwarded = last;
    printer->forwarded_count = count;
    return printer->forwarded_name = names_fresh(&printer->document->value_names, NO_NAME);
}

/* Returns how far the region's text was consumed. */
NO_INLINE static const char *open_region(struct printer *printer, const struct region *region,
                                         const struct record_region *record, bool adds_terminator)
{
    const struct block *entry = region->first;
    const char *from = region->start + 1;
    bool is_empty = entry ? !block_last_live(entry) : record->has_block;
    buffer_byte(&printer->out, '{');
    if (entry && entry->label) {
        if (!record->argument_count)
            return from;
        const char *end = bytes_skip(entry->label + 1, BYTE_SUFFIX);
        emit_source(printer, from, end);
        from = entry->label + entry->label_length;
    } else if (record->argument_count || (is_empty && !adds_terminator)) {
        if (!(region->parent->flags & OP_GATHERS)) {
            from = end_of_trailing_comment(printer, from);
            emit(printer, text_between(region->start + 1, from));
        }
        print_entry_label(printer, region);
    } else {
        return from;
    }
    print_header_arguments(printer, region, record);
    return from;
}

NO_INLINE static void close_region(struct printer *printer, const struct region *region,
                                   const struct record_region *record, const char *from,
                                   value_name yielded)
{
    const char *brace = region->end - 1;
    const char *end = brace;
    while (end > from && byte_is(end[-1], BYTE_BLANK))
        end--;
    struct text outer = op_indentation(printer, region->parent);
    emit_source(printer, from, end);
    emit_line(printer, outer);
    buffer_string(&printer->out, text_has(outer, '\t') ? "\t" : "  ");
    if (record->yield.start)
        print_yield(printer, region, record->yield, yielded);
    else
        emit(printer, record->terminator);
    emit_line(printer, outer);
    buffer_byte(&printer->out, '}');
}

static void print_written_region(struct printer *printer, const struct region *region,
                                 const struct record_region *record)
{
    /* Generic form may put the regions in another order than the text has them. */
    printer->next_hole = printer->hole_limit;
    while (printer->next_hole > printer->first_hole &&
           printer->holes.items[printer->next_hole - 1].original.start > region->start)
        printer->next_hole--;
    bool adds_terminator = lacks_terminator(printer, region, record);
    const char *from = open_region(printer, region, record, adds_terminator);
    if (region->parent->flags & OP_GATHERS) {
        print_gathered_region(printer, region);
        buffer_byte(&printer->out, '}');
        return;
    }
    value_name yielded =
        adds_terminator && record->yield.start ? name_forwarded_results(printer, region) : NO_NAME;
    from = print_blocks(printer, region, from);
    if (adds_terminator)
        close_region(printer, region, record, from, yielded);
    else
        emit_source(printer, from, region->end);
}

static void print_regions(struct printer *printer, const struct op *op, const struct record *record)
{
    bool is_dropped = op_edits(printer->document, op)->drops_regions;
    const struct region *region = op_regions(op);
    uint32_t index = 0;
    for (size_t i = 0; i < record->region_count; i++) {
        const struct record_region *wanted = &record->regions[i];
        buffer_string(&printer->out, i ? ", " : " (");
        if (is_dropped || wanted->index == NO_INDEX) {
            print_hidden_region(printer, op, is_dropped ? NO_TEXT : wanted->body);
            continue;
        }
        if (wanted->index < index) {
            region = op_regions(op);
            index = 0;
        }
        for (; index < wanted->index; index++)
            region = region->next;
        print_written_region(printer, region, wanted);
    }
    buffer_string(&printer->out, record->region_count ? ")" : "");
}

NO_INLINE static void print_head(struct printer *printer, const struct op *op,
                                 const struct record *record)
{
    print_results(printer, op);
    append_quoted(&printer->out, op_name(printer->document, op)->text);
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
    print_regions(printer, op, record);
    print_tail(printer, op, record);
}
