#include "cli/actions/dumps.h"

#include "core/dialect/conventions.h"
#include "core/ir/op_references.h"
#include "core/ir/symbol_table.h"
#include "core/stage/stage.h"
#include "core/syntax/quoting.h"

#define MODULE_SCOPE "print the log with --mlir-print-ir-module-scope"

/* The paths whose first symbol is missing. */
static text_vector dangling_paths(struct document *document)
{
    struct op *root = document->root;
    struct context *context = document->context;
    reference_vector references = {0};
    text_vector paths = {0};
    for (struct op *op = root; (op = walk_next(op, root));) {
        op_symbol_paths(document, op, &references);
        for (size_t i = 0; i < references.count; i++) {
            struct text rest = references.items[i].text;
            if (!symbol_lookup(document, op, unquote(context, take_path_symbol(context, &rest))))
                VECTOR_PUSH(context, &paths, references.items[i].text);
        }
    }
    return paths;
}

struct survey {
    struct run *run;
    struct interner *names;
    struct text text;
};

static void survey_chunk(struct context *context, void *argument)
{
    const struct survey *survey = argument;
    struct context *lasting = &survey->run->context;
    struct document *document = stage_parse(context, &survey->run->registry, survey->text);
    text_vector paths = dangling_paths(document);
    for (size_t i = 0; i < paths.count; i++) {
        while (paths.items[i].length) {
            struct text name = unquote(context, take_path_symbol(context, &paths.items[i]));
            if (!interner_find(lasting, survey->names, name))
                intern(lasting, survey->names, arena_text(lasting, name));
        }
    }
}

/* The names that some chunk of the log uses and does not define. */
static const struct interner *names_used_apart(const struct job *job)
{
    struct run *run = job->stage->run;
    struct input *input = job->file->input;
    if (input->names_used_apart)
        return input->names_used_apart;
    struct interner *names = ARENA_NEW(&run->context, struct interner);
    struct chunk_reader reader = stage_read_chunks(job->stage, input);
    for (struct chunk *chunk; (chunk = chunk_next(&reader)); chunk_release(chunk))
        if (chunk->is_in_log)
            stage_try(&run->host, chunk->text.length, survey_chunk,
                      &(struct survey){run, names, chunk->text});
    return input->names_used_apart = names;
}

void require_users_in_sight(struct job *job, const struct op *op)
{
    if (!job->chunk->is_in_log || !job->stage->copies_all || !op_is_symbol(op))
        return;
    struct text name = op_symbol(job->document, op);
    if (interner_find(&job->context, names_used_apart(job), name))
        fail_at(&job->context, op_place(job->document, op),
                "another dump uses '@%.*s', and that use could not follow this edit; take one dump "
                "with --chunk, or " MODULE_SCOPE,
                TEXT_SHOWN(name));
}

void require_top_users_in_sight(struct job *job)
{
    if (job->chunk->is_in_log)
        FOR_EACH_OP (op, op_regions(job->document->root)->first)
            if (!(op->flags & OP_INSERTED))
                require_users_in_sight(job, op);
}

/* The op that the chunk is the dump of, unless that is a module or the chunk has other ops. */
static const struct op *dumped_alone(const struct job *job)
{
    const struct op *root = job->document->root;
    const struct op *found = NULL;
    size_t count = 0;
    if (job->chunk->is_in_log)
        FOR_EACH_OP (op, op_regions(root)->first)
            if (!(op->flags & OP_INSERTED))
                found = op, count++;
    return count == 1 && (found->name != root->name || op_is_symbol(found)) ? found : NULL;
}

bool may_strip_unused(struct job *job)
{
    const struct op *op = dumped_alone(job);
    if (op)
        return !op_is_symbol(op) || !op_is_private(job->document, op);
    require_top_users_in_sight(job);
    return true;
}

const char *why_symbols_are_missing(const struct job *job)
{
    const struct op *op = dumped_alone(job);
    if (!op || op->name == job->document->root->name)
        return NULL;
    return "lies outside this dump, so the result would not stand alone; take a dump of the whole "
           "module, or " MODULE_SCOPE;
}

/* `find` gives the place in a line of what must not be there, or null. */
static void search_messages(struct job *job, const char *(*find)(struct text line, size_t size),
                            size_t size, const char *what)
{
    const struct chunk *chunk = job->chunk;
    struct text texts[] = {text_after(chunk->head, chunk->marker.length), chunk->trailer};
    for (size_t i = 0; job->stage->copies_all && i < COUNT_OF(texts); i++) {
        while (texts[i].length) {
            const char *place = find(text_trim(text_take_line(&texts[i])), size);
            if (place)
                fail_at(&job->context, place,
                        "this text does not parse as IR, so its %s would stay in the log; take one "
                        "dump with --chunk, or all with --cat --output-dir",
                        what);
        }
    }
}

static const char *find_data(struct text line, size_t least_size)
{
    static const char *const starts[] = {"dense<", "sparse<", "\"0x"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        for (const char *at = line.start;
             (at = text_find(text_between(at, text_end(line)), text_from(starts[i])));) {
            const char *start = at;
            const char *end = memchr(at, '>', (size_t)(text_end(line) - at));
            at = end ? end : text_end(line);
            if ((size_t)(at - start) >= least_size)
                return start;
        }
    }
    return NULL;
}

/* A diagnostic says where it points, and that is not stripped. */
static const char *find_location(struct text line, size_t size)
{
    (void)size;
    const char *place = log_line_is_ir(line) ? text_find(line, TEXT(" loc(")) : NULL;
    return place ? place + 1 : NULL;
}

void require_no_data_in_messages(struct job *job, size_t least_size)
{
    search_messages(job, find_data, least_size, "data");
}

void require_no_locations_in_messages(struct job *job)
{
    search_messages(job, find_location, 0, "location");
}
