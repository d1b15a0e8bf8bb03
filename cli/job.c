#include "cli/job.h"

#include "cli/input/causes.h"
#include "cli/patterns.h"
#include "core/lit/lines.h"

enum {
    LONGEST_HELD_LISTING = 4 << 20,
    LEAST_JOB_SIZE = 4 << 10 /* beyond a context's own start: a document and a matcher */
};

void job_init(struct job *job, struct stage *stage, struct chunk *chunk)
{
    struct run *run = stage->run;
    *job = (struct job){stage, .chunk = chunk, .registry = &run->registry, .output = run->output};
    /* Of a large chunk, most ops lie in the arenas of those who read the bodies. */
    size_t length = chunk->text.length;
    size_t most = run->environment->thresholds.lazy_chunk;
    context_init(&job->context, &run->host,
                 LEAST_JOB_SIZE + (length < most ? 3 * length : length / 8));
}

void job_release(struct job *job)
{
    context_destroy(&job->context);
    chunk_release(job->chunk);
    job->chunk = NULL;
}

struct document *job_parse(struct job *job)
{
    if (!job->document)
        job->document = stage_parse_chunk(job->stage, &job->context, job->registry, job->chunk);
    return job->document;
}

static void look_for_suggestion(struct stage *stage, struct document *document)
{
    struct buffer suggestion = {.context = &stage->run->context};
    program_suggest(stage->program, document, &suggestion);
    if (suggestion.length) { /* equally near names come in the order of an eager parse */
        suggestion.length = 0;
        program_suggest(stage->program, document->parse_again(document), &suggestion);
    }
    if (suggestion.length)
        stage->suggestion = buffer_finish(&suggestion).start;
}

const match_vector *job_select(struct job *job)
{
    struct stage *stage = job->stage;
    struct document *document = job_parse(job);
    if (!stage->selector)
        return NULL;
    job->matcher = program_run(stage->program, document);
    if (stage->selects_each)
        job->groups = matcher_select_each(job->matcher, stage->selector);
    job->selection = matcher_select(job->matcher, stage->selector);
    bool is_empty = !job->selection.count && !stage->selected_count;
    const char *miss =
        is_empty ? describe_near_miss(stage->run, stage->program, document, &stage->miss) : NULL;
    stage->suggestion = miss ? miss : stage->suggestion;
    if (is_empty && !stage->suggestion)
        look_for_suggestion(stage, document);
    return &job->selection;
}

struct guarded {
    struct job *job;
    void (*work)(struct job *);
};

static void do_work(void *argument)
{
    const struct guarded *guarded = argument;
    guarded->work(guarded->job);
}

static void report_refusal(void *argument)
{
    const struct job *job = argument;
    struct run *run = job->stage->run;
    if (!job->document && !job->is_passed_over)
        name_cause(job->chunk->text, &run->host.error);
    run_report_failure(run);
    if (job->document || job->chunk->is_split)
        return;
    const char *marker_line = find_marker_line(job->chunk->text, DEFAULT_MARKER).start;
    if (marker_line)
        report_note(
            &run->reporter, marker_line,
            "the file has several chunks: read them apart with --split-input-file or --chunk");
}

/* A chunk of a test that does not parse, and says that it should not. */
static bool is_meant_to_fail(const struct job *job)
{
    const struct lit_test *test = job_test(job);
    return test && !job->document && !job->is_passed_over &&
           (expects_error(&job->stage->run->context, test, job->chunk->text) ||
            (test->holds_files && job->stage->reads_any_text));
}

bool job_guard(struct job *job, void (*work)(struct job *))
{
    struct run *run = job->stage->run;
    struct output *output = job->output;
    size_t piece_count = output->pieces.count;
    size_t saved_count = run->saved.count;
    run->reporter.input = &job->chunk->source;
    enum status status = host_guard(&run->host, do_work, &(struct guarded){job, work});
    if (status == STATUS_REFUSED && is_meant_to_fail(job)) {
        run->reporter.input = NULL;
        job->is_passed_over = true;
        return false;
    }
    if (status == STATUS_REFUSED && host_guard(&run->host, report_refusal, job) != STATUS_OK)
        status = run->host.status;
    run->reporter.input = NULL;
    if (status == STATUS_OK) {
        job->stage->selected_count += job->selection.count;
        job->stage->part_count += job->part_count;
        return true;
    }
    run_go_on_or_stop(run, status);
    job->output = output;
    job->document = NULL;
    output->pieces.count = piece_count;
    run->saved.count = saved_count;
    return false;
}

void job_is_certain(const struct job *job)
{
    const struct stage *stage = job->stage;
    struct run *run = stage->run;
    bool succeeds = stage->may_select_nothing || stage->selected_count || job->selection.count;
    if (job->is_last && succeeds && stage->may_stream && job->output == run->output &&
        !run->saved.count)
        run_release_output(run);
}

void limit_held_output(const struct stage *stage)
{
    if (stage->may_stream && !action_has(stage->action, ACTION_PRINTS_IR) &&
        stage->run->output->copied_size > LONGEST_HELD_LISTING)
        run_release_output(stage->run);
}
