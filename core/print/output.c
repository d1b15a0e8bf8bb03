/* Copies text to the sink, with holes filled and lines indented anew. */
#include "core/ir/value.h"
#include "core/print/printer.h"

void emit_flush(struct printer *printer)
{
    sink_take_buffer(printer->sink, &printer->out);
}

void emit_flushing(struct printer *printer, struct text text)
{
    if (text.length >= printer->direct_size || printer->out.length >= SINK_BUFFER_SIZE)
        emit_flush(printer);
    if (text.length >= printer->direct_size)
        printer->sink->write(printer->sink, text);
    else
        buffer_append(&printer->out, text);
}

/* A line end inside a dialect's body does not count: MLIR compares those bodies byte for byte. */
void emit_reindented(struct printer *printer, const char *from, const char *to)
{
    struct shift shift = printer->shift;
    if (text_has(text_between(from, to), '\n')) {
        const char *limit = printer->document->root->end;
        struct scanner scanner = scanner_of(printer->context, text_between(from, to));
        while (scanner_next(&scanner, LEXEME_LINE_END | LEXEME_BODY)) {
            const char *line = scanner.at;
            if (scanner.kind == LEXEME_BODY || line == limit || *line == '\n' || *line == '\r' ||
                !text_starts_with(text_between(line, to), shift.from))
                continue;
            emit(printer, text_between(from, line));
            emit(printer, shift.to);
            from = scanner.at = line + shift.from.length;
        }
    }
    emit(printer, text_between(from, to));
}

struct text shift_indentation(struct printer *printer, struct text indentation)
{
    struct shift shift = printer->shift;
    if (!text_starts_with(indentation, shift.from))
        return indentation;
    struct buffer shifted = {.context = printer->context};
    buffer_append(&shifted, shift.to);
    buffer_append(&shifted, text_after(indentation, shift.from.length));
    return buffer_finish(&shifted);
}

void emit_line(struct printer *printer, struct text indentation)
{
    emit(printer, printer->newline);
    emit(printer, shifted_indentation(printer, indentation));
}

/* Returns the end of the last hole that it has filled, or else `from`. */
const char *emit_through_holes(struct printer *printer, const char *from, const char *to)
{
    for (; printer->next_hole < printer->hole_limit; printer->next_hole++) {
        const struct hole *hole = &printer->holes.items[printer->next_hole];
        if (hole->original.start > to || (hole->original.start == to && hole->original.length))
            break;
        if (hole->original.start < from)
            continue; /* inside an earlier hole, or overridden by it */
        emit_shifted(printer, from, hole->original.start);
        if (hole->value)
            value_append(printer->document, &printer->out, hole->value);
        else
            emit(printer, hole->replacement);
        if (hole->deferred) {
            emit_flush(printer);
            sink_write_deferred(printer->context, printer->sink, hole->deferred);
        }
        from = text_end(hole->original);
    }
    return from;
}

static inline void add_value_hole(struct printer *printer, struct text name,
                                  const struct value *value)
{
    struct hole hole = {name, NO_TEXT, value, SIZE_MAX, NULL};
    VECTOR_PUSH(printer->context, &printer->holes, hole);
}

static struct text argument_name(const struct argument *argument)
{
    return text_between(argument->place, suffix_end(argument->place));
}

/* At one place an insertion comes first, then the widest hole, and then the newest. */
static int compare_holes(const void *a, const void *b)
{
    const struct hole *first = a;
    const struct hole *second = b;
    if (first->original.start != second->original.start)
        return ORDER_OF(first->original.start, second->original.start);
    if (!first->original.length != !second->original.length)
        return first->original.length ? 1 : -1;
    if (first->original.length != second->original.length)
        return ORDER_OF(second->original.length, first->original.length);
    return ORDER_OF(first->age, second->age);
}

/* Most ops have too few to pay for qsort. */
static void sort_holes(struct hole *holes, size_t count)
{
    enum {
        FEW = 16
    };
    if (count > FEW) {
        sort_items(holes, count, sizeof *holes, compare_holes);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        struct hole hole = holes[i];
        size_t at = i;
        for (; at && compare_holes(&holes[at - 1], &hole) > 0; at--)
            holes[at] = holes[at - 1];
        holes[at] = hole;
    }
}

void collect_holes(struct printer *printer, const struct op *op)
{
    size_t first = printer->first_hole = printer->next_hole = printer->holes.count;
    for (const struct use *use = op_uses(op); use < op_uses(op) + op->use_count; use++)
        if (use->is_rewritten && use->value)
            add_value_hole(printer, use_text(printer->document, use), use->value);
    size_t in_order = printer->holes.count;
    FOR_EACH_BUILT_REGION (region, op)
        FOR_EACH_BLOCK (block, region)
            for (size_t i = 0; i < block->argument_count; i++)
                if ((block->arguments[i].value.flags & (VALUE_RENAMED | VALUE_ADDED)) ==
                    VALUE_RENAMED)
                    add_value_hole(printer, argument_name(&block->arguments[i]),
                                   &block->arguments[i].value);
    size_t age = 0;
    for (size_t i = 0; i < op_successor_count(op); i++) {
        struct successor successor = op_extra(op)->successors[i];
        if (successor.block)
            VECTOR_PUSH(printer->context, &printer->holes,
                        (struct hole){label_name(successor.place),
                                      label_name(successor.block->label), NULL, age++, NULL});
    }
    for (const struct patch *patch = op_edits(printer->document, op)->patches; patch;
         patch = patch->older)
        VECTOR_PUSH(
            printer->context, &printer->holes,
            (struct hole){patch->original, patch->replacement, NULL, age++, patch->deferred});
    printer->hole_limit = printer->holes.count;
    if (printer->holes.count != in_order)
        sort_holes(printer->holes.items + first, printer->holes.count - first);
}
