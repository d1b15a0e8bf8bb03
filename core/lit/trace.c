#include "core/lit/trace.h"

#include "core/print/print.h"

/* An op that is being printed, and what holds for the lines that begin in it. */
struct frame {
    size_t holder, entry, copy;
    bool is_among_cases; /* the ops directly in it are */
    bool is_opaque;      /* its lines have no places of their own */
};

struct tracer {
    struct tracing_sink sink;
    const struct cases *cases;
    const struct source *source;
    const struct op *root;
    bool is_new_file;
    struct trace trace;
    VECTOR(struct frame) frames;
    size_t copy_count, place;

    /* The line that is being printed. It stays in the source as long as it is one piece of that. */
    struct text text;
    struct buffer copied;
    struct traced_line line;
    bool has_begun;  /* it has more than blanks */
    size_t expected; /* the line after the source's latest line end, if that ended the one before */
};

static size_t origin_of(const struct tracer *tracer, const char *place)
{
    const test_line_vector *lines = &tracer->cases->lines;
    if (tracer->expected < lines->count &&
        text_holds_place(lines->items[tracer->expected].text, place))
        return tracer->expected;
    if (!source_holds(tracer->source, place))
        return NO_LINE;
    size_t line = line_at(lines, place);
    return line < lines->count && text_holds_place(lines->items[line].text, place) ? line : NO_LINE;
}

/* What replaces an op stands for that op's line. */
static void begin_line(struct tracer *tracer, const char *place)
{
    struct frame frame = VECTOR_LAST(&tracer->frames);
    size_t origin = origin_of(tracer, place);
    tracer->line = (struct traced_line){{.origin = origin, frame.copy},
                                        frame.holder,
                                        frame.entry,
                                        !source_holds(tracer->source, place)};
    if (tracer->line.is_new && tracer->expected < tracer->cases->lines.count)
        tracer->line.line.origin = tracer->expected;
    if (origin != NO_LINE && !frame.is_opaque) {
        tracer->place = place_at(origin) > tracer->place ? place_at(origin) : tracer->place;
        tracer->line.holder = tracer->cases->roles[origin].holder;
    }
    tracer->line.line.place = tracer->place;
    tracer->has_begun = true;
}

static void end_line(struct tracer *tracer)
{
    struct traced_line *line = &tracer->line;
    line->line.text = tracer->copied.length ? buffer_finish(&tracer->copied) : tracer->text;
    struct text solid = text_trim(line->line.text);
    bool is_between =
        !VECTOR_LAST(&tracer->frames).is_opaque && !line->is_new &&
        (line->line.origin == NO_LINE || line_is_between(tracer->cases, line->line.origin)) &&
        (!solid.length || text_starts_with(solid, TEXT("//")));
    if (!is_between)
        VECTOR_PUSH(tracer->cases->context, &tracer->trace.lines, *line);
    tracer->text = NO_TEXT;
    tracer->has_begun = false;
}

static void add_to_line(struct tracer *tracer, struct text part, size_t origin)
{
    if (origin != NO_LINE && !tracer->copied.length &&
        (!tracer->text.start || text_end(tracer->text) == part.start)) {
        tracer->text =
            text_between(tracer->text.start ? tracer->text.start : part.start, text_end(part));
        return;
    }
    if (!tracer->copied.length)
        buffer_append(&tracer->copied, tracer->text);
    buffer_append(&tracer->copied, part);
}

static void write_text(struct sink *sink, struct text text)
{
    struct tracer *tracer = (struct tracer *)sink;
    while (text.length) {
        struct text part = line_take(&text);
        size_t blanks = line_indentation(part).length;
        size_t origin = origin_of(tracer, part.start);
        if (!tracer->has_begun && blanks < part.length)
            begin_line(tracer, part.start + blanks);
        add_to_line(tracer, part, origin);
        if (text_ends_with(part, TEXT("\n"))) {
            end_line(tracer);
            tracer->expected = origin == NO_LINE ? NO_LINE : origin + 1;
        }
    }
}

static const struct op *beside(const struct op *op)
{
    return op->flags & OP_BEFORE_ANCHOR ? op->next : op->previous;
}

static size_t find_neighbour(const struct tracer *tracer, const struct op *op)
{
    const struct newcomer *latest =
        tracer->trace.newcomers.count ? &VECTOR_LAST(&tracer->trace.newcomers) : NULL;
    if (latest && latest->op == op->previous &&
        !((latest->op->flags ^ op->flags) & OP_BEFORE_ANCHOR))
        return latest->neighbour;
    while (op && op->flags & OP_INSERTED)
        op = beside(op);
    size_t line = op ? origin_of(tracer, op->start) : NO_LINE;
    return line == NO_LINE ? NO_CASE : tracer->cases->roles[line].holder;
}

/* False for one that has to stay where the printer puts it. */
static bool add_newcomer(struct tracer *tracer, const struct op *op, size_t source)
{
    const struct test_case *items = tracer->cases->items.items;
    size_t neighbour = find_neighbour(tracer, op);
    if (tracer->has_begun || neighbour == NO_CASE || items[neighbour].shares_lines ||
        (source == NO_CASE ? !op_is_symbol(op) : items[source].is_run))
        return false;
    VECTOR_PUSH(
        tracer->cases->context, &tracer->trace.newcomers,
        (struct newcomer){op, source != NO_CASE && items[source].shares_lines ? NO_CASE : source,
                          neighbour, tracer->trace.lines.count, 0, tracer->copy_count,
                          .is_before = op->flags & OP_BEFORE_ANCHOR});
    return true;
}

static void enter(struct tracer *tracer, const struct op *op)
{
    struct frame frame = VECTOR_LAST(&tracer->frames);
    size_t index = frame.is_among_cases ? case_of(tracer->cases, op) : NO_CASE;
    const struct test_case *item = index == NO_CASE ? NULL : &tracer->cases->items.items[index];
    bool is_inserted = op->flags & OP_INSERTED && !(tracer->is_new_file && item);
    if (is_inserted)
        frame.copy = ++tracer->copy_count;
    if (is_inserted && frame.is_among_cases && add_newcomer(tracer, op, index))
        frame.entry = tracer->trace.newcomers.count - 1;
    size_t origin = origin_of(tracer, op->start);
    if (!is_inserted && frame.is_among_cases && origin != NO_LINE) {
        frame.holder = tracer->cases->roles[origin].holder;
        tracer->place = place_at(origin) > tracer->place ? place_at(origin) : tracer->place;
    }
    frame.is_among_cases = item && item->is_module && !is_inserted;
    frame.is_opaque = !frame.is_among_cases;
    VECTOR_PUSH(tracer->cases->context, &tracer->frames, frame);
    if (!tracer->has_begun)
        begin_line(tracer, op->start);
}

static void mark(struct tracing_sink *sink, const struct op *op, bool is_end)
{
    struct tracer *tracer = (struct tracer *)sink;
    if (op == tracer->root)
        return;
    if (!is_end) {
        enter(tracer, op);
        return;
    }
    size_t entry = VECTOR_POP(&tracer->frames).entry;
    if (entry != NO_ENTRY) /* its last line has yet to end */
        tracer->trace.newcomers.items[entry].line_limit = tracer->trace.lines.count + 1;
}

struct trace trace_printing(const struct cases *cases, struct document *document, struct op *root,
                            unsigned omissions)
{
    struct tracer tracer = {
        {{.write = write_text}, mark},   cases, document->source, root, root != document->root,
        .copied.context = cases->context};
    VECTOR_PUSH(cases->context, &tracer.frames, (struct frame){NO_CASE, NO_ENTRY, 0, true, false});
    VECTOR_RESERVE(cases->context, &tracer.trace.lines, cases->lines.count);
    print_op_tree_traced(document, root, omissions, &tracer.sink);
    if (tracer.has_begun)
        end_line(&tracer);
    VECTOR_RELEASE(cases->context, &tracer.frames);
    return tracer.trace;
}
