/* Reads a long block on several cores. The ops ahead are cut into stretches at lines that look like
 * the start of an op. The parser reads the first, and a worker each of the others.
 *
 * A worker takes the names that earlier lines seem to define for values from outside, and binds
 * them all to one stand-in. A stretch joins the block only if every guess proves right. Otherwise
 * the parser reads it again, so no result and no diagnostic depends on the number of cores. */
#include "core/base/pool.h"
#include "core/ir/value.h"
#include "core/parse/bodies.h"
#include "core/parse/plain.h"

enum {
    MAX_STRETCHES = 8,     /* each worker looks through all the lines before its own */
    LARGEST_GROUP = 64,    /* of the results from outside that a stretch may use */
    LONGEST_OP = 64 << 10, /* a longer one is better left to a parser that has the pool */
    BYTES_PER_OP = 64,     /* roughly */
    IR_PER_BYTE = 3,
};

struct stretch {
    const struct plan *plan;
    struct parser *parser;
    const char *start, *end;
    uint64_t own_names, earlier_names; /* checksums, of those defined and those guessed */

    /* A worker's. */
    struct host host;
    struct context context, arena;
    struct registry registry;
    struct body_reader reader;
    struct op *stand_in;
    struct block block;
    struct region region;
    struct scope scope;
};

struct plan {
    struct parser *parser;
    struct block *block;
    struct text indentation;
    struct stretch *stretches;
    size_t count;
};

/* The next line within reach that starts like an op of the block; null if there is none. */
static const char *next_op_line(struct text indentation, const char *at, const char *end)
{
    if (end - at > LONGEST_OP)
        end = at + LONGEST_OP;
    while ((at = memchr(at, '\n', (size_t)(end - at)))) {
        if ((size_t)(end - ++at) <= indentation.length)
            break;
        char first = at[indentation.length];
        if ((first == '%' || first == '"' || byte_is(first, BYTE_LETTER)) &&
            text_equal((struct text){at, indentation.length}, indentation))
            return at + indentation.length;
    }
    return NULL;
}

static uint64_t names_checksum(const char *op_start, size_t name_count)
{
    return name_count ? hash_mix(hash_mix(0, (uintptr_t)op_start), name_count) : 0;
}

/* Binds the names of `%a, %b:2`, and returns how many there are. */
static size_t bind_result_names(struct stretch *stretch, const char *at)
{
    struct value_names *names = &stretch->reader.document.value_names;
    size_t count = 0;
    for (; *at == '%' && byte_is(at[1], BYTE_SUFFIX); count++) {
        value_name name;
        at = names_read(names, at + 1, &name);
        *names_binding(names, name) = op_result(stretch->stand_in, 0);
        if (*at == ':')
            at = bytes_skip(at + 1, BYTE_DIGIT);
        if (is_spelled(at, ", "))
            at += strlen(", ");
    }
    return count;
}

static void guess_earlier_names(struct stretch *stretch)
{
    const struct plan *plan = stretch->plan;
    for (const char *at = plan->stretches->start; at;
         at = next_op_line(plan->indentation, at, stretch->start))
        stretch->earlier_names += names_checksum(at, bind_result_names(stretch, at));
}

static void read_stretch(void *argument)
{
    struct stretch *stretch = argument;
    struct parser *parser = stretch->parser;
    struct lexer *lexer = &parser->lexer;
    if (stretch->stand_in) {
        guess_earlier_names(stretch);
        lexer_init(lexer, parser->context,
                   text_between(stretch->start, parser->document->root->end));
        lexer->observer = &parser->observer;
    }
    while (lexer->start < stretch->end &&
           (lexer->kind == TOKEN_VALUE || lexer->kind == TOKEN_IDENTIFIER ||
            lexer->kind == TOKEN_STRING)) {
        const char *start = lexer->start;
        size_t binding_count = parser->bindings.count;
        parse_op(parser);
        stretch->own_names += names_checksum(start, parser->bindings.count - binding_count);
        parser->scope->block->last->parent = stretch->plan->block;
    }
}

/* It gives the worker a copy of all that the parser may change meanwhile. */
static void prepare_worker(struct stretch *stretch)
{
    const struct parser *model = stretch->plan->parser;
    struct context *context = &stretch->context;
    struct document *document = &stretch->reader.document;
    registry_copy(&stretch->registry, context, model->document->registry);
    body_reader_init(&stretch->reader, model->document, context, &stretch->arena,
                     &stretch->registry);
    document->aliases = model->document->aliases;
    document->aliases.context = context;
    stretch->stand_in = op_create(context, LARGEST_GROUP, 0, false);
    stretch->stand_in->start = stretch->start;
    for (size_t i = 0; i < model->bindings.count; i++)
        *names_binding(&document->value_names, model->bindings.items[i]) =
            op_result(stretch->stand_in, 0);

    struct parser *parser = stretch->parser = &stretch->reader.parser;
    stretch->region = (struct region){.first = &stretch->block, .start = stretch->start};
    stretch->scope = *model->scope;
    stretch->scope.region = &stretch->region;
    stretch->scope.block = &stretch->block;
    parser->scope = &stretch->scope;
    parser->depth = model->depth;
    parser->body_start = stretch->start;
    parser->has_stand_ins = true;
    context->host = stretch->arena.host = &stretch->host;
}

/* Null if the name has no such result. */
static struct value *real_value(struct parser *parser, const struct use *use, size_t number)
{
    struct value_names *names = &parser->document->value_names;
    value_name name;
    names_read(names, use_place(use) + 1, &name);
    return value_in_group(*names_binding(names, name), number);
}

static bool may_join(struct parser *parser, const struct stretch *stretch, uint64_t earlier_names)
{
    if (stretch->host.status != STATUS_OK || !stretch->block.first ||
        parser->lexer.start != stretch->start || stretch->earlier_names != earlier_names ||
        parser->open_forward_uses || stretch->parser->all_forward_uses.count ||
        stretch->parser->branches.count)
        return false;
    for (size_t number = 1; number < LARGEST_GROUP; number++)
        FOR_EACH_USE (use, op_result(stretch->stand_in, number))
            if (!real_value(parser, use, number))
                return false;
    return true;
}

/* The oldest first, which leaves each list as one pass would have. */
static void link_to_real_values(struct parser *parser, const struct value *stand_in)
{
    struct use *oldest = NULL;
    struct use *next;
    for (struct use *use = stand_in->first_use; use; use = next) {
        next = use->next;
        use->next = oldest;
        oldest = use;
    }
    for (struct use *use = oldest; use; use = next) {
        next = use->next;
        use_link(use, real_value(parser, use, stand_in->number));
    }
}

static void join_names(struct parser *parser, struct stretch *stretch)
{
    struct body_reader *reader = &stretch->reader;
    const struct parser *worker = stretch->parser;
    body_reader_share_findings(reader, parser);
    for (size_t i = 0; i < worker->body_op_names.count; i++)
        note_op_name(parser, body_reader_op_number(reader, worker->body_op_names.items[i]),
                     stretch->start);
    for (size_t i = 0; i < worker->bindings.count; i++) {
        value_name name = body_reader_value_name(reader, worker->bindings.items[i]);
        *names_binding(&parser->document->value_names, name) =
            *names_binding(&reader->document.value_names, worker->bindings.items[i]);
        VECTOR_PUSH(parser->context, &parser->bindings, name);
    }
    for (size_t i = 0; i < reader->document.parsed_symbols.count; i++) {
        struct op *symbol = LISTED_OP(&reader->document.parsed_symbols, i);
        body_reader_share_symbol(reader, symbol);
        VECTOR_PUSH(parser->context, &parser->document->parsed_symbols, symbol);
    }
    for (size_t i = 0; i < worker->forward_aliases.count; i++)
        VECTOR_PUSH(parser->context, &parser->forward_aliases, worker->forward_aliases.items[i]);
}

static void join(struct parser *parser, struct stretch *stretch)
{
    struct block *block = stretch->plan->block;
    stretch->context.host = parser->context->host;
    for (size_t number = 0; number < LARGEST_GROUP; number++)
        link_to_real_values(parser, op_result(stretch->stand_in, number));
    join_names(parser, stretch);
    stretch->block.first->previous = block->last;
    block->last->next = stretch->block.first;
    block->last = stretch->block.last;
    lexer_seek(&parser->lexer, block->last->end);
    context_absorb(parser->arena, &stretch->arena);
}

static void hand_over(void *argument)
{
    const struct stretch *stretch = argument;
    for (struct op *op = stretch->block.first; op && op->start < stretch->end; op = op->next)
        body_reader_hand_over(&stretch->reader, op);
}

static void run_stretches(const struct plan *plan, size_t count, void (*work)(void *))
{
    struct host *host = plan->parser->context->host;
    struct task tasks[MAX_STRETCHES];
    for (size_t i = 0; i < count; i++)
        tasks[i] = (struct task){i ? &plan->stretches[i].host : host, work, &plan->stretches[i]};
    pool_run(tasks, count);
    if (host->status != STATUS_OK)
        host_escape(host, host->status);
}

static void read_and_join(void *argument)
{
    const struct plan *plan = argument;
    struct parser *parser = plan->parser;
    for (size_t i = 1; i < plan->count; i++)
        prepare_worker(&plan->stretches[i]);
    run_stretches(plan, plan->count, read_stretch);
    uint64_t names = plan->stretches->own_names;
    bool has_other_numbers = false;
    size_t count = 1;
    for (; count < plan->count && may_join(parser, &plan->stretches[count], names); count++) {
        join(parser, &plan->stretches[count]);
        names += plan->stretches[count].own_names;
        has_other_numbers |= plan->stretches[count].reader.has_other_numbers;
    }
    if (has_other_numbers)
        run_stretches(plan, count, hand_over);
    if (count < plan->count)
        parser->stretch_limit = NULL; /* so that no more work is wasted */
}

/* As far as the ops of the block seem to go on without a long one; no text if that is unknown. */
static struct text text_ahead(const struct parser *parser, struct text indentation, size_t step)
{
    const struct draft *owner = parser->scope->owner;
    const char *start = parser->lexer.start;
    const char *end = parser->stretch_limit;
    if (owner && parser->scope->region->start != parser->body_start)
        end = find_closing_line(start, end,
                                source_indentation(parser->document->source, owner->start).length);
    if (!end || end < start) /* a body may go on past its guessed end */
        return NO_TEXT;
    const char *at = start;
    for (const char *next;
         (size_t)(end - at) > step && (next = next_op_line(indentation, at + step, end));)
        at = next;
    return text_between(start, (size_t)(end - at) > step + LONGEST_OP ? at : end);
}

/* Functions with lazy bodies are better left to the first pass. */
static bool is_worth_trying(const struct parser *parser, size_t bytes_read)
{
    const struct pool *pool = parser->context->host->pool;
    return pool && pool->size > 1 && parser->stretch_limit && !parser->open_forward_uses &&
           !(parser->bodies && parser->scope->may_hold_symbols &&
             parser->bodies->bytes > bytes_read / 2);
}

static void cut(struct plan *plan, struct text text, size_t wanted)
{
    struct host *host = plan->parser->context->host;
    plan->stretches = arena_array(plan->parser->context, wanted, sizeof *plan->stretches);
    for (const char *start = text.start; start;) {
        size_t share = (size_t)(text_end(text) - start) / (wanted - plan->count);
        if (!plan->count && wanted > 1) /* the others begin with a look through this one */
            share += share / 20;
        const char *next = next_op_line(plan->indentation, start + share, text_end(text));
        struct stretch *stretch = &plan->stretches[plan->count++];
        *stretch = (struct stretch){plan, plan->parser, start, next ? next : text_end(text),
                                    .host = worker_host(host)};
        context_init(&stretch->context, host, 0);
        context_init(&stretch->arena, host, IR_PER_BYTE * share);
        start = next;
    }
}

static void read_stretches(struct parser *parser)
{
    struct host *host = parser->context->host;
    size_t bytes_read = (size_t)(parser->lexer.start - parser->scope->region->start);
    parser->scope->ops_until_stretches = parser->ops_until_stretches + bytes_read / BYTES_PER_OP;
    if (!is_worth_trying(parser, bytes_read))
        return;
    struct plan plan = {parser, parser->scope->block,
                        .indentation =
                            source_indentation(parser->document->source, parser->lexer.start)};
    struct text text = text_ahead(parser, plan.indentation, host->pool->bytes_per_worker);
    if (!text.start) {
        parser->stretch_limit = NULL;
        return;
    }
    size_t name_count =
        parser->bindings.count + parser->document->value_names.spellings.entries.count;
    size_t wanted = pool_worker_count(host, MAX_STRETCHES, text.length);
    if (wanted == 1 || text.length < wanted * name_count * sizeof(void *))
        return;
    cut(&plan, text, wanted);
    enum status status = host_guard(host, read_and_join, &plan);
    for (size_t i = 1; i < plan.count; i++) {
        context_destroy(&plan.stretches[i].context);
        context_destroy(&plan.stretches[i].arena);
    }
    if (status != STATUS_OK)
        host_escape(host, status);
}

void allow_stretches(struct parser *parser, const char *limit)
{
    const struct pool *pool = parser->context->host->pool;
    parser->read_stretches = read_stretches;
    parser->stretch_limit = limit;
    parser->ops_until_stretches = pool ? 2 + pool->bytes_per_worker / BYTES_PER_OP / 4 : 0;
}
