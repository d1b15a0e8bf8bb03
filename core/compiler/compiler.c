#include "core/compiler/compiler.h"

#include "core/compiler/twin.h"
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
    struct twin *twin = argument;
    twin->generic = parse_document(twin->context, twin->written->registry, &twin->generic_source,
                                   twin->generic_source.text);
    FOR_EACH_NESTED_OP (op, twin->generic->root)
        if (op->parent && !(op->flags & OP_GENERIC))
            fail_at(twin->context, NULL, "'%.*s' is in custom form",
                    TEXT_SHOWN(op_name(twin->generic, op)->text));
}

static void ask_compiler(struct twin *twin, struct document *document)
{
    struct context *context = twin->context;
    twin->written = document_as_parsed(document);
    struct text input =
        without_locations(context, text_between(document->root->start, document->root->end));
    struct text reply = twin->compiler->print_generic(twin->compiler, document, input);
    context_release(context, (void *)input.start);
    source_init(&twin->generic_source, context, "", reply);
    enum status status = host_guard(context->host, parse_reply, twin);
    if (status == STATUS_NO_MEMORY)
        fail_no_memory(context);
    if (status != STATUS_OK) {
        struct diagnostic error = context->host->error;
        fail_at(context, NULL, "--opt: the compiler did not print MLIR in generic form: %.400s",
                error.message);
    }
    pair_documents(twin);
}

static void fail_misread(const struct twin *twin, const struct op *op)
{
    fail_with_note(twin->context, op_place(twin->written, op), map_get(&twin->misread, op->start),
                   "they differ here",
                   "the compiler reads the extent of '%.*s' otherwise; describe it with --ops "
                   "FILE, or convert the input with --mlir-print-op-generic",
                   TEXT_SHOWN(op_name(twin->written, op)->text));
}

static void check_structure(struct record_source *source)
{
    const struct twin *twin = (struct twin *)source;
    if (twin->first_misread)
        fail_misread(twin, twin->first_misread);
}

static const struct record *find(struct record_source *source, struct document *document,
                                 const struct op *op)
{
    struct twin *twin = (struct twin *)source;
    if (!twin->generic)
        ask_compiler(twin, document);
    if (map_get(&twin->misread, op->start))
        fail_misread(twin, op);
    const struct op *generic = map_get(&twin->twins, op->start);
    if (generic) {
        const struct record *record = record_from_twin(twin, generic);
        map_put(twin->context, &twin->records, op->start, (void *)record);
        map_put(twin->context, &twin->twins, op->start, NULL);
    }
    return map_get(&twin->records, op->start);
}

void document_use_compiler(struct document *document, struct compiler *compiler)
{
    struct twin *twin = ARENA_NEW(document->context, struct twin);
    twin->source = (struct record_source){find, check_structure};
    twin->compiler = compiler;
    twin->context = document->context;
    document->compiler = &twin->source;
}
