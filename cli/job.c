/* Does the run's action on one chunk. */
#include "cli/actions/listing.h"
#include "cli/edits.h"
#include "core/compiler/compiler.h"
#include "core/parse/parse.h"
#include "core/picture/picture.h"

void release_if_certain(const struct job *job)
{
    struct run *run = job->run;
    bool succeeds =
        run->selected_count || run->options.allows_empty || run->options.action == ACTION_CAT;
    if (job->is_last && succeeds && !run->output->path && !run->options.verifies)
        output_release(run->output, run->environment->output);
}

struct output *create_numbered_file(struct run *run, struct text title)
{
    struct output *output =
        output_create(&run->context, numbered_path(&run->context, run->options.output_directory,
                                                   run->extracted_count, title));
    output->source = run->output->source;
    VECTOR_PUSH(&run->context, &run->files, output);
    return output;
}

static void note_selection(struct run *run, struct document *document, size_t count)
{
    run->selected_count += count;
    if (run->selected_count || run->suggestion.start)
        return;
    struct buffer suggestion = {.context = &run->context};
    program_suggest(run->program, document, &suggestion);
    if (suggestion.length) { /* equally near names come in the order of an eager parse */
        suggestion.length = 0;
        program_suggest(run->program, document->parse_again(document), &suggestion);
    }
    if (suggestion.length)
        run->suggestion = buffer_finish(&suggestion);
}

static bool may_be_selected(const void *program, struct text name)
{
    return program_may_match(program, name);
}

static bool is_any_name(const void *state, struct text name)
{
    (void)state;
    (void)name;
    return true;
}

static struct document *parse(struct job *job)
{
    struct run *run = job->run;
    const struct thresholds *thresholds = &run->environment->thresholds;
    if (job->chunk->text.length < thresholds->lazy_chunk)
        return parse_document(&job->context, job->registry, job->source, job->chunk->text);
    const struct options *options = &run->options;
    struct laziness laziness = {thresholds->lazy_body, run->program ? may_be_selected : NULL,
                                run->program, moves_uses(options) || options->anchor};
    if (options->all_generic || options->action == ACTION_JSON)
        laziness.wants_op = is_any_name;
    return parse_document_lazily(&job->context, job->registry, job->source, job->chunk->text,
                                 &laziness);
}

void job_init(struct job *job, struct run *run, struct chunk *chunk)
{
    *job = (struct job){run, .chunk = chunk, .source = &chunk->source, .registry = &run->registry};
    /* Of a large chunk, most ops lie in the arenas of those who read the bodies. */
    size_t length = chunk->text.length;
    size_t most = run->environment->thresholds.lazy_chunk;
    context_init(&job->context, &run->host, length < most ? 3 * length : length / 8);
}

struct document *job_parse(struct job *job)
{
    struct run *run = job->run;
    if (job->document)
        return job->document;
    job->document = parse(job);
    if (run->compiler.command)
        document_use_compiler(job->document, &run->compiler.compiler);
    return job->document;
}

const match_vector *job_select(struct job *job)
{
    struct run *run = job->run;
    if (!run->program)
        return NULL;
    match_vector selection =
        matcher_select(program_run(run->program, job->document), run->selector);
    note_selection(run, job->document, selection.count);
    return arena_copy(&job->context, &selection, 1, sizeof selection);
}

void job_run(void *argument)
{
    struct job *job = argument;
    struct run *run = job->run;
    enum action action = run->options.action;
    struct document *document = job_parse(job);
    if (action == ACTION_CAT) {
        job_edit(job, document, NULL, &(match_vector){0}, NULL);
        return;
    }
    struct matcher *matcher = program_run(run->program, document);
    match_groups groups =
        run->options.each ? matcher_select_each(matcher, run->selector) : (match_groups){0};
    match_vector selection = matcher_select(matcher, run->selector);
    note_selection(run, document, selection.count);
    if (action == ACTION_LIST || action == ACTION_JSON) {
        release_if_certain(job);
        list_ops(job->chunk, document, &selection, action == ACTION_JSON, &run->output->sink);
    } else if (action == ACTION_STATS) {
        stats_add(&run->stats, document, &selection);
    } else if (action == ACTION_DOT) {
        if (selection.count)
            draw_selection(document, &selection, &run->output->sink);
    } else if (action == ACTION_EXTRACT) {
        job_extract(job, document, matcher, &selection, &groups);
    } else if (action_in(action, FOR_CLONING | FOR(OUTLINE) | FOR(INLINE))) {
        job_edit(job, document, matcher, &selection, &groups);
    }
}
