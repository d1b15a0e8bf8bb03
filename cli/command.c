/* Sets a run up, takes it through its files and chunks, and ends it. */
#include "cli/command.h"

#include "cli/chunks.h"
#include "cli/run.h"
#include "cli/threads.h"

static void warn(struct host *host, const struct diagnostic *warning)
{
    report_warning(&((struct run *)host)->reporter, warning);
}

static struct input *open_input(struct run *run, const char *path)
{
    struct input *input = ARENA_NEW(&run->context, struct input);
    input->older = run->inputs;
    run->inputs = input;
    input_open(input, &run->context, path, run->environment->input);
    return input;
}

/* It stays open, and diagnostics can point into it. */
static struct text read_side_file(struct run *run, const char *path)
{
    struct source *source = &open_input(run, path)->source;
    VECTOR_PUSH(&run->context, &run->reporter.sources, source);
    return source->text;
}

static struct selector *compile_one(struct run *run, const char *text)
{
    if (!text)
        return NULL;
    struct selector *selector = selector_create(run->program);
    selector_add(run->program, selector, text_from(text), NO_TEXT);
    return selector;
}

static void compile_selectors(struct run *run)
{
    const struct options *options = &run->options;
    struct text pick = options->pick ? text_from(options->pick) : NO_TEXT;
    run->program = program_create(&run->context, &run->registry);
    run->selector = selector_create(run->program);
    for (size_t i = 0; i < options->selectors.count; i++) {
        struct selector_argument argument = options->selectors.items[i];
        if (!argument.is_file) {
            selector_add(run->program, run->selector, text_from(argument.text), pick);
            continue;
        }
        for (struct text rest = read_side_file(run, argument.text); rest.length;) {
            struct text line = text_trim(text_take_line(&rest));
            if (line.length && line.start[0] != '#')
                selector_add(run->program, run->selector, line, pick);
        }
    }
    run->anchor = compile_one(run, options->anchor);
    run->uses_in = compile_one(run, options->uses_in);
    program_finish(run->program);
}

static bool copies_input(const struct options *options)
{
    return action_in(options->action, FOR_COPYING);
}

/* Reports a refusal. Returns only if the run is to go on. */
static void recover(struct run *run, const char *marker_line)
{
    enum status status = run->host.status;
    if (status != STATUS_REFUSED)
        host_escape(&run->host, status);
    struct diagnostic error = run->host.error;
    report_error(&run->reporter, &error);
    if (marker_line)
        report_note(
            &run->reporter, marker_line,
            "the file has several chunks: read them apart with --split-input-file or --chunk");
    run->has_failed = true;
    if (!run->options.keeps_going) {
        run->host.error.message[0] = 0;
        host_escape(&run->host, status);
    }
}

static void run_chunk(struct run *run, struct source *source, struct text text, bool is_last)
{
    const struct options *options = &run->options;
    struct job job = {run, .source = source, .text = text, .is_last = is_last};
    size_t selected_count = run->selected_count;
    size_t extracted_count = run->extracted_count;
    size_t piece_count = run->output->pieces.count;
    size_t file_count = run->files.count;
    context_init(&job.context, &run->host, 3 * text.length);
    enum status status = host_guard(&run->host, job_run, &job);
    context_destroy(&job.context);
    if (status == STATUS_OK)
        return;
    bool is_whole_file = !options->marker && !options->chunk;
    recover(run,
            is_whole_file && !job.is_parsed ? find_marker_line(text, DEFAULT_MARKER).start : NULL);
    run->selected_count = selected_count;
    run->extracted_count = extracted_count;
    run->output->pieces.count = piece_count;
    run->files.count = file_count;
    if (copies_input(options))
        output_write(run->output, text);
}

static void run_chunks(struct run *run, struct input *input, bool is_last_file)
{
    const struct options *options = &run->options;
    const char *marker = options->marker || !options->chunk ? options->marker : DEFAULT_MARKER;
    struct text text = input->source.text;
    chunk_vector chunks = split_chunks(&run->context, text, marker);
    if (options->chunk) {
        chunks.items[0] =
            (struct chunk){NO_TEXT, choose_chunk(&run->context, &chunks, options->chunk).text};
        chunks.count = 1;
    } else if (copies_input(options)) {
        output_write(run->output, text_between(input->bytes.start, text.start));
    }
    for (size_t i = 0; i < chunks.count; i++) {
        if (copies_input(options))
            output_write(run->output, chunks.items[i].marker);
        run_chunk(run, &input->source, chunks.items[i].text, is_last_file && i + 1 == chunks.count);
    }
    VECTOR_RELEASE(&run->context, &chunks);
}

static void convert_bytecode(struct run *run, struct input *input)
{
    const char *name = input->source.name;
    if (run->options.in_place)
        fail_at(&run->context, NULL, "'%.400s' is MLIR bytecode, which --in-place would make text",
                name);
    if (!run->compiler.command)
        fail_at(&run->context, NULL,
                "'%.400s' is MLIR bytecode; name your compiler with --opt, or turn it into text "
                "first, as with 'mlir-opt FILE | mlir-clone ...'",
                name);
    input_replace(input, compiler_convert(&run->compiler, &run->context, name, input->bytes));
}

struct file_task {
    struct run *run;
    size_t index;
};

static void run_file(void *argument)
{
    const struct file_task *task = argument;
    struct run *run = task->run;
    const struct options *options = &run->options;
    const char *path = options->files.items[task->index];
    size_t extracted_count = run->extracted_count;
    bool had_failed = run->has_failed;
    run->reporter.input = NULL;
    if (options->in_place)
        destination_require_file(&run->context, path);
    struct input *input = open_input(run, path);
    if (input_is_bytecode(input))
        convert_bytecode(run, input);
    run->reporter.input = &input->source;
    if (options->in_place)
        run->output = output_create(&run->context, path);
    run->output->source = action_in(options->action, FOR_LISTING) ? NO_TEXT : input->bytes;
    output_note_input(run->output, path, &input->status);
    run->has_failed = false;
    run_chunks(run, input, task->index + 1 == options->files.count);
    mapping_check(&input->mapping);
    bool is_whole =
        copies_input(options) || (!run->has_failed && run->extracted_count != extracted_count);
    run->has_failed |= had_failed;
    if (options->in_place && is_whole && !output_equals(run->output, input->bytes)) {
        VECTOR_PUSH(&run->context, &run->files, run->output);
    } else if (options->in_place || action_in(options->action, FOR_LISTING)) {
        run->reporter.input = NULL;
        input_close(input);
    }
}

static void run_files(struct run *run)
{
    for (size_t i = 0; i < run->options.files.count; i++) {
        struct file_task task = {run, i};
        enum status status = host_guard(&run->host, run_file, &task);
        if (status != STATUS_OK && !run->host.error.message[0])
            host_escape(&run->host, status);
        if (status != STATUS_OK)
            recover(run, NULL);
    }
}

static bool selects_nothing(const struct run *run)
{
    const struct options *options = &run->options;
    return action_in(options->action, FOR_SELECTING & ~FOR(EXPLAIN)) && !run->selected_count &&
           !options->allows_empty;
}

static void deliver(struct run *run, struct output *output)
{
    const struct options *options = &run->options;
    if (options->action == ACTION_COUNT)
        output_write(output, arena_format(&run->context, "%zu\n", run->selected_count));
    if (selects_nothing(run) && !run->has_failed) {
        report_plain(&run->reporter,
                     arena_format(&run->context, "nothing was selected%.*s",
                                  (int)run->suggestion.length,
                                  run->suggestion.start ? run->suggestion.start : ""));
        if (options->action != ACTION_COUNT)
            return;
    }
    if (options->output_directory)
        make_directories(&run->context, options->output_directory);
    if (!output->path)
        output_release(output, run->environment->output);
    else if (output->pieces.count || !run->has_failed)
        VECTOR_PUSH(&run->context, &run->files, output);
    if (run->files.count)
        outputs_save(&run->context, &run->files);
}

static void run_all(void *argument)
{
    struct run *run = argument;
    const struct options *options = &run->options;
    options_parse(&run->context, run->argc, run->reporter.arguments, &run->options);
    run->pool = (struct pool){options->jobs ? options->jobs : run->environment->cores,
                              run->environment->thresholds.worker, threads_run};
    run->host.pool = &run->pool;
    const char *compiler = options->compiler ? options->compiler : run->environment->compiler;
    if (compiler && *compiler)
        run->compiler = shell_compiler(compiler);
    else if (options->verifies)
        fail_at(&run->context, NULL, "--verify needs --opt or MLIR_CLONE_OPT");
    bool is_about_itself = options->action >= ACTION_HELP;
    bool is_to_file = options->output && !is_about_itself && strcmp(options->output, "-") != 0;
    struct output *output = run->output =
        output_create(&run->context, is_to_file ? options->output : NULL);
    if (is_about_itself) {
        output_write(
            output,
            text_from(options->action == ACTION_HELP ? help_text : "mlir-clone " VERSION "\n"));
        output_release(output, run->environment->output);
        return;
    }
    if (action_in(options->action, FOR(OUTLINE) | FOR(INLINE) | FOR(REDUCE)))
        fail_at(&run->context, NULL, "this action is not built yet");
    for (size_t i = 0; i < options->definition_files.count; i++)
        registry_load(&run->registry, read_side_file(run, options->definition_files.items[i]));
    if (options->selectors.count)
        compile_selectors(run);
    if (options->action == ACTION_EXPLAIN) {
        struct buffer explanation = {.context = &run->context};
        program_explain(run->program, &explanation);
        output_write(output, buffer_text(&explanation));
    } else {
        run_files(run);
    }
    deliver(run, output);
}

/* An error without a message has been reported already. */
static void report_failure(void *argument)
{
    struct run *run = argument;
    struct diagnostic error = run->host.error;
    if (error.message[0])
        report_error(&run->reporter, &error);
}

enum exit_status run_command(int argc, char **argv, const struct environment *environment)
{
    struct run run = {
        .host = {.heap = environment->heap, .warn = warn},
        .environment = environment,
        .argc = argc,
        .reporter = {environment->errors, environment->uses_color, .arguments = argv},
        .registry.context = &run.context,
    };
    context_init(&run.context, &run.host, 0);
    if (host_guard(&run.host, run_all, &run) != STATUS_OK) {
        run.has_failed = true;
        if (host_guard(&run.host, report_failure, &run) != STATUS_OK)
            report_failure(&run);
    }
    for (struct input *input = run.inputs; input; input = input->older)
        input_close(input);
    context_destroy(&run.context);
    return run.has_failed ? EXIT_ERROR : selects_nothing(&run) ? EXIT_NOTHING_SELECTED : EXIT_DONE;
}
