#include "cli/actions/changes.h"
#include "cli/actions/rewriting.h"
#include "core/ir/operation.h"

static void prepare(struct stage *stage, void *settings)
{
    (void)settings;
    const struct clone_settings *clone = settings_of(stage->options, &clone_option_flags);
    require_whole_clones(&stage->run->context, &clone->options, false, "cat");
    stage->needs_chunks |= stage->directory != NULL;
}

/* The job has no document if the chunk cannot be read. */
static const char *chunk_path(const struct job *job)
{
    struct context *context = &job->stage->run->context;
    const struct chunk *chunk = job->chunk;
    const struct op *op = job->document ? op_regions(job->document->root)->first->first : NULL;
    struct text function = chunk->dump.function;
    if (function.start)
        function = text_after(function, 1);
    else
        function =
            op && !op->next && op_is_symbol(op) ? op_symbol(job->document, op) : TEXT("module");
    struct buffer title = {.context = context};
    buffer_append(&title, chunk->is_unmarked
                              ? arena_format(context, "line%zu", chunk->source.first_line)
                              : chunk->dump.pass);
    buffer_string(&title, title.length ? "-" : "");
    buffer_append(&title, function);
    return numbered_path(context, job->stage->directory, chunk->number, buffer_finish(&title));
}

/* Under --output-dir, gives the chunk a file of its own. False if it is not worth one. */
static bool direct_chunk(struct job *job)
{
    if (!job->stage->directory)
        return true;
    if (!job->chunk->number || !text_trim(job->chunk->text).length)
        return false;
    struct text source = job->output->source;
    job->output = run_add_output(job->stage->run, chunk_path(job));
    job->output->source = source;
    return true;
}

static void run_chunk(struct job *job)
{
    job_parse(job);
    if (direct_chunk(job))
        edit_chunk(job);
}

static void pass_over(struct job *job)
{
    if (direct_chunk(job))
        copy_chunk(job);
}

const struct action cat_action = {
    {"cat", .help = "parse, check and print, with no selector"},
    "--cat --generic a.mlir",
    ACTION_EDITS | ACTION_SAVES_PARTS,
    {.prepare = prepare},
    {FILTER_GROUPS},
    &clone_option_flags,
    .run_chunk = run_chunk,
    .pass_over = pass_over,
};
