#include "cli/actions/check_runner.h"

#include "cli/system/process.h"
#include "core/lit/lines.h"
#include "core/lit/update.h"
#include "core/stage/stage.h"

#include <errno.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    LONGEST_REPORT = 4 << 20,
    SHOWN_LINES = 20,
};

void check_runner_watch(struct children *children, size_t index, size_t length)
{
    struct buffer *output = &children->items[index].output;
    (void)length;
    output->length = output->length < LONGEST_REPORT ? output->length : LONGEST_REPORT;
}

/* Files */

static struct text absolute_path(struct context *context, const char *path)
{
    char directory[4096];
    if (*path == '/')
        return text_from(path);
    if (!getcwd(directory, sizeof directory))
        fail_at(context, NULL, "cannot find the working directory: %s", strerror(errno));
    return arena_format(context, "%s/%s", directory, path);
}

/* The copy has the file's own name, which checks of locations may hold, unless that could mean
 * something to a shell that a RUN line starts. */
static void make_paths(struct check_runner *runner)
{
    struct context *context = &runner->context;
    struct test_paths *paths = &runner->paths;
    create_scratch_directory(&runner->directory);
    const char *directory = absolute_path(context, buffer_text(&runner->directory).start).start;
    paths->original = absolute_path(context, runner->file->path);
    const char *name = text_find_last(paths->original, '/') + 1;
    bool is_plain = !*bytes_skip(name, BYTE_SUFFIX) && !strchr(name, '$') && strchr(name, '.');
    paths->copy = arena_format(context, "%s/%s", directory, is_plain ? name : "test.mlir");
    paths->temporary = arena_format(context, "%s.tmp", paths->copy.start);
    paths->printouts = arena_format(context, "%s/printout", directory);
    paths->compiler = runner->stage->run->compiler.command;
}

static const char *printout_path(struct check_runner *runner, size_t checker)
{
    return arena_format(&runner->context, "%s%zu", runner->paths.printouts.start, checker).start;
}

/* A RUN line may have passed its checker by, as after `false &&`. */
static struct text read_printout(struct check_runner *runner, size_t checker)
{
    struct buffer text = {.context = &runner->context};
    const char *path = printout_path(runner, checker);
    struct stat status;
    if (stat(path, &status) != 0)
        fail_at(&runner->context, runner->test->text.start, "the RUN lines did not call FileCheck");
    char *bytes = buffer_extend(&text, (size_t)status.st_size);
    FILE *file = fopen(path, "rb");
    bool is_read = file && fread(bytes, 1, text.length, file) == text.length;
    if (!file || fclose(file) != 0 || !is_read)
        fail_at(&runner->context, NULL, "cannot read '%.300s': %s", path, strerror(errno));
    return stage_text(&text);
}

/* Commands */

static struct text command_for(struct check_runner *runner, size_t step)
{
    size_t count = runner->test->run_lines.count;
    return step < count
               ? run_line_command(&runner->context, runner->test, step, &runner->paths)
               : checker_command(&runner->context, runner->test, step - count, &runner->paths);
}

/* As under lit, a pipe fails if any part does, and braces are not expanded. No file may grow past
 * a gigabyte or two. */
static void start_step(struct check_runner *runner, size_t step)
{
    size_t count = runner->test->run_lines.count;
    struct buffer command = {.context = &runner->context};
    buffer_string(&command, "ulimit -f 2097152 2>/dev/null; exec bash -o pipefail +B -c ");
    append_shell_word(&command, command_for(runner, step).start);
    runner->step = step;
    child_start(runner->children, runner->child, buffer_finish(&command).start,
                step < count ? "/dev/null" : printout_path(runner, step - count));
}

static void start_round(struct check_runner *runner)
{
    write_scratch_file(&runner->context, runner->paths.copy.start, update_proposal(runner->update));
    start_step(runner, update_needs_run(runner->update) ? 0 : runner->test->run_lines.count);
}

/* Its checks are meant to fail. */
static bool is_expected_to_fail(struct check_runner *runner)
{
    for (struct text rest = runner->test->text; rest.length;) {
        struct test_line line = line_read(&runner->context, runner->test, line_take(&rest));
        if (line.kind == COMMENT_LIT && text_find(line.comment, TEXT("XFAIL:")) &&
            text_has(line.comment, '*'))
            return true;
    }
    return false;
}

static void begin(struct check_runner *runner)
{
    struct stage *stage = runner->stage;
    struct context *context = &runner->context;
    struct input *input = run_open(stage->run, runner->file);
    input_read_all(input);
    runner->test = stage_find_test(stage, input);
    if (!runner->test && stage->run->files.count == 1)
        fail_at(context, NULL, "'%.400s' is no test: it has no RUN line", input->source.name);
    if (!runner->test || !runner->test->checkers.count || is_expected_to_fail(runner))
        return;
    make_paths(runner);
    for (size_t i = 0; i < runner->test->run_lines.count + runner->test->checkers.count; i++)
        command_for(runner, i); /* an unknown substitution is refused before anything runs */
    text_vector chunks = {0};
    struct chunk_reader reader = stage_read_chunks(stage, input);
    for (struct chunk *chunk; (chunk = chunk_next(&reader)); chunk_release(chunk))
        VECTOR_PUSH(context, &chunks, chunk->text);
    runner->update = update_begin(
        context, &(struct update_request){runner->test, TEXT_LIST(chunks), input->source.newline,
                                          runner->paths.copy, &stage->run->registry, stage->program,
                                          stage->selector, runner->ops_to_check});
    if (!stage->selector || update_selected_count(runner->update))
        start_round(runner);
}

static _Noreturn void fail_step(struct check_runner *runner, const struct child *child)
{
    struct context *context = &runner->context;
    const struct lit_test *test = runner->test;
    size_t count = test->run_lines.count;
    size_t line =
        runner->step < count ? runner->step : test->checkers.items[runner->step - count].run_line;
    const char *place = text_trim(test->run_lines.items[line].text).start;
    if (child->is_timed_out)
        fail_at(context, place, "this line took over %g seconds; --timeout allows more",
                runner->children->timeout);
    fail_at(context, place, "this line %s", describe_status(context, child->status).start);
}

/* The shell has higher statuses for a program that it cannot run, or that dies. */
static bool is_verdict(int status)
{
    return WIFEXITED(status) && WEXITSTATUS(status) <= 2;
}

static void go_on(struct check_runner *runner)
{
    struct child *child = &runner->children->items[runner->child];
    size_t count = runner->test->run_lines.count;
    size_t checker_count = runner->test->checkers.count;
    runner->words = arena_text(&runner->context, buffer_text(&child->output));
    if (child->is_timed_out ||
        (child->status && (runner->step < count || !is_verdict(child->status))))
        fail_step(runner, child);
    if (child->status && !update_take_errors(runner->update, runner->step - count, runner->words))
        update_fail(runner->update, runner->step - count);
    runner->words = NO_TEXT;
    for (size_t i = 0; runner->step + 1 == count && i < checker_count; i++)
        update_take_printout(runner->update, i, read_printout(runner, i));
    if (runner->step + 1 < count + checker_count)
        start_step(runner, runner->step + 1);
    else if (update_revise(runner->update))
        start_round(runner);
}

static void take_step(void *argument)
{
    struct check_runner *runner = argument;
    if (runner->update)
        go_on(runner);
    else if (!runner->file->is_dropped)
        begin(runner);
}

bool check_runner_step(struct check_runner *runner)
{
    struct host *host = &runner->stage->run->host;
    if (!runner->update) {
        context_init(&runner->context, host, 0);
        runner->directory.context = &runner->context;
    }
    runner->status = host_guard(host, take_step, runner);
    runner->error = host->error;
    runner->is_done =
        runner->status != STATUS_OK || !runner->children->items[runner->child].process;
    if (runner->is_done)
        remove_scratch_directory(&runner->directory);
    return !runner->is_done;
}

/* Results */

/* With the file's own name for that of its copy. */
static void quote_words(struct check_runner *runner)
{
    struct run *run = runner->stage->run;
    struct text rest = runner->words;
    for (size_t i = 0; rest.length && i < SHOWN_LINES; i++) {
        struct text line = text_take_line(&rest);
        if (text_starts_with(line, TEXT("Input file: "))) /* FileCheck quotes all of it */
            break;
        const char *path = text_find(line, runner->paths.copy);
        if (path)
            line = arena_format(&run->context, "%.*s%s%.*s", (int)(path - line.start), line.start,
                                runner->file->input->source.name,
                                (int)(text_end(line) - path - (ptrdiff_t)runner->paths.copy.length),
                                path + runner->paths.copy.length);
        if (line.length)
            report_quoted(&run->reporter, line);
    }
}

static void deliver(struct check_runner *runner)
{
    struct stage *stage = runner->stage;
    struct file *file = runner->file;
    struct output *output = stage_output(stage, file);
    struct text text = file->input->source.text;
    output_write(output, text_between(file->input->bytes.start, text.start));
    output_write(output, runner->update ? update_proposal(runner->update) : text);
    if (runner->update) {
        update_warn(runner->update);
        stage->selected_count += update_selected_count(runner->update);
    } else if (stage->run->files.count == 1) {
        warn_at(&runner->context, text_trim(runner->test->text).start,
                "%s, so its checks stay as they are",
                runner->test->checkers.count ? "this test is expected to fail"
                                             : "no RUN line gives this test to FileCheck");
    }
    file->outdated_line = 0;
    stage_finish_file(stage, file);
}

void check_runner_finish(struct check_runner *runner)
{
    struct run *run = runner->stage->run;
    struct file *file = runner->file;
    run->reporter.input = file->input ? &file->input->source : NULL;
    if (runner->status != STATUS_OK) {
        run->host.error = runner->error;
        run_report_failure(run);
        quote_words(runner);
        run_go_on_or_stop(run, runner->status);
        file->is_dropped = true;
    } else if (!file->is_dropped) {
        deliver(runner);
    }
    run->reporter.input = NULL;
    check_runner_release(runner);
}

void check_runner_release(struct check_runner *runner)
{
    remove_scratch_directory(&runner->directory);
    context_destroy(&runner->context);
}
