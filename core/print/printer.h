/* The printer's state. Internal to core/print/. */
#ifndef CORE_PRINT_PRINTER_H
#define CORE_PRINT_PRINTER_H

#include "core/dialect/record.h"
#include "core/ir/edits.h"
#include "core/ir/operation.h"
#include "core/print/print.h"

/* A part of an op's own text that is printed otherwise than it is written. */
struct hole {
    struct text original;
    struct text replacement;
    const struct value *value; /* named there instead, if not null */
    size_t age;
    const struct deferred *deferred; /* follows the replacement; may be null */
};

/* The indentation that lines have in the source, and the one that they get. */
struct shift {
    struct text from, to;
    bool is_needed; /* they differ */
};

struct printer {
    struct context *context;
    struct document *document;
    struct sink *sink;
    struct tracing_sink *tracer; /* the same, if it is one */
    size_t direct_size;          /* text of this length goes to the sink without a copy */
    struct buffer out;
    struct text newline;

    VECTOR(struct hole) holes;
    size_t first_hole, next_hole, hole_limit; /* of the op being printed */
    struct shift shift;
    text_vector types;               /* scratch */
    VECTOR(value_name) hidden_names; /* for the values of hidden bodies */
    const struct op *forwarded;      /* an op whose unnamed results need the name below */
    value_name forwarded_name;
    size_t forwarded_count;
};

/* output.c */
void emit_flush(struct printer *printer);
void emit_flushing(struct printer *printer, struct text text);
void emit_reindented(struct printer *printer, const char *from, const char *to);
const char *emit_through_holes(struct printer *printer, const char *from, const char *to);

ALWAYS_INLINE void emit(struct printer *printer, struct text text)
{
    if (text.length < printer->direct_size && printer->out.length < SINK_BUFFER_SIZE)
        buffer_append(&printer->out, text);
    else
        emit_flushing(printer, text);
}

/* Copies source text, indenting its lines by the shift. */
static inline void emit_shifted(struct printer *printer, const char *from, const char *to)
{
    if (printer->shift.is_needed && source_holds(printer->document->source, from))
        emit_reindented(printer, from, to);
    else
        emit(printer, text_between(from, to));
}

/* Copies the op's own text, filling the holes in it. Calls must go forward in the text. */
ALWAYS_INLINE void emit_source(struct printer *printer, const char *from, const char *to)
{
    if (printer->next_hole < printer->hole_limit)
        from = emit_through_holes(printer, from, to);
    if (from < to)
        emit_shifted(printer, from, to);
}

/* Starts a line, indented as a source line with `indentation` would now be. */
void emit_line(struct printer *printer, struct text indentation);
struct text shift_indentation(struct printer *printer, struct text indentation);

static inline struct text shifted_indentation(struct printer *printer, struct text indentation)
{
    return printer->shift.is_needed ? shift_indentation(printer, indentation) : indentation;
}

/* Pushes the op's holes, in text order, and makes them the current ones. */
void collect_holes(struct printer *printer, const struct op *op);

/* layout.c: the lines around an op */
bool ends_line(const struct printer *printer, const char *at);
const char *end_of_trailing_comment(const struct printer *printer, const char *end);
const char *start_of_comments_above(const struct printer *printer, const char *start);
struct text erased_extent(const struct printer *printer, const struct op *op);

static inline const char *start_with_comments(const struct printer *printer, const struct op *op)
{
    return op->flags & OP_WITH_COMMENTS_ABOVE ? start_of_comments_above(printer, op->start)
                                              : op->start;
}

/* ops.c. The second prints an op that starts a line, with the comments that belong to it. */
void print_op(struct printer *printer, const struct op *op);
void print_alone(struct printer *printer, const struct op *op, struct text indentation);

/* new_file.c */
void print_new_file(struct printer *printer, struct op *root, unsigned omissions);

/* generic.c: what stands before and after the regions */
void print_results(struct printer *printer, const struct op *op);
void print_generic_head(struct printer *printer, const struct op *op, const struct record *record);
void print_generic_tail(struct printer *printer, const struct op *op, const struct record *record);

/* generic_regions.c: what custom form leaves implicit around a region's ops */
void print_entry_label(struct printer *printer, const struct region *region);
void print_hidden_region(struct printer *printer, const struct op *op, struct text body);
bool lacks_terminator(const struct printer *printer, const struct region *region,
                      const struct record_region *record);

/* Gives a name to unnamed results that an implicit terminator passes on; NO_NAME if it need not. */
value_name name_forwarded_results(struct printer *printer, const struct region *region);

/* The first returns how far the region's text was consumed. The second adds the terminator. */
const char *open_generic_region(struct printer *printer, const struct region *region,
                                const struct record_region *record, bool adds_terminator);
void close_generic_region(struct printer *printer, const struct region *region,
                          const struct record_region *record, const char *from, value_name yielded);

#endif
