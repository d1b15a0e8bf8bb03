#include "core/tests/sandbox.h"

static void *resize(struct heap *heap, void *block, size_t old_size, size_t size)
{
    (void)heap;
    (void)old_size;
    if (size)
        return realloc(block, size);
    free(block);
    return NULL;
}

static void ignore_warning(struct host *host, const struct diagnostic *warning)
{
    (void)host;
    (void)warning;
}

struct call {
    void (*work)(struct context *context, void *argument);
    struct context *context;
    void *argument;
};

static void make_call(void *argument)
{
    const struct call *call = argument;
    call->work(call->context, call->argument);
}

void in_sandbox(void (*work)(struct context *context, void *argument), void *argument)
{
    struct heap heap = {.resize = resize};
    struct host host = {.heap = &heap, .warn = ignore_warning};
    struct context context;
    context_init(&context, &host, 0);
    enum status status = host_guard(&host, make_call, &(struct call){work, &context, argument});
    if (status != STATUS_OK)
        print_error("%s, at: %.60s\n", host.error.message,
                    host.error.place ? host.error.place : "no place");
    context_destroy(&context);
    assert_int_equal(status, STATUS_OK);
}

static void call_test(struct context *context, void *test)
{
    ((struct sandbox_test *)test)->run(context);
}

void run_sandbox_test(void **state)
{
    in_sandbox(call_test, *state);
}

struct attempt {
    void (*work)(struct context *, struct text);
    struct context *context;
    struct text text;
};

static void make_attempt(void *argument)
{
    const struct attempt *attempt = argument;
    attempt->work(attempt->context, attempt->text);
}

const char *refusal_of(struct context *context, void (*work)(struct context *, struct text),
                       const char *text)
{
    struct context inner;
    context_init(&inner, context->host, 0);
    enum status status =
        host_guard(context->host, make_attempt, &(struct attempt){work, &inner, text_from(text)});
    context_destroy(&inner);
    return status == STATUS_OK ? "" : context->host->error.message;
}

struct registry *sandbox_registry(struct context *context)
{
    struct registry *registry = ARENA_NEW(context, struct registry);
    registry->context = context;
    return registry;
}

struct source *sandbox_source(struct context *context, struct text text)
{
    struct source *source = ARENA_NEW(context, struct source);
    char *padded = arena_array(context, text.length + SOURCE_PADDING, 1);
    memcpy(padded, text.start, text.length);
    source_init(source, context, "test.mlir", (struct text){padded, text.length});
    return source;
}

struct document *sandbox_parse(struct registry *registry, struct text text)
{
    struct source *source = sandbox_source(registry->context, text);
    return parse_document(registry->context, registry, source, source->text);
}
