/* Prints ops as they are written, and lays out those that were inserted or erased.
 * The recursion is bounded: no edit leaves the IR nested much deeper than MAX_NESTING. */
#include "core/ir/value.h"
#include "core/print/printer.h"

static void print_op(struct printer *printer, const struct op *op);

static struct text indentation_at(const struct printer *printer, const char *place)
{
    return source_indentation(printer->document->source, place);
}

static struct text deeper(struct printer *printer, struct text indentation)
{
    struct buffer text = {.context = printer->context};
    buffer_append(&text, indentation);
    buffer_string(&text, text_has(indentation, '\t') ? "\t" : "  ");
    return buffer_finish(&text);
}

/* Prints an op away from its place, where the line so far is indented by `indentation`. */
static void print_displaced(struct printer *printer, const struct op *op, struct text indentation,
                            bool with_comments)
{
    struct shift outer = printer->shift;
    struct text written = indentation_at(printer, op->start);
    printer->shift = (struct shift){written, indentation, !text_equal(written, indentation)};
    if (with_comments)
        emit_shifted(printer, start_of_leading_comments(printer, op->start), op->start);
    print_op(printer, op);
    if (with_comments)
        emit(printer, text_between(op->end, end_of_trailing_comment(printer, op->end)));
    printer->shift = outer;
}

static bool is_in_place(const struct op *op)
{
    return !(op->flags & OP_INSERTED);
}

/* An op in place, with the inserted ops that lead it and those that follow it. */
struct run {
    const struct op *first, *anchor, *stop;
    bool has_inserted;
};

static struct run find_run(const struct op *first)
{
    struct run run = {first, first, NULL, false};
    for (; !is_in_place(run.anchor); run.anchor = run.anchor->next)
        run.has_inserted |= !(run.anchor->flags & OP_ERASED);
    for (run.stop = run.anchor->next;
         run.stop && !is_in_place(run.stop) && !(run.stop->flags & OP_LEADS);
         run.stop = run.stop->next)
        run.has_inserted |= !(run.stop->flags & OP_ERASED);
    return run;
}

static bool prints_as_its_text(const struct printer *printer, const struct op *op)
{
    return !(op->flags & (OP_DIRTY | OP_ERASED)) && op != printer->forwarded;
}

/* Puts each op of the run on a line of its own. Returns the end of the text that it consumed. */
static const char *print_run(struct printer *printer, struct run run, const char *from)
{
    struct text indentation =
        shifted_indentation(printer, indentation_at(printer, run.anchor->start));
    const char *end = end_of_trailing_comment(printer, run.anchor->end);
    bool is_first = run.first != run.anchor || !prints_as_its_text(printer, run.anchor);
    emit_source(printer, from, is_first ? run.anchor->start : end);
    for (const struct op *op = is_first ? run.first : run.anchor->next; op != run.stop;
         op = op->next) {
        if (op->flags & OP_ERASED)
            continue;
        if (!is_first) {
            emit(printer, printer->newline);
            emit(printer, indentation);
        }
        is_first = false;
        if (op == run.anchor) {
            print_op(printer, op);
            emit(printer, text_between(op->end, end));
        } else if (op->start == run.anchor->start) { /* its own clone is indented alike */
            print_op(printer, op);
        } else {
            print_displaced(printer, op, indentation, false);
        }
        if (op->flags & OP_MOVED && ends_line(printer, end))
            emit(printer, text_between(op->end, end_of_trailing_comment(printer, op->end)));
    }
    return end;
}

static const char *print_block(struct printer *printer, const struct block *block, const char *from)
{
    for (const struct op *op = block->first; op;) {
        prefetch_ahead(op);
        struct run run = find_run(op);
        op = run.anchor;
        if (run.has_inserted) {
            from = print_run(printer, run, from);
        } else if (op->flags & OP_ERASED) {
            struct text extent = erased_extent(printer, op);
            emit_source(printer, from, extent.start > from ? extent.start : from);
            from = text_end(extent);
        } else if (!prints_as_its_text(printer, op)) {
            emit_source(printer, from, op->start);
            print_op(printer, op);
            from = op->end;
        }
        op = run.stop;
    }
    return from;
}

const char *print_blocks(struct printer *printer, const struct region *region, const char *from)
{
    FOR_EACH_BLOCK (block, region)
        from = print_block(printer, block, from);
    return from;
}

static bool has_label(const struct region *region, struct text label)
{
    FOR_EACH_BLOCK (block, region)
        if (block->label &&
            text_equal(text_between(block->label, bytes_skip(block->label + 1, BYTE_SUFFIX)),
                       label))
            return true;
    return false;
}

void print_entry_label(struct printer *printer, const struct region *region)
{
    struct text label = TEXT("^bb0");
    for (size_t i = 0; has_label(region, label); i++)
        label = arena_format(printer->context, "^entry%zu", i);
    emit_line(printer, indentation_at(printer, region->parent->start));
    emit(printer, label);
}

/* Without a label, an entry block that has lost its last op would vanish. */
static bool needs_entry_label(const struct region *region)
{
    const struct block *entry = region->first;
    return entry && !entry->label && !block_last_live(entry) && region->parent->parent &&
           (region->parent->flags & OP_GENERIC || entry->next);
}

void print_gathered_region(struct printer *printer, const struct region *region)
{
    struct text outer =
        shifted_indentation(printer, indentation_at(printer, region->parent->start));
    struct text inner = deeper(printer, outer);
    FOR_EACH_BLOCK (block, region) {
        if (block->label) {
            emit(printer, printer->newline);
            emit(printer, outer);
            emit_source(printer, block->label, block->label + block->label_length);
        }
        FOR_EACH_OP (op, block) {
            emit(printer, printer->newline);
            emit(printer, inner);
            print_displaced(printer, op, inner, op_is_symbol(op) && !(op->flags & OP_GATHERS));
        }
    }
    emit(printer, printer->newline);
    emit(printer, outer);
}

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

/* Returns how far the op's text was consumed. */
static const char *print_result_names(struct printer *printer, const struct op *op)
{
    if (op_edits(printer->document, op)->has_new_results || op == printer->forwarded) {
        print_results(printer, op);
        return op_place(printer->document, op);
    }
    const char *from = op->start;
    const char *name = op->start;
    for (size_t i = 0; i < op->result_count && *op->start == '%'; i++) {
        const struct value *result = op_result(op, i);
        if (i && result->name == op_result(op, i - 1)->name)
            continue;
        if (i) {
            struct lexer lexer;
            lexer_init(&lexer, printer->context, text_between(name, op->end));
            while (lexer.kind != TOKEN_VALUE)
                lexer_next(&lexer);
            name = lexer.start;
        }
        const char *sigil = name;
        name = bytes_skip(sigil + 1, BYTE_SUFFIX);
        if (result->flags & VALUE_RENAMED) {
            emit_shifted(printer, from, sigil + 1);
            names_append(&printer->document->value_names, &printer->out, result->name);
            from = name;
        }
    }
    return from;
}

static void print_as_written(struct printer *printer, const struct op *op)
{
    const char *from = op != printer->document->root ? print_result_names(printer, op) : op->start;
    bool drops_regions = op_edits(printer->document, op)->drops_regions;
    for (const struct region *region = op_regions(op); region && !drops_regions;
         region = region->next) {
        if (needs_entry_label(region) || op->flags & OP_GATHERS) {
            emit_source(printer, from, region->start + 1);
            from = region->start + 1;
        }
        if (needs_entry_label(region)) {
            print_entry_label(printer, region);
            emit(printer, TEXT(":"));
        }
        if (op->flags & OP_GATHERS) {
            print_gathered_region(printer, region);
            from = region->end - 1;
        } else {
            from = print_blocks(printer, region, from);
        }
    }
    emit_source(printer, from, op->end);
}

static void print_built(struct printer *printer, const struct op *op, const struct op_edits *edits)
{
    print_results(printer, op);
    emit(printer, edits->built_text);
    if (edits->built_label.start) {
        emit_line(printer, indentation_at(printer, op->start));
        emit(printer, edits->built_label);
    }
    FOR_EACH_REGION (region, op)
        print_gathered_region(printer, region);
    emit(printer, edits->built_end);
}

static void print_op(struct printer *printer, const struct op *op)
{
    if (!(op->flags & OP_DIRTY) && op != printer->forwarded) {
        emit_shifted(printer, op->start, op->end);
        return;
    }
    size_t first_hole = printer->first_hole;
    size_t next_hole = printer->next_hole;
    size_t hole_limit = printer->hole_limit;
    const struct op_edits *edits = op_edits(printer->document, op);
    collect_holes(printer, op);
    if (edits->built_text.start)
        print_built(printer, op, edits);
    else if (edits->prints_generic)
        print_generic(printer, op);
    else
        print_as_written(printer, op);
    printer->holes.count = printer->hole_limit = hole_limit;
    printer->first_hole = first_hole;
    printer->next_hole = next_hole;
}

static struct printer begin(struct document *document, struct print_options options,
                            struct sink *sink)
{
    return (struct printer){
        .context = document->context,
        .document = document,
        .options = options,
        .sink = sink,
        .out.context = document->context,
        .newline = document->source->newline,
    };
}

void print_op_tree(struct document *document, const struct op *op, struct print_options options,
                   struct sink *sink)
{
    struct printer printer = begin(document, options, sink);
    if (op == document->root) {
        print_op(&printer, op);
    } else {
        bool with_comments = options.with_comments && op_is_symbol(op) && !(op->flags & OP_GATHERS);
        print_displaced(&printer, op, TEXT(""), with_comments);
        emit(&printer, printer.newline);
    }
    emit_flush(&printer);
    buffer_release(&printer.out);
    VECTOR_RELEASE(document->context, &printer.holes);
    VECTOR_RELEASE(document->context, &printer.hidden_names);
}
