/* Sets a run up, and ends it. */
#include "cli/command.h"

#include "cli/actions/comparisons.h"
#include "cli/system/speedups.h"
#include "cli/system/threads.h"

static void warn(struct host *host, const struct diagnostic *warning)
{
    report_warning(&((struct run *)host)->reporter, warning);
}

/* It stays open, and diagnostics can point into it. */
static struct text read_side_file(struct run *run, const char *path)
{
    struct input *input = run_open_input(run, path);
    input_read_all(input);
    VECTOR_PUSH(&run->context, &run->reporter.sources, &input->source);
    return input->source.text;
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
            struct text file = argument.pasted_file ? text_from(argument.pasted_file) : NO_TEXT;
            selector_add_pasted(run->program, run->selector, file, text_from(argument.text), pick);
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
    run->returned = options->returned.count ? selector_create(run->program) : NULL;
    for (size_t i = 0; i < options->returned.count; i++)
        selector_add(run->program, run->returned, text_from(options->returned.items[i]), NO_TEXT);
    program_finish(run->program);
}

static bool selects_nothing(const struct run *run)
{
    const struct options *options = &run->options;
    return options->selectors.count && options->action != ACTION_EXPLAIN && !run->selected_count &&
           !options->allows_empty;
}

static void deliver(struct run *run, struct output *output)
{
    const struct options *options = &run->options;
    if (options->action == ACTION_COUNT)
        output_write(output, arena_format(&run->context, "%zu\n", run->selected_count));
    if (options->action == ACTION_STATS)
        output_write(output, stats_table(&run->stats));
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
                              run->environment->thresholds.worker, threads_run, speedup_populate};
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
    for (size_t i = 0; i < options->definition_files.count; i++)
        registry_load(&run->registry, read_side_file(run, options->definition_files.items[i]));
    if (options->action == ACTION_REDUCE) {
        run_reduction(run);
        return;
    }
    if (options->selectors.count)
        compile_selectors(run);
    if (options->action == ACTION_EXPLAIN) {
        struct buffer explanation = {.context = &run->context};
        program_explain(run->program, &explanation);
        output_write(output, buffer_text(&explanation));
    } else if (options->action == ACTION_DIFF && options->files.count == 2) {
        run_diff(run);
    } else if (action_in(options->action, FOR(DIFF) | FOR(HISTORY))) {
        run_history(run);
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
        .stats.context = &run.context,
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
    if (run.has_failed)
        return EXIT_ERROR;
    return run.has_difference      ? EXIT_DIFFERENT
           : selects_nothing(&run) ? EXIT_NOTHING_SELECTED
                                   : EXIT_DONE;
}
