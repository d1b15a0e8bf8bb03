/* Sets a run up, takes it through its stages, and ends it. */
#include "cli/command.h"

#include "cli/actions/table.h"
#include "cli/files.h"
#include "cli/system/interrupts.h"
#include "cli/system/pages.h"
#include "cli/system/threads.h"

enum {
    SMALL_RUN_SIZE = 28 << 10 /* the options, and the definitions of a few dialects */
};

struct command {
    struct run run; /* first, so that a warning finds it */
    int argc;
    struct stage *stages; /* beside those of the options; null until they are set up */
};

static void warn(struct host *host, const struct diagnostic *warning)
{
    report_warning(&((struct run *)host)->reporter, warning);
}

static void set_up(struct run *run)
{
    const struct file_options *options = &run->options.files;
    run->pool = (struct pool){options->jobs ? options->jobs : run->environment->cores,
                              run->environment->thresholds.worker, threads_run, pages_prepare_run};
    run->host.pool = &run->pool;
    const char *compiler = options->compiler ? options->compiler : run->environment->compiler;
    if (compiler && *compiler)
        run->compiler = shell_compiler(compiler);
    else if (options->verifies)
        fail_at(&run->context, NULL, "--verify needs --opt or MLIR_CLONE_OPT");
    run_list_files(run);
    for (size_t i = 0; i < options->definition_files.count; i++)
        registry_load(&run->registry, run_read_side_file(run, options->definition_files.items[i]));
}

/* False if the run ends here, with nothing to deliver. */
static bool run_stage(struct stage *stage)
{
    struct run *run = stage->run;
    (stage->action->run ? stage->action->run : run_chunks)(stage);
    stage_finish(stage);
    if (stage->selected_count || stage->may_select_nothing || run->status == EXIT_ERROR)
        return true;
    run->status = EXIT_NOTHING_SELECTED;
    report_plain(&run->reporter, arena_format(&run->context, "nothing was %s%s", stage->outcome,
                                              stage->suggestion ? stage->suggestion : ""));
    return !action_has(stage->action, ACTION_PRINTS_IR) && run->output->pieces.count;
}

static void run_all(void *argument)
{
    struct command *command = argument;
    struct run *run = &command->run;
    size_t *stage_number = &run->reporter.stage_number;
    run->options =
        options_parse(&run->context, actions, command->argc, run->reporter.arguments, stage_number);
    run->output = output_create(&run->context, NULL);
    output_write(run->output, run->options.reply);
    size_t count = run->options.stages.count;
    if (count)
        set_up(run);
    command->stages = arena_array(&run->context, count, sizeof *command->stages);
    for (size_t i = 0; i < count; i++) {
        *stage_number = count > 1 ? i + 1 : 0;
        stage_prepare(&command->stages[i], run, i);
    }
    for (size_t i = 0; i < count; i++) {
        *stage_number = count > 1 ? i + 1 : 0;
        if (!run_stage(&command->stages[i]))
            return;
    }
    *stage_number = 0;
    run_deliver(run);
}

static void report_failure(void *run)
{
    run_report_failure(run);
}

enum exit_status run_command(int argc, char **argv, const struct environment *environment)
{
    struct command command = {.argc = argc};
    struct run *run = &command.run;
    *run = (struct run){
        .host = {.heap = environment->heap, .warn = warn},
        .environment = environment,
        .reporter = {environment->errors, environment->is_errors_terminal,
                     environment->is_errors_terminal && environment->allows_color,
                     .arguments = argv},
        .registry.context = &run->context,
    };
    context_init(&run->context, &run->host, SMALL_RUN_SIZE);
    if (host_guard(&run->host, run_all, &command) != STATUS_OK &&
        host_guard(&run->host, report_failure, run) != STATUS_OK)
        run_report_failure(run);
    if (run->output)
        writer_wait(&run->output->writer);
    report_end_progress(&run->reporter, false);
    for (size_t i = 0; command.stages && i < run->options.stages.count; i++)
        if (command.stages[i].action && command.stages[i].action->release)
            command.stages[i].action->release(command.stages[i].settings);
    for (struct input *input = run->inputs; input; input = input->older)
        input_close(input);
    context_destroy(&run->context);
    interrupts_release();
    return run->status;
}
