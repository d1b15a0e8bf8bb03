#include "cli/run.h"

#include "cli/input/tree.h"

static bool is_standard(const char *path)
{
    return strcmp(path, "-") == 0;
}

/* Only a regular file can be replaced. */
static bool is_input(const struct run *run, const char *input_path, const struct stat *file)
{
    struct stat input;
    return S_ISREG(file->st_mode) &&
           (is_standard(input_path) ? fstat(fileno(run->environment->input), &input)
                                    : stat(input_path, &input)) == 0 &&
           is_same_file(&input, file);
}

void run_protect_inputs(struct run *run, const char *path)
{
    struct stat file;
    if (stat(path, &file) != 0)
        return;
    size_t count = run->files.count;
    for (size_t i = 0; i < count + run->side_paths.count; i++)
        if (is_input(run, i < count ? run->files.items[i].path : run->side_paths.items[i - count],
                     &file))
            fail_at(&run->context, NULL,
                    "cannot write '%.400s': it is an input, which only the IR that is made from it "
                    "may replace",
                    path);
}

/* Where the result goes, unless that is standard output or each file's own place. */
static void direct_output(struct run *run, const struct action *last)
{
    const char *path = run->options.files.output;
    struct stat file;
    if (!path || is_standard(path))
        return;
    if (action_has(last, ACTION_PRINTS_IR) && run->files.count && stat(path, &file) == 0 &&
        is_input(run, run->files.items[0].path, &file)) {
        run->files.items[0].target = path;
    } else {
        run_protect_inputs(run, path);
        run->output->path = path;
    }
}

void run_list_files(struct run *run)
{
    struct context *context = &run->context;
    const struct file_options *options = &run->options.files;
    const struct action *last = VECTOR_LAST(&run->options.stages).action;
    bool is_joined = false;
    for (size_t i = 0; i < run->options.stages.count; i++)
        is_joined |= action_has(run->options.stages.items[i].action, ACTION_JOINS_FILES);
    string_vector paths = {0};
    bool has_several = options->paths.count > 1;
    for (size_t i = 0; i < options->paths.count; i++) {
        if (options->in_place && is_standard(options->paths.items[i]))
            fail_at(context, NULL, "--in-place needs a file, not standard input");
        has_several |= tree_add(context, &paths, options->paths.items[i]);
    }
    if (has_several && !options->in_place && !is_joined && !action_has(last, ACTION_LISTS))
        fail_at(
            context, NULL,
            "several files, or a directory, go only with --in-place or a listing such as --list");
    if (options->in_place)
        paths_keep_distinct(context, &paths);
    for (size_t i = 0; i < paths.count; i++)
        VECTOR_PUSH(
            context, &run->files,
            (struct file){paths.items[i], .target = options->in_place ? paths.items[i] : NULL});
    run->keeps_going =
        options->keeps_going || (has_several && !is_joined && action_has(last, ACTION_LISTS));
    direct_output(run, last);
}

struct input *run_add_input(struct run *run)
{
    struct input *input = ARENA_NEW(&run->context, struct input);
    input->older = run->inputs;
    return run->inputs = input;
}

static struct input *open_bytes(struct run *run, const struct file *file)
{
    if (run->options.files.in_place)
        destination_require_file(&run->context, file->target);
    struct input *input = run_add_input(run);
    input_open(input, &run->context, file->path, run->environment->input);
    return input;
}

bool run_open_early(struct run *run, struct file *file)
{
    struct input *input = open_bytes(run, file);
    if (input_is_bytecode(input))
        input_close(input);
    else
        file->input = file->original = input;
    return file->input != NULL;
}

struct input *run_open(struct run *run, struct file *file)
{
    struct context *context = &run->context;
    if (file->is_dropped)
        run_stop(run);
    if (file->input)
        return file->input;
    struct input *input = open_bytes(run, file);
    const char *name = input->source.name;
    if (!input_is_bytecode(input))
        return file->input = file->original = input;
    if (file->target)
        fail_at(context, NULL, "'%.400s' is MLIR bytecode, which %s would make text", name,
                run->options.files.in_place ? "--in-place" : "--output");
    if (!run->compiler.command)
        fail_at(context, NULL,
                "'%.400s' is MLIR bytecode; name your compiler with --opt, or turn it into text "
                "first, as with 'mlir-opt FILE | mlir-clone ...'",
                name);
    input_read_all(input);
    input_replace(input, input, compiler_convert(&run->compiler, context, name, input->bytes));
    return file->input = file->original = input;
}

struct text run_read_side_file(struct run *run, const char *path)
{
    struct input *input = run_add_input(run);
    input_open(input, &run->context, path, run->environment->input);
    input_read_all(input);
    VECTOR_PUSH(&run->context, &run->reporter.sources, &input->source);
    VECTOR_PUSH(&run->context, &run->side_paths, path);
    return input->source.text;
}

struct output *run_add_output(struct run *run, const char *path)
{
    VECTOR_PUSH(&run->context, &run->saved, output_create(&run->context, path));
    return VECTOR_LAST(&run->saved);
}

void run_release_output(struct run *run)
{
    report_end_progress(&run->reporter, false);
    output_release(run->output, run->environment->output);
}

/* One note for the whole run. */
static void note_outdated_checks(struct run *run)
{
    const struct file *first = NULL;
    size_t count = 0;
    for (size_t i = run->files.count; i--;) {
        if (run->files.items[i].outdated_line && !run->files.items[i].is_dropped) {
            first = &run->files.items[i];
            count++;
        }
    }
    if (!first)
        return;
    const char *others =
        count > 1 ? arena_format(&run->context, ", and in %zu more of the files", count - 1).start
                  : "";
    report_note(&run->reporter, NULL,
                arena_format(&run->context,
                             "the edit may have outdated the checks near %s:%zu%s; "
                             "--update-checks writes anew those that fail",
                             is_standard(first->path) ? "<stdin>" : first->path,
                             first->outdated_line, others)
                    .start);
}

void run_deliver(struct run *run)
{
    if (run->output->path && (run->output->pieces.count || run->status != EXIT_ERROR))
        VECTOR_PUSH(&run->context, &run->saved, run->output);
    for (size_t i = 0; i < run->saved.count; i++)
        if (!run->saved.items[i]->as_read)
            run_protect_inputs(run, run->saved.items[i]->path);
    if (run->options.files.output_directory)
        make_directories(&run->context, run->options.files.output_directory);
    for (size_t i = 0; i < run->directories.count && !run->options.files.is_dry_run; i++)
        make_directories(&run->context, run->directories.items[i]);
    if (run->saved.count && !run->options.files.is_dry_run)
        outputs_save(&run->context, &run->saved);
    if (run->files.count && action_has(VECTOR_LAST(&run->options.stages).action, ACTION_PRINTS_IR))
        note_outdated_checks(run);
    if (!run->output->path)
        run_release_output(run);
}

void run_report_failure(struct run *run)
{
    struct diagnostic error = run->host.error;
    run->status = EXIT_ERROR;
    if (error.message[0])
        report_error(&run->reporter, &error);
    run->host.error.message[0] = 0;
}

void run_go_on_or_stop(struct run *run, enum status status)
{
    if (status != STATUS_REFUSED || !run->keeps_going)
        host_escape(&run->host, status);
    run_report_failure(run);
}

void run_stop(struct run *run)
{
    run->host.error.message[0] = 0;
    host_escape(&run->host, STATUS_REFUSED);
}
