/* Prints the regions of an op in generic form, with what its custom form leaves implicit. */
#include "core/ir/value.h"
#include "core/print/printer.h"
#include "core/syntax/quoting.h"

static struct text op_indentation(const struct printer *printer, const struct op *op)
{
    return source_indentation(printer->document->source, op->start);
}

static bool has_label(const struct region *region, struct text label)
{
    FOR_EACH_BLOCK (block, region)
        if (block->label && text_equal(label_name(block->label), label))
            return true;
    return false;
}

void print_entry_label(struct printer *printer, const struct region *region)
{
    struct text label = TEXT("^bb0");
    for (size_t i = 0; has_label(region, label); i++)
        label = arena_format(printer->context, "^entry%zu", i);
    emit_line(printer, op_indentation(printer, region->parent));
    emit(printer, label);
}

/* Hidden bodies never nest, so all can share their names. */
static void print_hidden_line(struct printer *printer, struct text line)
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
        emit(printer, text_between(from, lexer.start + 1));
        names_append(names, &printer->out, printer->hidden_names.items[number]);
        from = lexer.stop;
    }
    emit(printer, text_between(from, text_end(line)));
}

void print_hidden_region(struct printer *printer, const struct op *op, struct text body)
{
    bool is_empty = !body.length;
    buffer_byte(&printer->out, '{');
    while (body.length) {
        struct text line = text_take_line(&body);
        emit_line(printer, op_indentation(printer, op));
        buffer_string(&printer->out, text_starts_with(line, TEXT("^")) ? "" : "  ");
        print_hidden_line(printer, line);
    }
    if (!is_empty)
        emit_line(printer, op_indentation(printer, op));
    buffer_byte(&printer->out, '}');
}

static void print_header_arguments(struct printer *printer, const struct region *region,
                                   const struct record_region *record)
{
    if (record->shares_arguments)
        region = op_regions(region->parent);
    for (size_t i = 0; i < record->argument_count; i++) {
        buffer_string(&printer->out, i ? ", " : "(");
        struct value_names *names = &printer->document->value_names;
        uint32_t index = record->arguments[i].index;
        buffer_byte(&printer->out, '%');
        names_append(names, &printer->out,
                     index == NO_INDEX ? names_fresh(names, NO_NAME)
                                       : region->first->arguments[index].value.name);
        buffer_string(&printer->out, ": ");
        emit(printer, record->arguments[i].type);
        if (record->argument_locations[i].length) {
            buffer_byte(&printer->out, ' ');
            emit(printer, record->argument_locations[i]);
        }
    }
    buffer_string(&printer->out, record->argument_count ? "):" : ":");
}

static const struct block *last_block(const struct region *region)
{
    const struct block *block = region->first;
    for (const struct block *next = block; next; next = next->next)
        block = next->is_erased ? block : next;
    return block;
}

static const struct op *last_op(const struct region *region)
{
    return region->first ? block_last_live(last_block(region)) : NULL;
}

/* An implicit yield goes on using the op that was written, whatever is inserted after it. */
static const struct op *yielded_op(const struct region *region)
{
    const struct op *op = last_op(region);
    while (op && op->flags & (OP_INSERTED | OP_ERASED))
        op = op->previous;
    return op ? op : last_op(region);
}

bool lacks_terminator(const struct printer *printer, const struct region *region,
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
    const struct record *parent = op_edits(printer->document, region->parent)->spelled;
    const struct op *last = yielded_op(region);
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

value_name name_forwarded_results(struct printer *printer, const struct region *region)
{
    const struct op *last = yielded_op(region);
    size_t count = op_edits(printer->document, region->parent)->spelled->result_count;
    if (!last || !count || (last->result_count >= count && op_result(last, 0)->name != NO_NAME))
        return NO_NAME;
    printer->forwarded = last;
    printer->forwarded_count = count;
    return printer->forwarded_name = names_fresh(&printer->document->value_names, NO_NAME);
}

const char *open_generic_region(struct printer *printer, const struct region *region,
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
        if (!(region->parent->flags & OP_SHELL)) {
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

void close_generic_region(struct printer *printer, const struct region *region,
                          const struct record_region *record, const char *from, value_name yielded)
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
