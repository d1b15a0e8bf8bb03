/* Takes a run through its files and their chunks. */
#include "cli/feed.h"
#include "cli/input/causes.h"
#include "core/ir/operation.h"

enum {
    LONGEST_HELD_LISTING = 4 << 20
};

struct input *run_open_input(struct run *run, const char *path)
{
    struct input *input = ARENA_NEW(&run->context, struct input);
    input->older = run->inputs;
    run->inputs = input;
    input_open(input, &run->context, path, run->environment->input);
    return input;
}

struct input *run_open_ir(struct run *run, const char *path)
{
    struct input *input = run_open_input(run, path);
    const char *name = input->source.name;
    output_note_input(run->output, path, &input->status);
    if (!input_is_bytecode(input))
        return input;
    if (run->options.in_place)
        fail_at(&run->context, NULL, "'%.400s' is MLIR bytecode, which --in-place would make text",
                name);
    if (!run->compiler.command)
        fail_at(&run->context, NULL,
                "'%.400s' is MLIR bytecode; name your compiler with --opt, or turn it into text "
                "first, as with 'mlir-opt FILE | mlir-clone ...'",
                name);
    input_read_all(input);
    input_replace(input, compiler_convert(&run->compiler, &run->context, name, input->bytes));
    return input;
}

static bool saves_chunks(const struct options *options)
{
    return options->action == ACTION_CAT && options->output_directory;
}

struct chunk_reader run_read_chunks(struct run *run, struct input *input)
{
    const struct options *options = &run->options;
    bool compares_dumps = options->action == ACTION_HISTORY ||
                          (options->action == ACTION_DIFF && options->files.count == 1);
    bool needs_marker = options->chunk || saves_chunks(options) || compares_dumps;
    return chunk_reader(input, &run->registry,
                        options->marker || !needs_marker ? options->marker : DEFAULT_MARKER);
}

/* Returns only if the run is to go on. */
static void go_on_or_stop(struct run *run)
{
    run->has_failed = true;
    run->host.error.message[0] = 0;
    if (!run->options.keeps_going)
        host_escape(&run->host, STATUS_REFUSED);
}

static void report_refusal(void *argument)
{
    const struct job *job = argument;
    struct run *run = job->run;
    struct diagnostic error = run->host.error;
    if (!job->document)
        name_cause(job->chunk->text, &error);
    report_error(&run->reporter, &error);
    if (job->document || job->chunk->is_split)
        return;
    const char *marker_line = find_marker_line(job->chunk->text, DEFAULT_MARKER).start;
    if (marker_line)
        report_note(
            &run->reporter, marker_line,
            "the file has several chunks: read them apart with --split-input-file or --chunk");
}

bool job_guard(struct job *job, void (*work)(void *))
{
    struct run *run = job->run;
    run->reporter.input = job->source;
    enum status status = host_guard(&run->host, work, job);
    bool is_done = status == STATUS_OK;
    if (status == STATUS_REFUSED)
        status = host_guard(&run->host, report_refusal, job);
    run->reporter.input = NULL;
    if (!is_done)
        context_destroy(&job->context);
    if (status != STATUS_OK)
        host_escape(&run->host, status);
    if (!is_done)
        go_on_or_stop(run);
    return is_done;
}

void run_limit_held_output(struct run *run)
{
    if (action_in(run->options.action, FOR_LOOKING) && !run->output->path &&
        run->output->copied_size > LONGEST_HELD_LISTING)
        output_release(run->output, run->environment->output);
}

/* `document` is null if the chunk cannot be read. */
static const char *chunk_path(struct run *run, const struct chunk *chunk,
                              const struct document *document)
{
    const struct op *op = document ? op_regions(document->root)->first->first : NULL;
    struct text function = chunk->dump.function;
    if (function.start)
        function = text_after(function, 1);
    else
        function = op && !op->next && op_is_symbol(op) ? op_symbol(document, op) : TEXT("module");
    struct buffer title = {.context = &run->context};
    buffer_append(&title, chunk->is_unmarked
                              ? arena_format(&run->context, "line%zu", chunk->source.first_line)
                              : chunk->dump.pass);
    buffer_string(&title, title.length ? "-" : "");
    buffer_append(&title, function);
    return numbered_path(&run->context, run->options.output_directory, chunk->number,
                         buffer_finish(&title));
}

static void run_and_name(void *argument)
{
    struct job *job = argument;
    job_run(job);
    job->run->output->path = chunk_path(job->run, job->chunk, job->document);
}

/* A chunk that is refused leaves nothing but its own text. */
static void run_chunk(struct job *job)
{
    struct run *run = job->run;
    size_t selected_count = run->selected_count;
    size_t extracted_count = run->extracted_count;
    size_t piece_count = run->output->pieces.count;
    size_t file_count = run->files.count;
    if (job_guard(job, saves_chunks(&run->options) ? run_and_name : job_run)) {
        context_destroy(&job->context);
        return;
    }
    run->selected_count = selected_count;
    run->extracted_count = extracted_count;
    run->output->pieces.count = piece_count;
    run->files.count = file_count;
    if (action_in(run->options.action, FOR_COPYING))
        output_write(run->output, job->chunk->text);
}

static void save_chunk(struct job *job)
{
    struct run *run = job->run;
    const struct chunk *chunk = job->chunk;
    if (!chunk->number || !text_trim(chunk->text).length)
        return;
    struct output *outer = run->output;
    run->output = output_create(&run->context, chunk_path(run, chunk, NULL));
    run->output->source = outer->source;
    VECTOR_PUSH(&run->context, &run->files, run->output);
    run_chunk(job);
    run->output = outer;
}

static bool copies_all(const struct options *options)
{
    return action_in(options->action, FOR_COPYING) && !options->chunk && !saves_chunks(options);
}

static void take_turn(struct job *job, const struct input *input, bool is_last)
{
    struct run *run = job->run;
    const struct options *options = &run->options;
    bool outlasts_output = input_is_complete(input) && !action_in(options->action, FOR_LOOKING);
    run->output->source = outlasts_output ? input->bytes : NO_TEXT;
    job->is_last = is_last && !saves_chunks(options);
    output_write(run->output, copies_all(options) ? job->chunk->head : NO_TEXT);
    (saves_chunks(options) ? save_chunk : run_chunk)(job);
    output_write(run->output, copies_all(options) ? job->chunk->trailer : NO_TEXT);
    run_limit_held_output(run);
}

struct file_task {
    struct run *run;
    struct feed *feed;
    size_t index;
};

static void run_chunks(const struct file_task *task, struct input *input, bool is_begun)
{
    struct run *run = task->run;
    bool is_last_file = task->index + 1 == run->options.files.count;
    if (run->options.chunk) {
        struct chunk_reader reader = run_read_chunks(run, input);
        struct job job;
        job_init(&job, run, choose_chunk(run, &reader));
        take_turn(&job, input, is_last_file);
        chunk_release(job.chunk);
        return;
    }
    if (copies_all(&run->options)) {
        input_read_all(input);
        run->output->source = input->bytes;
        output_write(run->output, text_between(input->bytes.start, input->source.text.start));
    }
    if (!is_begun)
        feed_start(task->feed, input);
    for (struct job *job; (job = feed_next(task->feed));)
        take_turn(job, input, is_last_file && job->chunk->is_last);
}

static void run_file(void *argument)
{
    const struct file_task *task = argument;
    struct run *run = task->run;
    const struct options *options = &run->options;
    const char *path = options->files.items[task->index];
    size_t extracted_count = run->extracted_count;
    bool had_failed = run->has_failed;
    struct input *begun = feed_enter_file(task->feed, task->index);
    if (options->in_place) {
        destination_require_file(&run->context, path);
        run->output = output_create(&run->context, path);
    }
    struct input *input = begun ? begun : run_open_ir(run, path);
    if (begun)
        output_note_input(run->output, path, &input->status);
    run->has_failed = false;
    run_chunks(task, input, begun != NULL);
    mapped_file_check(&input->mapped);
    bool is_whole = action_in(options->action, FOR_COPYING) ||
                    (!run->has_failed && run->extracted_count != extracted_count);
    run->has_failed |= had_failed;
    if (options->in_place && is_whole && !output_equals(run->output, input->bytes))
        VECTOR_PUSH(&run->context, &run->files, run->output);
    else if (options->in_place || action_in(options->action, FOR_LOOKING))
        input_close(input);
}

/* An error without a message has been reported already. */
static void run_each_file(void *argument)
{
    struct file_task *task = argument;
    struct run *run = task->run;
    for (; task->index < run->options.files.count; task->index++) {
        enum status status = host_guard(&run->host, run_file, task);
        if (status == STATUS_OK)
            continue;
        struct diagnostic error = run->host.error;
        if (status != STATUS_REFUSED || !error.message[0])
            host_escape(&run->host, status);
        report_error(&run->reporter, &error);
        go_on_or_stop(run);
    }
}

void run_files(struct run *run)
{
    struct file_task task = {run, feed_create(run), 0};
    enum status status = host_guard(&run->host, run_each_file, &task);
    feed_close(task.feed);
    if (status != STATUS_OK)
        host_escape(&run->host, status);
}
