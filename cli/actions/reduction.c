/* --reduce: checks the input and the test, runs the search, and keeps the best text safe. */
#include <errno.h>
#include <unistd.h>

#include "cli/actions/test_runner.h"
#include "cli/run.h"
#include "cli/system/interrupts.h"
#include "cli/system/process.h"
#include "core/parse/parse.h"

static const double TIMEOUT_FACTOR = 10;
static const double SHORTEST_TIMEOUT = 2; /* seconds */

struct reducer {
    struct tester tester;
    struct run *run;
    struct test_runner runner;
    struct reduction reduction;
    const char *saved_path; /* replaced after each gain; null if output waits for the end */
    struct stat version;    /* of the input, as it was last read or saved */
    struct text best;
    size_t op_count;
    bool has_terminal, shows_progress;
};

static void show_progress(struct reducer *reducer)
{
    if (!reducer->has_terminal || !reducer->best.start)
        return;
    FILE *stream = reducer->run->environment->errors;
    fprintf(stream, "\r%zu ops, %zu bytes, %zu tests\033[K", reducer->op_count,
            reducer->best.length, reducer->runner.test_count);
    fflush(stream);
    reducer->shows_progress = true;
}

static void end_progress(struct reducer *reducer)
{
    if (reducer->shows_progress)
        fputc('\n', reducer->run->environment->errors);
    reducer->shows_progress = false;
}

static void save_once(void *argument)
{
    struct reducer *reducer = argument;
    replace_file(&reducer->run->host, reducer->saved_path, reducer->best,
                 reducer->run->options.in_place ? &reducer->version : NULL);
}

/* Saving gives way to a signal, but this text is just what an interrupt must leave. */
static void save(struct reducer *reducer)
{
    struct host *host = &reducer->run->host;
    enum status status = reducer->saved_path ? host_guard(host, save_once, reducer) : STATUS_OK;
    if (status == STATUS_REFUSED && is_interrupted())
        save_once(reducer);
    else if (status != STATUS_OK)
        host_escape(host, status);
}

static void start(struct tester *tester, size_t slot, struct text candidate)
{
    runner_start(&((struct reducer *)tester)->runner, slot, candidate);
    show_progress((struct reducer *)tester);
}

static enum verdict await(struct tester *tester, size_t slot)
{
    return runner_wait(&((struct reducer *)tester)->runner, slot);
}

static enum verdict cancel(struct tester *tester, size_t slot)
{
    return runner_cancel(&((struct reducer *)tester)->runner, slot);
}

static bool wants_stop(struct tester *tester)
{
    (void)tester;
    return is_interrupted();
}

static void improve(struct tester *tester, struct text best, size_t op_count)
{
    struct reducer *reducer = (struct reducer *)tester;
    reducer->best = best;
    reducer->op_count = op_count;
    save(reducer);
    show_progress(reducer);
}

static enum verdict test_now(struct reducer *reducer, struct text text)
{
    start(&reducer->tester, 0, text);
    return await(&reducer->tester, 0);
}

/* How the latest test_now ended. */
static struct text outcome(struct reducer *reducer)
{
    struct context *context = &reducer->run->context;
    const struct test_slot *slot = &reducer->runner.slots[0];
    struct text ending = slot->report.is_timed_out ? arena_format(context, "took over %g seconds",
                                                                  reducer->runner.timeout)
                                                   : describe_status(context, slot->report.status);
    return arena_format(context, "the %s %s", slot->is_verifying ? "compiler" : "test",
                        ending.start);
}

static const char *expectation(struct reducer *reducer)
{
    const struct options *options = &reducer->run->options;
    const struct test_slot *slot = &reducer->runner.slots[0];
    for (size_t i = 0; i < options->failure_texts.count; i++)
        if (!slot->has_seen[i])
            return arena_format(&reducer->run->context, "print '%.200s'",
                                options->failure_texts.items[i])
                .start;
    if (options->wants_crash)
        return "die of a signal";
    return options->failure_texts.count ? "fail"
                                        : "exit with 0, unless --fails-with or --crashes is given";
}

static _Noreturn void fail_boring_input(struct reducer *reducer)
{
    struct run *run = reducer->run;
    struct ending_report *report = &reducer->runner.slots[0].report;
    struct diagnostic error = {0};
    snprintf(error.message, sizeof error.message,
             "the input is not interesting: %s, and it must %s", outcome(reducer).start,
             report->is_timed_out ? "end in time" : expectation(reducer));
    report_error(&run->reporter, &error);
    struct text rest = buffer_text(&report->output);
    report_note(&run->reporter, NULL, rest.length ? "it printed:" : "it printed nothing");
    while (rest.length)
        report_quoted(&run->reporter, text_take_line(&rest));
    if (report->is_clipped)
        report_quoted(&run->reporter, TEXT("..."));
    run->host.error.message[0] = 0;
    host_escape(&run->host, STATUS_REFUSED);
}

/* False if it is interrupted. Candidates need verify only if the input does. */
static bool test_input(struct reducer *reducer, struct text text)
{
    struct test_runner *runner = &reducer->runner;
    runner->verifier = reducer->run->compiler.command;
    enum verdict verdict = test_now(reducer, text);
    if (verdict == VERDICT_BORING && runner->slots[0].is_verifying) {
        runner->verifier = NULL;
        reducer->reduction.compiler = NULL;
        verdict = test_now(reducer, text);
    }
    if (verdict == VERDICT_BORING)
        fail_boring_input(reducer);
    double timeout = TIMEOUT_FACTOR * runner->slots[0].report.seconds;
    if (runner->timeout <= 0)
        runner->timeout = timeout > SHORTEST_TIMEOUT ? timeout : SHORTEST_TIMEOUT;
    return verdict == VERDICT_INTERESTING;
}

static void test_empty_file(struct reducer *reducer)
{
    struct run *run = reducer->run;
    reducer->reduction.may_be_empty = test_now(reducer, TEXT("")) == VERDICT_INTERESTING;
    if (!reducer->reduction.may_be_empty)
        return;
    end_progress(reducer);
    if (run->options.in_place && !reducer->reduction.kept.count)
        fail_at(&run->context, NULL,
                "the empty file is interesting too, so --in-place would leave nothing");
    warn_at(&run->context, NULL,
            "the empty file is interesting too; the test may not depend on its input");
}

static void test_result(struct reducer *reducer)
{
    enum verdict verdict = test_now(reducer, reducer->best);
    end_progress(reducer);
    if (verdict == VERDICT_BORING)
        warn_at(&reducer->run->context, NULL,
                "the result was interesting once, but now %s; the test does not always give the "
                "same answer",
                outcome(reducer).start);
}

static void search(void *argument)
{
    struct reducer *reducer = argument;
    struct run *run = reducer->run;
    struct op *root = reducer->reduction.input->root;
    struct text input = text_between(root->start, root->end);
    if (!interrupts_catch())
        fail_at(&run->context, NULL, "cannot run tests: %s", strerror(errno));
    if (!test_input(reducer, input))
        return;
    reducer->best = input;
    for (struct op *op = root; (op = walk_next(op, root));)
        reducer->op_count++;
    if (!run->options.in_place)
        save(reducer);
    test_empty_file(reducer);
    reducer->best = reduce(&run->context, &reducer->reduction);
    if (!is_interrupted())
        test_result(reducer);
    end_progress(reducer);
    if (reducer->saved_path)
        return;
    output_write(run->output, reducer->best);
    if (run->output->path)
        outputs_save(&run->context, &(output_vector){.items = &run->output, .count = 1});
    else
        output_release(run->output, run->environment->output);
}

static match_vector select_kept(struct run *run, struct document *document)
{
    const string_vector *selectors = &run->options.kept;
    match_vector kept = {0};
    for (size_t i = 0; i < selectors->count; i++) {
        struct program *program = program_create(&run->context, &run->registry);
        struct selector *selector = selector_create(program);
        selector_add(program, selector, text_from(selectors->items[i]), NO_TEXT);
        program_finish(program);
        match_vector matches = matcher_select(program_run(program, document), selector);
        if (!matches.count)
            fail_at(&run->context, selectors->items[i], "--keep selects nothing");
        for (size_t j = 0; j < matches.count; j++)
            VECTOR_PUSH(&run->context, &kept, matches.items[j]);
    }
    return kept;
}

/* A device or a pipe cannot be replaced, so it gets the result alone. */
static const char *path_to_save(struct run *run, const char *input_path)
{
    const char *path = run->options.in_place ? input_path : run->output->path;
    if (!path)
        return NULL;
    if (run->output->as_read)
        fail_at(&run->context, NULL, "'%.400s' is the input; to replace it, use --in-place", path);
    struct destination destination = destination_find(&run->context, path);
    destination_require_writable(&destination);
    return destination.target ? path : NULL;
}

/* Into memory of its own, since a test may write the file. */
static struct source *read_input(struct run *run, const char *path, struct stat *version)
{
    struct input *input = run_open_ir(run, path);
    input_read_all(input);
    *version = input->status;
    struct text text = input->source.text;
    struct text first_dump = find_marker_line(text, DUMP_MARKER);
    if (first_dump.start &&
        find_marker_line(text_between(text_end(first_dump), text_end(text)), DUMP_MARKER).start)
        fail_at(&run->context, NULL,
                "'%.400s' is a log; take one dump out of it first, with --cat --chunk N",
                input->source.name);
    char *copy = arena_array(&run->context, text.length + SOURCE_PADDING, 1);
    memcpy(copy, text.start, text.length);
    mapped_file_check(&input->mapped);
    struct source *source = ARENA_NEW(&run->context, struct source);
    source_init(source, &run->context, input->source.name, (struct text){copy, text.length});
    input_close(input);
    return source;
}

void run_reduction(struct run *run)
{
    const char *path = run->options.files.items[0];
    if (run->options.in_place)
        destination_require_file(&run->context, path);
    struct stat version;
    struct source *source = run->reporter.input = read_input(run, path, &version);
    size_t jobs = run->pool.size ? run->pool.size : 1;
    struct reducer reducer = {
        {jobs, start, await, cancel, wants_stop, improve},
        run,
        .saved_path = path_to_save(run, path),
        .version = version,
        .has_terminal = isatty(fileno(run->environment->errors)),
    };
    struct document *document = parse_document(&run->context, &run->registry, source, source->text);
    struct compiler *compiler = run->compiler.command ? &run->compiler.compiler : NULL;
    if (compiler)
        document_use_compiler(document, compiler);
    reducer.reduction = (struct reduction){document, select_kept(run, document), compiler,
                                           .tester = &reducer.tester};
    runner_init(&reducer.runner, &run->context, &run->options, path, jobs);
    enum status status = host_guard(&run->host, search, &reducer);
    runner_stop(&reducer.runner);
    end_progress(&reducer);
    interrupts_release();
    if (status != STATUS_OK)
        host_escape(&run->host, status);
}
