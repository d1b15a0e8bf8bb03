/* --reduce: checks the input and the test, runs the search, and keeps the best text safe. */
#include "cli/actions/test_runner.h"
#include "cli/stage.h"
#include "cli/system/interrupts.h"
#include "cli/system/process.h"
#include "core/parse/parse.h"
#include "core/stage/stage.h"

#include <errno.h>

enum {
    MAX_TIMEOUT = 1000000
};

static const double TIMEOUT_FACTOR = 10;
static const double SHORTEST_TIMEOUT = 2; /* seconds */

struct reducer {
    struct tester tester; /* first, so that it leads here */
    struct test test;
    double timeout; /* in seconds; 0 for the default */
    bool keeps_signature;
    string_vector kept;
    struct selector **kept_selectors;

    struct run *run;
    struct file *file;
    struct test_runner runner;
    struct reduction reduction;
    const char *saved_path; /* replaced after each gain; null if output waits for the end */
    struct text best;
    size_t op_count;
};

static void read_timeout(const struct flag_use *use)
{
    char *end;
    double seconds = strtod(use->argument, &end);
    if (*end || !(seconds > 0 && seconds <= (double)MAX_TIMEOUT))
        fail_at(use->context, use->argument, "expected a number of seconds, above 0 and at most %d",
                MAX_TIMEOUT);
    ((struct reducer *)use->settings)->timeout = seconds;
}

#define INTO(reader, member) READ_INTO(reader, struct reducer, member)

static const struct flag flags[] = {
    {"fails-with", "TEXT", "the test must fail and print this", INTO(flag_list, test.failure_texts),
     .repeats = true},
    {"crashes", NULL, "the test must die of a signal", INTO(flag_switch, test.wants_crash)},
    {"timeout", "SECONDS", "the time that one test may take", .read = read_timeout},
    {"keep", "SEL", "these ops stay in the reduced file", INTO(flag_list, kept), .repeats = true},
    {"keep-signature", NULL, "the entry function keeps its name and arguments",
     INTO(flag_switch, keeps_signature)},
    {0},
};

static void show_progress(struct reducer *reducer)
{
    if (reducer->best.start)
        report_progress(&reducer->run->reporter, "%zu ops, %zu bytes, %zu tests", reducer->op_count,
                        reducer->best.length, reducer->runner.test_count);
}

static void save_once(void *argument)
{
    struct reducer *reducer = argument;
    replace_file(&reducer->run->host, reducer->saved_path, reducer->best,
                 reducer->file->target ? &reducer->file->original->status : NULL);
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

static struct text run_passes(struct tester *tester, struct context *context, struct text text,
                              struct text pipeline)
{
    struct buffer command = {.context = context};
    buffer_string(&command, ((struct reducer *)tester)->run->compiler.command);
    buffer_string(&command, " --pass-pipeline=");
    append_shell_word(&command, arena_text(context, pipeline).start);
    struct shell_compiler compiler = shell_compiler(buffer_finish(&command).start);
    return compiler_convert(&compiler, context, "", text);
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
    const struct children *children = &reducer->runner.children;
    struct text ending = children->items[0].is_timed_out
                             ? arena_format(context, "took over %g seconds", children->timeout)
                             : describe_status(context, children->items[0].status);
    return arena_format(context, "the %s %s",
                        reducer->runner.slots[0].is_verifying ? "compiler" : "test", ending.start);
}

static const char *expectation(struct reducer *reducer)
{
    const string_vector *texts = &reducer->test.failure_texts;
    if (reducer->runner.children.items[0].is_timed_out)
        return "end in time";
    for (size_t i = 0; i < texts->count; i++)
        if (!reducer->runner.slots[0].has_seen[i])
            return arena_format(&reducer->run->context, "print '%.200s'", texts->items[i]).start;
    if (reducer->test.wants_crash)
        return "die of a signal";
    return texts->count ? "fail" : "exit with 0, unless --fails-with or --crashes is given";
}

static _Noreturn void fail_boring_input(struct reducer *reducer)
{
    struct run *run = reducer->run;
    struct test_slot *slot = &reducer->runner.slots[0];
    struct diagnostic error = {0};
    snprintf(error.message, sizeof error.message,
             "the input is not interesting: %s, and it must %s", outcome(reducer).start,
             expectation(reducer));
    report_error(&run->reporter, &error);
    struct text rest = buffer_text(&slot->excerpt);
    report_note(&run->reporter, NULL, rest.length ? "it printed:" : "it printed nothing");
    while (rest.length)
        report_quoted(&run->reporter, text_take_line(&rest));
    if (slot->is_clipped)
        report_quoted(&run->reporter, TEXT("..."));
    run_stop(run);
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
    double timeout = TIMEOUT_FACTOR * runner->slots[0].seconds;
    if (runner->children.timeout <= 0)
        runner->children.timeout = timeout > SHORTEST_TIMEOUT ? timeout : SHORTEST_TIMEOUT;
    return verdict == VERDICT_INTERESTING;
}

static void test_empty_file(struct reducer *reducer)
{
    struct run *run = reducer->run;
    reducer->reduction.may_be_empty = test_now(reducer, TEXT("")) == VERDICT_INTERESTING;
    if (!reducer->reduction.may_be_empty)
        return;
    if (run->options.files.in_place && !reducer->reduction.kept.count)
        fail_at(&run->context, NULL,
                "the empty file is interesting too, so --in-place would leave nothing");
    warn_at(&run->context, NULL,
            "the empty file is interesting too; the test may not depend on its input");
}

static void test_result(struct reducer *reducer)
{
    enum verdict verdict = test_now(reducer, reducer->best);
    report_end_progress(&reducer->run->reporter, true);
    if (verdict == VERDICT_BORING)
        warn_at(&reducer->run->context, NULL,
                "the result was interesting once, but now %s; the test does not always give the "
                "same answer",
                outcome(reducer).start);
}

/* An interrupt ends the search, and the run raises its signal once the best text is out. */
static void search(struct reducer *reducer)
{
    struct run *run = reducer->run;
    struct op *root = reducer->reduction.input->root;
    struct text input = text_between(root->start, root->end);
    if (!interrupts_catch())
        fail_at(&run->context, NULL, "cannot run tests: %s", strerror(errno));
    if (!test_input(reducer, input))
        run_stop(run);
    reducer->best = input;
    for (struct op *op = root; (op = walk_next(op, root));)
        reducer->op_count++;
    if (!reducer->file->target)
        save(reducer);
    test_empty_file(reducer);
    reducer->best = reduce(&run->context, &reducer->reduction);
    if (!is_interrupted())
        test_result(reducer);
    report_end_progress(&run->reporter, true);
}

static match_vector select_kept(const struct stage *stage, struct document *document)
{
    const struct reducer *reducer = stage->settings;
    struct matcher *matcher = stage->program ? program_run(stage->program, document) : NULL;
    match_vector kept = {0};
    for (size_t i = 0; i < reducer->kept.count; i++) {
        match_vector matches = matcher_select(matcher, reducer->kept_selectors[i]);
        if (!matches.count)
            fail_at(document->context, reducer->kept.items[i], "--keep selects nothing");
        for (size_t j = 0; j < matches.count; j++)
            VECTOR_PUSH(document->context, &kept, matches.items[j]);
    }
    return kept;
}

/* A device or a pipe cannot be replaced, so it gets the result alone. */
static const char *path_to_save(const struct stage *stage, const struct file *file)
{
    struct run *run = stage->run;
    const char *path = file->target ? file->target : run->output->path;
    if (file->target && !run->options.files.in_place)
        fail_at(&run->context, NULL, "'%.400s' is the input; to replace it, use --in-place", path);
    if (!path)
        return NULL;
    if (!file->target)
        run_protect_inputs(run, path);
    struct destination destination = destination_find(&run->context, path);
    destination_require_writable(&destination);
    return destination.target && stage->is_last && !run->options.files.is_dry_run ? path : NULL;
}

/* Into memory of its own, since a test may write the file. */
static struct source *read_input(struct run *run, struct file *file)
{
    struct input *input = run_open(run, file);
    input_read_all(input);
    struct text text = input->source.text;
    struct text first_dump = find_marker_line(text, DUMP_MARKER);
    if (first_dump.start &&
        find_marker_line(text_between(text_end(first_dump), text_end(text)), DUMP_MARKER).start)
        fail_at(&run->context, NULL,
                "'%.400s' is a log; take one dump out of it first, with --cat --chunk N",
                input->source.name);
    if (file->original->mapped.start) {
        struct buffer copy = {.context = &run->context};
        buffer_append(&copy, file->original->bytes);
        input_replace(file->original, file->original, stage_text(&copy));
    }
    return &input->source;
}

static void prepare(struct stage *stage, void *settings)
{
    struct reducer *reducer = settings;
    struct run *run = reducer->run = stage->run;
    if (run->files.count != 1)
        fail_at(&run->context, NULL, "--reduce takes one file and no selector");
    reducer->file = &run->files.items[0];
    reducer->saved_path = path_to_save(stage, reducer->file);
    reducer->kept_selectors =
        arena_array(&run->context, reducer->kept.count, sizeof(struct selector *));
    for (size_t i = 0; i < reducer->kept.count; i++)
        reducer->kept_selectors[i] = stage_compile(stage, &reducer->kept.items[i], 1);
}

static void run_reduction(struct stage *stage)
{
    struct reducer *reducer = stage->settings;
    struct run *run = stage->run;
    struct source *source = run->reporter.input = read_input(run, reducer->file);
    struct document *document = parse_document(&run->context, &run->registry, source, source->text);
    struct compiler *compiler = run->compiler.command ? &run->compiler.compiler : NULL;
    if (compiler)
        document_use_compiler(document, compiler);
    size_t jobs = run->pool.size ? run->pool.size : 1;
    reducer->tester = (struct tester){
        jobs, start, await, cancel, wants_stop, improve, compiler ? run_passes : NULL};
    reducer->reduction =
        (struct reduction){document, select_kept(stage, document), compiler, &reducer->tester,
                           .keeps_signature = reducer->keeps_signature};
    reducer->runner = runner_create(&run->context, &reducer->test, reducer->file->path, jobs);
    reducer->runner.children.timeout = reducer->timeout;
    search(reducer);
    output_write(stage_output(stage, reducer->file), reducer->best);
}

static void release(void *settings)
{
    runner_stop(&((struct reducer *)settings)->runner);
}

const struct action reduce_action = {
    {"reduce", "COMMAND", "find a small file on which this test still succeeds",
     INTO(flag_string, test.command)},
    "--reduce 'my-opt --my-pass {}' --crashes a.mlir -o small.mlir",
    ACTION_PRINTS_IR | ACTION_JOINS_FILES,
    {NULL, flags, sizeof(struct reducer), .prepare = prepare},
    .refuses = "allow-empty split-input-file chunk keep-going verify",
    .run = run_reduction,
    .release = release,
};
