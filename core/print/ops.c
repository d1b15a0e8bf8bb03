/* Prints ops as they are written, and lays out those that were inserted or erased.
 * The recursion is bounded: no edit leaves the IR nested much deeper than MAX_NESTING. */
#include "core/ir/value.h"
#include "core/print/printer.h"

static struct text indentation_at(const struct printer *printer, const char *place)
{
    return source_indentation(printer->document->source, place);
}

static struct text deeper(struct printer *printer, struct text indentation)
{
    if (!indentation.length)
        return TEXT("  ");
    struct buffer text = {.context = printer->context};
    buffer_append(&text, indentation);
    buffer_string(&text, text_has(indentation, '\t') ? "\t" : "  ");
    return buffer_finish(&text);
}

/* Prints an op away from its place, where the line so far is indented by `indentation`. */
static void print_displaced(struct printer *printer, const struct op *op, struct text indentation)
{
    struct shift outer = printer->shift;
    struct text written = indentation_at(printer, op->start);
    printer->shift = (struct shift){written, indentation, !text_equal(written, indentation)};
    if (op->flags & OP_WITH_COMMENTS_ABOVE)
        emit_shifted(printer, start_with_comments(printer, op), op->start);
    print_op(printer, op);
    printer->shift = outer;
}

static void print_comment(struct printer *printer, const struct op *op)
{
    emit(printer, text_between(op->end, end_of_trailing_comment(printer, op->end)));
}

static bool is_in_place(const struct op *op)
{
    return !(op->flags & OP_INSERTED);
}

/* The text goes on through the labels of inserted blocks. */
static inline const struct op *next_in_text(const struct op *op)
{
    if (op->next)
        return op->next;
    return op->parent->next && op->parent->next->is_inserted ? op->parent->next->first : NULL;
}

static inline bool has_inserted_label(const struct op *op)
{
    return !op->previous && op->parent->is_inserted;
}

/* An op in place, its anchor, with the inserted ops and labels before and after it. */
struct group {
    const struct op *first, *anchor, *stop;
    bool has_inserted;
};

static struct group find_group(const struct op *first)
{
    struct group group = {first, first, NULL, false};
    for (; !is_in_place(group.anchor); group.anchor = next_in_text(group.anchor))
        group.has_inserted |= !(group.anchor->flags & OP_ERASED);
    for (group.stop = next_in_text(group.anchor);
         group.stop && !is_in_place(group.stop) && !(group.stop->flags & OP_BEFORE_ANCHOR);
         group.stop = next_in_text(group.stop))
        group.has_inserted |= !(group.stop->flags & OP_ERASED);
    return group;
}

static bool prints_as_its_text(const struct printer *printer, const struct op *op)
{
    return !(op->flags & (OP_DIRTY | OP_ERASED)) && op != printer->forwarded;
}

static void print_inserted_label(struct printer *printer, const struct block *block)
{
    emit_line(printer, indentation_at(printer, block->parent->parent->start));
    emit(printer, (struct text){block->label, block->label_length});
}

/* Puts each op of the group on a line of its own. Returns the end of the text that it consumed. */
static const char *print_group(struct printer *printer, struct group group, const char *from)
{
    const struct op *anchor = group.anchor;
    struct text indentation = shifted_indentation(printer, indentation_at(printer, anchor->start));
    const char *end = end_of_trailing_comment(printer, anchor->end);
    bool is_first = group.first != anchor || !prints_as_its_text(printer, anchor);
    const char *start = start_with_comments(printer, anchor);
    emit_source(printer, from, is_first ? start : end);
    for (const struct op *op = is_first ? group.first : next_in_text(anchor); op != group.stop;
         op = next_in_text(op)) {
        if (has_inserted_label(op))
            print_inserted_label(printer, op->parent);
        if (op->flags & OP_ERASED) {
            if (op == anchor && op->flags & OP_WITH_COMMENT && !is_first)
                print_comment(printer, op);
            continue;
        }
        if (!is_first) {
            emit(printer, printer->newline);
            emit(printer, indentation);
        }
        is_first = false;
        if (op == anchor)
            emit_shifted(printer, start, anchor->start);
        if (op->start == anchor->start) /* its own clone is indented alike */
            print_op(printer, op);
        else
            print_displaced(printer, op, indentation);
        if (op == anchor)
            emit(printer, text_between(op->end, end));
        else if (op->flags & OP_WITH_COMMENT && ends_line(printer, end))
            print_comment(printer, op);
    }
    return end;
}

static const char *print_block(struct printer *printer, const struct block *block, const char *from)
{
    for (const struct op *op = block->first; op;) {
        prefetch_step(op, op->next);
        if (is_in_place(op) && prints_as_its_text(printer, op) && op->next &&
            is_in_place(op->next)) {
            op = op->next;
            continue;
        }
        struct group group = find_group(op);
        op = group.anchor;
        if (group.has_inserted) {
            from = print_group(printer, group, from);
        } else if (op->flags & OP_ERASED) {
            struct text extent = erased_extent(printer, op);
            emit_source(printer, from, extent.start > from ? extent.start : from);
            from = text_end(extent);
        } else if (!prints_as_its_text(printer, op)) {
            emit_source(printer, from, op->start);
            print_op(printer, op);
            from = op->end;
        }
        op = group.stop;
    }
    return from;
}

/* Prints a region from `from` through its last op, and returns how far its text was consumed. */
static const char *print_blocks(struct printer *printer, const struct region *region,
                                const char *from)
{
    FOR_EACH_BLOCK (block, region)
        if (!block->is_inserted)
            from = print_block(printer, block, from);
    return from;
}

/* Without a label, an entry block that has lost its last op would vanish. */
static bool needs_entry_label(const struct region *region)
{
    const struct block *entry = region->first;
    return entry && !entry->label && !block_last_live(entry) && region->parent->parent &&
           (region->parent->flags & OP_GENERIC || entry->next);
}

void print_alone(struct printer *printer, const struct op *op, struct text indentation)
{
    print_displaced(printer, op, indentation);
    if (op->flags & OP_WITH_COMMENTS_ABOVE)
        print_comment(printer, op);
}

static void print_shell_region(struct printer *printer, const struct region *region)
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
            if (op->flags & OP_ERASED)
                continue;
            emit(printer, printer->newline);
            emit(printer, inner);
            print_alone(printer, op, inner);
        }
    }
    emit(printer, printer->newline);
    emit(printer, outer);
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
        name = bytes_skip_padded(sigil + 1, BYTE_SUFFIX);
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
    FOR_EACH_BUILT_REGION (region, op) {
        if (needs_entry_label(region) || op->flags & OP_SHELL) {
            emit_source(printer, from, region->start + 1);
            from = region->start + 1;
        }
        if (needs_entry_label(region)) {
            print_entry_label(printer, region);
            emit(printer, TEXT(":"));
        }
        if (op->flags & OP_SHELL) {
            print_shell_region(printer, region);
            from = region->end - 1;
        } else {
            from = print_blocks(printer, region, from);
        }
    }
    emit_source(printer, from, op->end);
}

static void print_generic_region(struct printer *printer, const struct region *region,
                                 const struct record_region *record)
{
    /* Generic form may put the regions in another order than the text has them. */
    printer->next_hole = printer->hole_limit;
    while (printer->next_hole > printer->first_hole &&
           printer->holes.items[printer->next_hole - 1].original.start > region->start)
        printer->next_hole--;
    bool adds_terminator = lacks_terminator(printer, region, record);
    const char *from = open_generic_region(printer, region, record, adds_terminator);
    if (region->parent->flags & OP_SHELL) {
        print_shell_region(printer, region);
        buffer_byte(&printer->out, '}');
        return;
    }
    value_name yielded =
        adds_terminator && record->yield.start ? name_forwarded_results(printer, region) : NO_NAME;
    from = print_blocks(printer, region, from);
    if (adds_terminator)
        close_generic_region(printer, region, record, from, yielded);
    else
        emit_source(printer, from, region->end);
}

static void print_generic(struct printer *printer, const struct op *op)
{
    const struct record *record = op_edits(printer->document, op)->record;
    print_generic_head(printer, op, record);
    const struct region *region = op_regions(op);
    uint32_t index = 0;
    for (size_t i = 0; i < record->region_count; i++) {
        const struct record_region *wanted = &record->regions[i];
        buffer_string(&printer->out, i ? ", " : " (");
        if (wanted->index == NO_INDEX) {
            print_hidden_region(printer, op, wanted->body);
            continue;
        }
        if (wanted->index < index) {
            region = op_regions(op);
            index = 0;
        }
        for (; index < wanted->index; index++)
            region = region->next;
        print_generic_region(printer, region, wanted);
    }
    buffer_string(&printer->out, record->region_count ? ")" : "");
    print_generic_tail(printer, op, record);
}

static void print_unmarked(struct printer *printer, const struct op *op)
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
    if (edits->prints_generic)
        print_generic(printer, op);
    else
        print_as_written(printer, op);
    printer->holes.count = printer->hole_limit = hole_limit;
    printer->first_hole = first_hole;
    printer->next_hole = next_hole;
}

static NO_INLINE void print_marked(struct printer *printer, const struct op *op)
{
    emit_flush(printer);
    printer->tracer->mark(printer->tracer, op, false);
    print_unmarked(printer, op);
    emit_flush(printer);
    printer->tracer->mark(printer->tracer, op, true);
}

void print_op(struct printer *printer, const struct op *op)
{
    (printer->tracer ? print_marked : print_unmarked)(printer, op);
}
