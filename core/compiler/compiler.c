#include "core/compiler/compiler.h"

#include "core/compiler/reply.h"
#include "core/parse/parse.h"
#include "core/syntax/locations.h"

/* Without locations of its own, each op gets its position for one. */
static struct text without_locations(struct context *context, struct text text)
{
    char *copy = context_resize(context, NULL, text.length + 1, 1);
    memcpy(copy, text.start, text.length);
    struct lexer lexer;
    lexer_init(&lexer, context, text);
    for (struct text location; (location = next_trailing_location(&lexer)).start;)
        for (size_t i = 0; i < location.length; i++)
            if (location.start[i] != '\n')
                copy[(size_t)(location.start - text.start) + i] = ' ';
    return (struct text){copy, text.length};
}

static void parse_reply(void *argument)
{
    struct reply *reply = argument;
    reply->generic = parse_document(reply->context, reply->written->registry,
                                    &reply->generic_source, reply->generic_source.text);
    FOR_EACH_NESTED_OP (op, reply->generic->root)
        if (op->parent && !(op->flags & OP_GENERIC))
            fail_at(reply->context, NULL, "'%.*s' is in custom form",
                    TEXT_SHOWN(op_name(reply->generic, op)->text));
}

static void ask_compiler(struct reply *reply, struct document *document)
{
    struct context *context = reply->context;
    reply->written = document_as_parsed(document);
    struct text input =
        without_locations(context, text_between(document->root->start, document->root->end));
    struct text text = reply->compiler->print_generic(reply->compiler, document, input);
    context_release(context, (void *)input.start);
    source_init(&reply->generic_source, context, "", text);
    enum status status = host_guard(context->host, parse_reply, reply);
    if (status == STATUS_NO_MEMORY)
        fail_no_memory(context);
    if (status != STATUS_OK) {
        struct diagnostic error = context->host->error;
        fail_at(context, NULL, "--opt: the compiler did not print MLIR in generic form: %.400s",
                error.message);
    }
    pair_documents(reply);
}

static void fail_misread(const struct reply *reply, const struct op *op)
{
    fail_with_note(reply->context, op_place(reply->written, op),
                   map_get(&reply->misread, op->start), "they differ here",
                   "the compiler reads the extent of '%.*s' otherwise; describe it with --ops "
                   "FILE, or convert the input with --mlir-print-op-generic",
                   TEXT_SHOWN(op_name(reply->written, op)->text));
}

static void check_structure(struct record_source *source)
{
    const struct reply *reply = (struct reply *)source;
    if (reply->first_misread)
        fail_misread(reply, reply->first_misread);
}

static const struct record *find(struct record_source *source, struct document *document,
                                 const struct op *op)
{
    struct reply *reply = (struct reply *)source;
    if (!reply->generic)
        ask_compiler(reply, document);
    if (map_get(&reply->misread, op->start))
        fail_misread(reply, op);
    const struct op *generic = map_get(&reply->generic_ops, op->start);
    if (generic) {
        const struct record *record = record_from_reply(reply, generic);
        map_put(reply->context, &reply->records, op->start, (void *)record);
        map_put(reply->context, &reply->generic_ops, op->start, NULL);
    }
    return map_get(&reply->records, op->start);
}

void document_use_compiler(struct document *document, struct compiler *compiler)
{
    struct reply *reply = ARENA_NEW(document->context, struct reply);
    reply->source = (struct record_source){find, check_structure};
    reply->compiler = compiler;
    reply->context = document->context;
    document->compiler = &reply->source;
}
