#include "core/print/print.h"

#include "core/dialect/conventions.h"
#include "core/print/omitter.h"
#include "core/print/printer.h"

static void print_tree(struct document *document, struct op *op, unsigned omissions,
                       struct sink *sink, struct tracing_sink *tracer)
{
    struct printer printer = {
        .context = document->context,
        .document = document,
        .sink = sink,
        .tracer = tracer,
        .direct_size = tracer ? 0 : DIRECT_SIZE,
        .out.context = document->context,
        .newline = document->source->newline,
    };
    if (op == document->root) {
        print_op(&printer, op);
    } else if (!op->parent) {
        print_new_file(&printer, op, omissions);
    } else {
        print_alone(&printer, op, TEXT(""));
        emit(&printer, printer.newline);
    }
    emit_flush(&printer);
    buffer_release(&printer.out);
    VECTOR_RELEASE(document->context, &printer.holes);
    VECTOR_RELEASE(document->context, &printer.types);
    VECTOR_RELEASE(document->context, &printer.hidden_names);
}

void print_op_tree(struct document *document, struct op *op, unsigned omissions, struct sink *sink)
{
    struct omitter omitter = omitter_before(document->context, sink, omissions);
    print_tree(document, op, omissions, omissions ? &omitter.sink : sink, NULL);
    omitter_finish(&omitter);
}

void print_op_tree_traced(struct document *document, struct op *op, unsigned omissions,
                          struct tracing_sink *sink)
{
    print_tree(document, op, omissions, &sink->sink, sink);
}
