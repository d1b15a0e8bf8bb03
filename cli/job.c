/* Does the run's action on one chunk. */
#include "cli/edits.h"
#include "cli/listing.h"
#include "core/compiler/compiler.h"
#include "core/parse/parse.h"

enum {
    LONGEST_FILE_TITLE = 100
};

void release_if_certain(const struct job *job)
{
    struct run *run = job->run;
    bool succeeds =
        run->selected_count || run->options.allows_empty || run->options.action == ACTION_CAT;
    if (job->is_last && succeeds && !run->output->path && !run->options.verifies)
        output_release(run->output, run->environment->output);
}

/* The number makes the name distinct; of the title, only what is safe in any file name stays. */
struct output *create_numbered_file(struct run *run, struct text title)
{
    struct buffer path = {.context = &run->context};
    buffer_string(&path, run->options.output_directory);
    buffer_byte(&path, '/');
    buffer_number(&path, run->extracted_count);
    buffer_byte(&path, '-');
    for (size_t i = 0; i < title.length && i < LONGEST_FILE_TITLE; i++) {
        char byte = title.start[i];
        bool is_safe = byte_is(byte, BYTE_SUFFIX) && byte != '$' &&
                       !(byte == '.' && (!i || title.start[i - 1] == '.'));
        buffer_byte(&path, (char)(is_safe ? byte : '_'));
    }
    buffer_string(&path, ".mlir");
    struct output *output = output_create(&run->context, buffer_finish(&path).start);
    output->source = run->output->source;
    VECTOR_PUSH(&run->context, &run->files, output);
    return output;
}

static void note_suggestion(struct run *run, struct document *document)
{
    struct buffer suggestion = {.context = &run->context};
    program_suggest(run->program, document, &suggestion);
    if (suggestion.length)
        run->suggestion = buffer_finish(&suggestion);
}

void job_run(void *argument)
{
    struct job *job = argument;
    struct run *run = job->run;
    enum action action = run->options.action;
    struct document *document =
        parse_document(&job->context, &run->registry, job->source, job->text);
    job->is_parsed = true;
    if (run->compiler.command)
        document_use_compiler(document, &run->compiler.compiler);
    if (action == ACTION_CAT) {
        job_edit(job, document, NULL, &(match_vector){0});
        return;
    }
    struct matcher *matcher = program_run(run->program, document);
    match_groups groups =
        run->options.each ? matcher_select_each(matcher, run->selector) : (match_groups){0};
    match_vector selection = matcher_select(matcher, run->selector);
    run->selected_count += selection.count;
    if (!run->selected_count && !run->suggestion.start)
        note_suggestion(run, document);
    if (action == ACTION_LIST || action == ACTION_JSON) {
        release_if_certain(job);
        list_ops(document, &selection, action == ACTION_JSON, &run->output->sink);
    } else if (action == ACTION_EXTRACT) {
        job_extract(job, document, &selection, &groups);
    } else if (action_in(action, FOR_CLONING)) {
        job_edit(job, document, matcher, &selection);
    }
}
