#include "core/stage/stage.h"

#include "core/parse/parse.h"

struct text stage_text(struct buffer *text)
{
    memset(buffer_extend(text, SOURCE_PADDING), 0, SOURCE_PADDING);
    text->length -= SOURCE_PADDING;
    return (struct text){text->bytes, text->length};
}

struct document *stage_parse(struct context *context, struct registry *registry, struct text text)
{
    struct source *source = ARENA_NEW(context, struct source);
    source_init(source, context, "", text);
    return parse_document(context, registry, source, source->text);
}

struct trial {
    struct context context;
    void (*work)(struct context *context, void *argument);
    void *argument;
};

static void run_trial(void *argument)
{
    struct trial *trial = argument;
    trial->work(&trial->context, trial->argument);
}

static void ignore_warning(struct host *host, const struct diagnostic *warning)
{
    (void)host;
    (void)warning;
}

bool stage_try(struct host *host, size_t expected_bytes,
               void (*work)(struct context *context, void *argument), void *argument)
{
    void (*warn)(struct host *, const struct diagnostic *) = host->warn;
    struct trial trial = {.work = work, .argument = argument};
    host->warn = ignore_warning;
    context_init(&trial.context, host, expected_bytes);
    enum status status = host_guard(host, run_trial, &trial);
    context_destroy(&trial.context);
    host->warn = warn;
    if (status != STATUS_OK && status != STATUS_REFUSED)
        host_escape(host, status);
    return status == STATUS_OK;
}

struct parse_trial {
    struct registry *registry;
    struct text text;
};

static void parse_text(struct context *context, void *argument)
{
    const struct parse_trial *trial = argument;
    stage_parse(context, trial->registry, trial->text);
}

bool stage_parses(struct host *host, struct registry *registry, struct text text)
{
    return stage_try(host, text.length, parse_text, &(struct parse_trial){registry, text});
}
