/* The second pass of a lazy parse: workers read the bodies, and what they found is merged in text
 * order, so that no result depends on which worker had which body. */
#include "core/base/pool.h"
#include "core/parse/bodies.h"

#include <stdatomic.h>

enum {
    MAX_WORKERS = 16, /* beyond that, the first pass and the output set the pace */
    IR_PER_BYTE = 2,
};

struct worker {
    struct crew *crew;
    struct host host;
    struct context context;
    struct context arena; /* the ops: what is not kept is overwritten by the next body */
    struct registry registry;
    struct body_reader reader;
    VECTOR(bool) wanted_names;
};

struct crew {
    struct parser *parser;
    struct worker *workers;
    size_t count;
    atomic_size_t next_body;
};

static bool is_wanted(struct worker *worker, const struct laziness *laziness, uint32_t name)
{
    const struct document *document = &worker->reader.document;
    while (worker->wanted_names.count <= name) {
        struct text text = document->op_names.items[worker->wanted_names.count].text;
        VECTOR_PUSH(&worker->context, &worker->wanted_names,
                    laziness->wants_op && laziness->wants_op(laziness->state, text));
    }
    return worker->wanted_names.items[name];
}

static bool must_keep(struct worker *worker, const struct body *body)
{
    const struct laziness *laziness = body->all->laziness;
    const uint32_t *names = worker->reader.parser.body_op_names.items + body->first_name;
    for (size_t i = 0; i < body->base.op_name_count; i++)
        if (is_wanted(worker, laziness, names[i]))
            return true;
    return body->base.has_symbols || (laziness->wants_references && text_has(body->base.text, '@'));
}

static void read_body(struct worker *worker, struct body *body)
{
    struct body_reader *reader = body->reader = &worker->reader;
    struct parser *parser = &reader->parser;
    struct document *document = &reader->document;
    struct arena_mark mark = arena_mark(&worker->arena);
    size_t weak_count = parser->weak_symbols.count;
    body->first_symbol = document->parsed_symbols.count;
    body->first_name = parser->body_op_names.count + 1; /* after the function's own */
    body->region = body_reader_read(reader, body);
    body->base.op_name_count = parser->body_op_names.count - body->first_name;
    body->base.has_symbols = parser->weak_symbols.count != weak_count;
    for (size_t i = body->first_symbol; i < document->parsed_symbols.count; i++)
        body->base.has_symbols |= op_has_symbol(document->parsed_symbols.items[i]);
    if (!must_keep(worker, body)) {
        body->region = NULL;
        document->parsed_symbols.count = body->first_symbol;
        arena_rewind(&worker->arena, mark);
    }
    body->symbol_count = document->parsed_symbols.count - body->first_symbol;
}

/* Null when all are taken. */
static struct body *take_body(struct crew *crew)
{
    const struct bodies *bodies = crew->parser->bodies;
    size_t index = atomic_fetch_add_explicit(&crew->next_body, 1, memory_order_relaxed);
    return index < bodies->list.count ? bodies->list.items[index] : NULL;
}

static void read_some(void *argument)
{
    struct worker *worker = argument;
    struct document *owner = worker->crew->parser->document;
    struct registry *registry = owner->registry;
    if (worker != worker->crew->workers)
        registry_copy(registry = &worker->registry, &worker->context, owner->registry);
    body_reader_init(&worker->reader, owner, &worker->context, &worker->arena, registry);
    for (struct body *body; (body = take_body(worker->crew));)
        read_body(worker, body);
    names_release_bindings(&worker->reader.document.value_names);
    VECTOR_RELEASE(&worker->context, &worker->reader.parser.bindings);
}

static void attach_some(void *argument)
{
    struct worker *worker = argument;
    for (struct body *body; (body = take_body(worker->crew));)
        if (body->region)
            body_reader_attach(body->reader, body->region, body->function);
}

/* The gravest failure is passed on. */
static void run_crew(struct crew *crew, size_t count, void (*work)(void *))
{
    struct host *host = crew->parser->context->host;
    struct task tasks[MAX_WORKERS];
    for (size_t i = 0; i < count; i++)
        tasks[i] = (struct task){i ? &crew->workers[i].host : host, work, &crew->workers[i]};
    atomic_store(&crew->next_body, 0);
    pool_run(tasks, count);
    for (size_t i = 1; i < count; i++) {
        if (tasks[i].host->status > host->status) {
            host->status = tasks[i].host->status;
            host->error = tasks[i].host->error;
        }
    }
    if (host->status != STATUS_OK)
        host_escape(host, host->status);
}

static void merge_body(struct document *owner, struct body *body)
{
    struct body_reader *reader = body->reader;
    uint32_t *names = arena_array(owner->context, body->base.op_name_count, sizeof *names);
    for (size_t i = 0; i < body->base.op_name_count; i++)
        names[i] =
            body_reader_op_number(reader, reader->parser.body_op_names.items[body->first_name + i]);
    body->base.op_names = names;
    for (size_t i = 0; i < body->symbol_count; i++) {
        struct op *op = reader->document.parsed_symbols.items[body->first_symbol + i];
        body_reader_share_symbol(reader, op);
        VECTOR_PUSH(owner->context, &owner->parsed_symbols, op);
    }
}

/* The order in which one pass would have finished them. */
static int compare_op_ends(const void *a, const void *b)
{
    return ORDER_OF((*(struct op *const *)a)->end, (*(struct op *const *)b)->end);
}

static void read_and_merge(void *argument)
{
    struct crew *crew = argument;
    struct parser *parser = crew->parser;
    const struct bodies *bodies = parser->bodies;
    run_crew(crew, crew->count, read_some);
    for (size_t i = 0; i < crew->count; i++) {
        crew->workers[i].context.host =
            parser->context->host; /* this thread uses it from here on */
        body_reader_share_findings(&crew->workers[i].reader, parser);
    }
    bool has_kept = false;
    for (size_t i = 0; i < bodies->list.count; i++) {
        merge_body(parser->document, bodies->list.items[i]);
        has_kept |= bodies->list.items[i]->region != NULL;
    }
    VECTOR_SORT(&parser->document->parsed_symbols, compare_op_ends);
    VECTOR_SORT(&parser->weak_symbols, compare_op_ends);
    VECTOR_SORT(&parser->document->doubtful_words, compare_text_starts);
    if (!has_kept)
        return;
    run_crew(crew, crew->count, attach_some);
    for (size_t i = 0; i < crew->count; i++)
        context_absorb(parser->context, &crew->workers[i].arena);
}

void read_bodies(struct parser *parser)
{
    struct host *host = parser->context->host;
    const struct bodies *bodies = parser->bodies;
    size_t most = bodies->list.count < MAX_WORKERS ? bodies->list.count : MAX_WORKERS;
    if (bodies->largest > bodies->bytes - bodies->bytes / 4) /* it needs the pool for itself */
        most = 1;
    struct crew crew = {parser, .count = pool_worker_count(host, most, bodies->bytes)};
    crew.workers = arena_array(parser->context, crew.count, sizeof *crew.workers);
    for (size_t i = 0; i < crew.count; i++) {
        struct worker *worker = &crew.workers[i];
        worker->crew = &crew;
        worker->host = worker_host(host);
        context_init(&worker->context, i ? &worker->host : host, 0);
        context_init(&worker->arena, worker->context.host, IR_PER_BYTE * bodies->largest);
    }
    enum status status = host_guard(host, read_and_merge, &crew);
    for (size_t i = 0; i < crew.count; i++) {
        context_destroy(&crew.workers[i].context);
        context_destroy(&crew.workers[i].arena);
    }
    if (status != STATUS_OK)
        host_escape(host, status);
}
