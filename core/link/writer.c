#include "core/link/writer.h"

#include "core/print/extent.h"

enum {
    LONGEST_RUN = 32 << 10 /* in bytes, so that its relabelled copy stays in the cache */
};

void write_text(struct writer *writer, struct text text)
{
    if (!text.length)
        return;
    writer->sink->write(writer->sink, text);
    writer->is_mid_line = text_end(text)[-1] != '\n';
}

void end_line(struct writer *writer)
{
    if (writer->is_mid_line)
        write_text(writer, writer->newline);
}

static void write_shifted(struct writer *writer, const struct cursor *cursor, struct text rest)
{
    while (rest.length) {
        struct text line = text_take_line(&rest);
        bool is_ended = rest.start != text_end(line);
        if (!writer->is_mid_line && line.length && text_starts_with(line, cursor->from)) {
            write_text(writer, cursor->to);
            line = text_after(line, cursor->from.length);
        }
        write_text(writer, line);
        write_text(writer, is_ended ? writer->newline : NO_TEXT);
    }
}

void copy_to(struct writer *writer, struct cursor *cursor, const char *place)
{
    if (place <= cursor->at)
        return;
    struct module *module = cursor->module;
    struct text text = relabel(writer->relabeler, module, text_between(cursor->at, place));
    cursor->at = place;
    if (text_equal(cursor->from, cursor->to) &&
        text_equal(module->document->source->newline, writer->newline))
        write_text(writer, text);
    else
        write_shifted(writer, cursor, text);
}

void write_added_attributes(struct writer *writer, const struct table *table)
{
    for (size_t i = 0; i < table->attributes.count; i++) {
        struct added_attribute added = table->attributes.items[i];
        write_text(writer, i ? TEXT(", ") : NO_TEXT);
        write_text(writer, added.entry.key);
        if (!added.entry.value.start)
            continue;
        write_text(writer, TEXT(" = "));
        copy_to(writer, &(struct cursor){added.module, .at = added.entry.value.start},
                text_end(added.entry.value));
    }
}

/* Into the table's dictionary, or else into a new one: before the body in custom form, and after it
 * in generic form. */
static void add_attributes(struct writer *writer, struct cursor *cursor,
                           const struct member *keeper)
{
    const struct op *op = keeper->op;
    struct text dictionary = op_written_record(keeper->module->document, op)->spelling->dictionary;
    bool is_generic = op->flags & OP_GENERIC;
    if (dictionary.length && text_end(dictionary)[-1] == '}') {
        struct text entries = text_trim((struct text){dictionary.start, dictionary.length - 1});
        copy_to(writer, cursor, text_end(entries));
        write_text(writer, text_end(entries)[-1] == '{' ? NO_TEXT : TEXT(", "));
        write_added_attributes(writer, keeper->instance->table);
        return;
    }
    if (dictionary.length || (is_generic && !dictionary.start))
        fail_at(keeper->module->document->context, member_place(keeper),
                "cannot add the attributes of a later file to this op; write its dictionary out");
    copy_to(writer, cursor, is_generic ? dictionary.start : op_regions(op)->start);
    write_text(writer, is_generic ? TEXT(" {") : TEXT("attributes {"));
    write_added_attributes(writer, keeper->instance->table);
    write_text(writer, is_generic ? TEXT("}") : TEXT("} "));
}

/* A member that is not printed leaves the comments above it. */
void copy_member(struct writer *writer, struct cursor *cursor, const struct member *member)
{
    if (!member_is_printed(member)) {
        struct text extent = op_extent(member->module->document, member->op);
        copy_to(writer, cursor, extent.start);
        cursor->at = text_end(extent);
    } else if (member->instance) {
        write_table(writer, cursor, member);
    }
}

static struct text extent_with_comments(const struct member *member)
{
    member->op->flags |= OP_WITH_COMMENTS_ABOVE;
    return op_extent(member->module->document, member->op);
}

/* How many members from number `first` on can be copied as one text: each starts the line after the
 * one before it, at the same depth. */
static size_t count_run(const member_vector *members, size_t first)
{
    const struct member *head = members->items[first];
    struct source *source = head->module->document->source;
    struct text depth = source_indentation(source, head->op->start);
    size_t stop = first + 1;
    for (; !head->instance && text_end(depth) == head->op->start && stop < members->count; stop++) {
        const struct member *member = members->items[stop];
        if (stop + STEPS_AHEAD < members->count)
            prefetch_op(members->items[stop + STEPS_AHEAD]->op);
        struct text gap = text_between(members->items[stop - 1]->op->end, member->op->start);
        if (!member_is_printed(member) || member->instance ||
            member->op->end - head->op->start > LONGEST_RUN ||
            gap.length != source->newline.length + depth.length ||
            !text_starts_with(gap, source->newline) || !text_ends_with(gap, depth))
            break;
    }
    return stop - first;
}

static void write_run(struct writer *writer, const struct member *first, const struct member *last,
                      struct text indentation)
{
    struct document *document = first->module->document;
    struct text extent = extent_with_comments(first);
    const char *end = text_end(last == first ? extent : extent_with_comments(last));
    bool has_lines = extent.start == document->root->start || extent.start[-1] == '\n';
    struct cursor cursor = {first->module, has_lines ? extent.start : first->op->start,
                            source_indentation(document->source, first->op->start), indentation};
    end_line(writer);
    write_text(writer, has_lines ? NO_TEXT : indentation);
    copy_member(writer, &cursor, first);
    copy_to(writer, &cursor, end[-1] == '\n' || end == document->root->end ? end : last->op->end);
    end_line(writer);
}

void write_newcomers(struct writer *writer, const struct table *table, struct text indentation)
{
    for (size_t i = 0; i < table->instances.count; i++) {
        const struct member *holder = table->instances.items[i];
        const member_vector *members = &holder->instance->members;
        for (size_t j = 0; holder != table->keeper && j < members->count; j++) {
            const struct member *first = members->items[j];
            if (!member_is_printed(first))
                continue;
            j += count_run(members, j) - 1;
            write_run(writer, first, members->items[j], indentation);
        }
    }
}

/* That which the table's own ops have in the result. */
static struct text member_indentation(const struct cursor *cursor, const struct member *keeper)
{
    struct document *document = keeper->module->document;
    const member_vector *members = &keeper->instance->members;
    struct text outer = source_indentation(document->source, keeper->op->start);
    struct text own =
        members->count ? source_indentation(document->source, members->items[0]->op->start) : outer;
    bool shares_line = own.start == outer.start;
    own = text_starts_with(own, cursor->from) ? text_after(own, cursor->from.length) : own;
    return arena_format(document->context, "%.*s%.*s%s", (int)cursor->to.length,
                        cursor->to.length ? cursor->to.start : "", (int)own.length, own.start,
                        shares_line ? "  " : "");
}

/* Before the terminator or the closing brace, and on lines of their own if that starts a line. */
static const char *place_for_newcomers(const struct member *keeper)
{
    const member_vector *members = &keeper->instance->members;
    const char *place = members->count && is_terminator(VECTOR_LAST(members))
                            ? VECTOR_LAST(members)->op->start
                            : op_regions(keeper->op)->end - 1;
    struct text blanks = source_indentation(keeper->module->document->source, place);
    return text_end(blanks) == place ? blanks.start : place;
}

void write_table(struct writer *writer, struct cursor *cursor, const struct member *keeper)
{
    const struct table *table = keeper->instance->table;
    bool is_generic = keeper->op->flags & OP_GENERIC;
    if (table->attributes.count && !is_generic)
        add_attributes(writer, cursor, keeper);
    for (size_t i = 0; i < keeper->instance->members.count; i++)
        copy_member(writer, cursor, keeper->instance->members.items[i]);
    if (table->instances.count > 1) {
        copy_to(writer, cursor, place_for_newcomers(keeper));
        write_newcomers(writer, table, member_indentation(cursor, keeper));
    }
    if (table->attributes.count && is_generic)
        add_attributes(writer, cursor, keeper);
}
