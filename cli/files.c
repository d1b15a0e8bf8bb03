#include "cli/files.h"

#include "cli/assembly.h"
#include "cli/choice.h"
#include "cli/feed.h"

struct walk {
    struct stage *stage;
    struct feed *feed;
    struct file *file;
    struct job chosen;
    struct output *chunk_output; /* for one chunk of a test at a time */
    bool has_refusal;            /* in the file */
};

static void run_job(struct walk *walk, struct job *job, bool is_last_chunk)
{
    struct stage *stage = walk->stage;
    job->file = walk->file;
    job->output = stage_output(stage, walk->file);
    bool is_assembled = job_test(job) && stage->copies_all;
    if (is_assembled) {
        walk->chunk_output->source = job->output->source;
        job->output = walk->chunk_output;
    }
    job->is_last = is_last_chunk && walk->file == &VECTOR_LAST(&stage->run->files);
    if (!job_guard(job, stage->action->run_chunk)) {
        walk->has_refusal |= !job->is_passed_over;
        if (stage->action->pass_over)
            stage->action->pass_over(job);
    }
    if (is_assembled)
        assemble_output(job);
    limit_held_output(stage);
}

/* A file is not replaced by a result that lacks a part or a stage. */
static bool is_spoiled(const struct walk *walk, size_t part_count)
{
    const struct stage *stage = walk->stage;
    const struct run *run = stage->run;
    if (!action_has(stage->action, ACTION_COPIES_INPUT) && walk->file->target)
        return walk->has_refusal || stage->part_count == part_count;
    return walk->has_refusal && run->options.stages.count > 1 &&
           (walk->file->target || run->files.count > 1);
}

static void run_file(void *argument)
{
    struct walk *walk = argument;
    struct stage *stage = walk->stage;
    size_t part_count = stage->part_count;
    walk->has_refusal = false;
    struct input *input = run_open(stage->run, walk->file);
    if (stage->copies_all || walk->file->target)
        input_read_all(input);
    struct output *output = stage_output(stage, walk->file);
    if (stage->copies_all)
        output_write(output, text_between(input->bytes.start, input->source.text.start));
    if (stage->choice) {
        struct chunk_reader reader = stage_read_chunks(stage, input);
        job_init(&walk->chosen, stage, choose_chunk(stage, &reader));
        run_job(walk, &walk->chosen, true);
        job_release(&walk->chosen);
    }
    for (struct job *job; !stage->choice && (job = feed_next(walk->feed, walk->file));)
        run_job(walk, job, job->chunk->is_last);
    finish_assembly(stage, walk->file);
    walk->file->is_dropped = is_spoiled(walk, part_count);
    stage_finish_file(stage, walk->file);
}

static void run_each_file(void *argument)
{
    struct walk *walk = argument;
    struct run *run = walk->stage->run;
    for (size_t i = 0; i < run->files.count; i++) {
        walk->file = &run->files.items[i];
        enum status status =
            walk->file->is_dropped ? STATUS_OK : host_guard(&run->host, run_file, walk);
        if (status != STATUS_OK) {
            run_go_on_or_stop(run, status);
            walk->file->is_dropped = true;
        }
        stage_show_progress(walk->stage, i + 1);
    }
}

void run_chunks(struct stage *stage)
{
    struct host *host = &stage->run->host;
    struct walk walk = {stage, .chunk_output = output_create(&stage->run->context, NULL)};
    walk.feed = feed_create(stage);
    enum status status = host_guard(host, run_each_file, &walk);
    feed_close(walk.feed);
    job_release(&walk.chosen);
    if (status != STATUS_OK)
        host_escape(host, status);
}
