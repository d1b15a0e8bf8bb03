/* Does the run's action on one chunk. */
#include "cli/listing.h"
#include "cli/run.h"
#include "core/clone/extract.h"
#include "core/clone/respell.h"
#include "core/compiler/compiler.h"
#include "core/dialect/conventions.h"
#include "core/parse/parse.h"

static void release_if_certain(const struct job *job)
{
    struct run *run = job->run;
    bool succeeds =
        run->selected_count || run->options.allows_empty || run->options.action == ACTION_CAT;
    if (job->is_last && succeeds && !run->output->path && !run->options.verifies)
        output_release(run->output, run->environment->output);
}

static void print_tree(const struct job *job, struct document *document, const struct op *op,
                       struct output *output)
{
    const struct options *options = &job->run->options;
    struct print_options print = {options->edit.all_generic, options->action == ACTION_EXTRACT};
    print_op_tree(document, op, print, &output->sink);
}

/* What was written to `output` from piece number `first` on. */
static void verify(const struct job *job, struct document *document, const struct output *output,
                   size_t first)
{
    struct text_list pieces = {output->pieces.items + first, output->pieces.count - first};
    if (job->run->options.verifies)
        compiler_verify(&job->run->compiler, document->context, pieces);
}

static void print_document(const struct job *job, struct document *document)
{
    if (job->run->options.edit.all_generic)
        respell_all_as_generic(document, document->root);
    release_if_certain(job);
    size_t first = job->run->output->pieces.count;
    print_tree(job, document, document->root, job->run->output);
    verify(job, document, job->run->output, first);
}

static struct op *select_anchor(const struct job *job, struct document *document,
                                struct matcher *matcher)
{
    const struct options *options = &job->run->options;
    const char *option = options->edit.is_before_anchor ? "--before" : "--after";
    match_vector matches = matcher_select(matcher, job->run->anchor);
    if (!matches.count)
        fail_at(document->context, options->anchor,
                "%s needs one op, and this selects none in '%.200s'", option, job->source->name);
    if (matches.count > 1)
        fail_with_note(document->context, options->anchor, op_place(document, matches.items[1].op),
                       "this is the second",
                       "%s needs one op, and this selects %zu; narrow it, as with :nth(1)", option,
                       matches.count);
    return matches.items[0].op;
}

static void edit(const struct job *job, struct document *document, struct matcher *matcher,
                 const match_vector *selection)
{
    struct run *run = job->run;
    struct edit_request request = run->options.edit;
    match_vector users = {0};
    op_vector clones = {0};
    bool prints_clones = run->options.action == ACTION_ONLY_CLONES;
    if (selection->count) {
        if (run->anchor)
            request.anchor = select_anchor(job, document, matcher);
        if (run->uses_in) {
            users = matcher_select(matcher, run->uses_in);
            request.uses_in = &users;
            if (!users.count)
                warn_at(document->context, run->options.uses_in,
                        "--uses-in selects nothing, so no use moves");
        }
        edit_document(document, selection, &request, prints_clones ? &clones : NULL);
    }
    if (!prints_clones) {
        print_document(job, document);
        return;
    }
    for (size_t i = 0; i < clones.count; i++)
        respell_detached(document, clones.items[i], request.all_generic);
    release_if_certain(job);
    for (size_t i = 0; i < clones.count; i++)
        print_tree(job, document, clones.items[i], run->output);
}

static struct output *create_numbered_file(struct run *run, struct text title)
{
    struct output *output =
        output_create(&run->context, numbered_path(&run->context, run->options.output_directory,
                                                   run->extracted_count, title));
    output->source = run->output->source;
    VECTOR_PUSH(&run->context, &run->files, output);
    return output;
}

static void write_texts(struct output *output, const text_vector *texts)
{
    for (size_t i = 0; i < texts->count; i++)
        output_write(output, texts->items[i]);
}

static void extract_one(const struct job *job, struct document *document,
                        const match_vector *selection)
{
    struct run *run = job->run;
    const struct options *options = &run->options;
    struct extract_request request = {
        .name = options->edit.name,
        .visibility = options->edit.visibility,
        .number = run->extracted_count + 1,
        .declares_selection = !options->edit.options.clones_regions,
        .declares_callees = options->declares_callees,
        .all_generic = options->edit.all_generic,
    };
    struct extracted_file file = extract_selection(document, selection, &request);
    run->extracted_count++;
    struct output *output =
        options->output_directory ? create_numbered_file(run, file.title) : run->output;
    if (output->pieces.count) {
        output_write(output, text_from(options->marker ? options->marker : DEFAULT_MARKER));
        output_write(output, job->source->newline);
    }
    size_t first = output->pieces.count;
    write_texts(output, &file.opening);
    for (size_t i = 0; i < file.ops.count; i++)
        print_tree(job, document, file.ops.items[i], output);
    write_texts(output, &file.closing);
    verify(job, document, output, first);
}

static bool has_only_terminators(struct document *document, const match_vector *matches)
{
    for (size_t i = 0; i < matches->count; i++)
        if (!op_is_terminator(document, matches->items[i].op))
            return false;
    return true;
}

/* Terminators are passed over, unless there is nothing else. */
static void extract(const struct job *job, struct document *document, const match_vector *selection,
                    const match_groups *groups)
{
    size_t extracted_count = job->run->extracted_count;
    for (size_t i = 0; i < groups->count; i++)
        if (!has_only_terminators(document, &groups->items[i]))
            extract_one(job, document, &groups->items[i]);
    if (selection->count && job->run->extracted_count == extracted_count)
        extract_one(job, document, selection);
}

static void note_suggestion(struct run *run, struct document *document)
{
    struct buffer suggestion = {.context = &run->context};
    program_suggest(run->program, document, &suggestion);
    if (suggestion.length)
        run->suggestion = buffer_finish(&suggestion);
}

void job_init(struct job *job, struct run *run, struct chunk *chunk)
{
    *job = (struct job){run, .chunk = chunk, .source = &chunk->source};
    context_init(&job->context, &run->host, 3 * chunk->text.length);
}

struct document *job_parse(struct job *job)
{
    struct run *run = job->run;
    job->document = parse_document(&job->context, &run->registry, job->source, job->chunk->text);
    if (run->compiler.command)
        document_use_compiler(job->document, &run->compiler.compiler);
    return job->document;
}

void job_run(void *argument)
{
    struct job *job = argument;
    struct run *run = job->run;
    enum action action = run->options.action;
    struct document *document = job_parse(job);
    if (action == ACTION_CAT) {
        print_document(job, document);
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
        extract(job, document, &selection, &groups);
    } else if (action_in(action, FOR_CLONING)) {
        edit(job, document, matcher, &selection);
    }
}
