#include "cli/actions/rewriting.h"
#include "cli/patterns.h"
#include "core/lit/upkeep.h"
#include "core/pattern/sweep.h"
#include "core/stage/stage.h"

enum {
    MAX_SWEEPS = 100, /* and passes of one sweep */
    MAX_GROWTH = 100,
    ALWAYS_ALLOWED_SIZE = 64 << 20,
};

struct settings {
    selector_argument_vector arguments;
    bool repeats;

    rule_vector rules;
    struct program *program;
    struct near_miss miss;
    const char *excuse; /* for a run that rewrites nothing; or null */

    /* The text between two passes. A diagnostic may point into it after its job has failed. */
    struct buffer texts[2], marks;
    struct chunk chunk;
};

static const struct flag flags[] = {
    {"rules", "FILE", "rewrite by the rules of a file",
     READ_INTO(read_selector_argument, struct settings, arguments), .value = true, .repeats = true,
     .example = "--rules simplify.rules --repeat a.mlir", .implies_action = true},
    {"repeat", NULL, "sweep again until no rule matches",
     READ_INTO(flag_switch, struct settings, repeats)},
    {0},
};

static void prepare(struct stage *stage, void *argument)
{
    struct settings *settings = argument;
    struct run *run = stage->run;
    settings->program = program_create(&run->context, &run->registry);
    compile_rules(run, settings->program, &settings->arguments, NULL, &settings->rules);
    if (stage->program)
        program_finish(settings->program);
    else /* the stage finishes it, and has the parser build the bodies that it needs */
        stage->program = settings->program;
    settings->texts[0].context = settings->texts[1].context = &run->context;
    settings->marks.context = &run->context;
    const struct select_options *select = settings_of(stage->options, &select_flags);
    stage->may_select_nothing = select->allows_empty;
    stage->outcome = "rewritten";
}

static void look_for_excuse(struct job *job, struct settings *settings, const struct sweep *sweep)
{
    struct run *run = job->stage->run;
    if (sweep->skip_count) {
        settings->excuse = ", since each match was skipped";
        settings->miss.effort = SIZE_MAX;
    }
    const char *miss = describe_near_miss(run, settings->program, job->document, &settings->miss);
    struct buffer names = {.context = &run->context};
    if (!miss && !settings->excuse)
        program_suggest(settings->program, job->document, &names);
    if (miss || names.length)
        settings->excuse = miss ? miss : buffer_finish(&names).start;
}

/* The filters wait for the last pass. A test's upkeep would take a case that is replaced for one
 * that is erased, and drop its checks. */
static void print_pass(struct job *job, const struct sweep *sweep, struct rewriter *rewriter,
                       struct buffer *out)
{
    note_outdated(job, sweep->symbol_place);
    if (job_test(job) && !sweep->symbol_place) {
        struct kept_chunk kept = commit_with_upkeep(
            rewriter, &(struct upkeep){job_test(job), .selection = &job->selection});
        note_outdated(job, kept.outdated);
        buffer_append(out, kept.text);
        return;
    }
    struct text_sink sink = text_sink(out);
    rewriter_commit(rewriter);
    print_op_tree(job->document, rewriter->root, 0, &sink.sink);
}

/* Gives the job a new document, of the text that the pass has made. */
static void start_next_pass(struct job *job, struct settings *settings, struct sweep *sweep,
                            struct rewriter *rewriter)
{
    struct run *run = job->stage->run;
    struct buffer out = settings->texts[1];
    settings->texts[1] = settings->texts[0];
    settings->texts[0] = out;
    settings->texts[0].length = settings->marks.length = 0;
    print_pass(job, sweep, rewriter, &settings->texts[0]);
    sweep_leave(sweep, job->document, &settings->marks);

    struct chunk *chunk = &settings->chunk;
    struct source *original = &job->chunk->source;
    chunk->text = stage_text(&settings->texts[0]);
    job->matcher = NULL;
    context_destroy(&job->context);
    context_init(&job->context, &run->host, chunk->text.length / 8);
    source_init_part(&chunk->source, original, chunk->text,
                     source_locate(original, job->chunk->text.start).line);
    chunk->source.context = &job->context;
    chunk->source.name = arena_format(&job->context, "%s, as rewritten", original->name).start;
    run->reporter.input = &chunk->source;
    job->document = stage_parse_chunk(job->stage, &job->context, job->registry, chunk);
    sweep_enter(sweep, job->document, buffer_text(&settings->marks));
    *rewriter = rewriter_begin(job->document);
}

static void check_limits(struct job *job, size_t sweep_count, size_t pass_count)
{
    size_t size = op_text(job->document->root).length;
    if (sweep_count > MAX_SWEEPS)
        fail_at(&job->context, NULL, "--repeat: rules still match in '%.400s' after %d sweeps",
                job->chunk->source.name, MAX_SWEEPS);
    if (pass_count > MAX_SWEEPS)
        fail_at(&job->context, NULL,
                "in '%.400s', matches that copy their regions nest more than %d deep",
                job->chunk->source.name, MAX_SWEEPS);
    if (size > ALWAYS_ALLOWED_SIZE && size / MAX_GROWTH >= job->chunk->text.length)
        fail_at(&job->context, NULL, "the rules have made '%.400s' %d times its size",
                job->chunk->source.name, MAX_GROWTH);
}

static void finish_sweeps(struct job *job, struct settings *settings, struct sweep *sweep,
                          struct rewriter *rewriter)
{
    size_t sweep_count = 0;
    size_t pass_count = 0;
    while (sweep->is_unfinished || (sweep->repeats && sweep->rewrite_count)) {
        pass_count = sweep->is_unfinished ? pass_count + 1 : 0;
        sweep_count += !sweep->is_unfinished;
        start_next_pass(job, settings, sweep, rewriter);
        check_limits(job, sweep_count, pass_count);
        sweep_run(sweep, rewriter);
    }
    if (job_test(job) && sweep->symbol_place)
        start_next_pass(job, settings, sweep, rewriter);
}

static void run_chunk(struct job *job)
{
    struct stage *stage = job->stage;
    struct settings *settings = stage->settings;
    struct sweep sweep = {&settings->rules, settings->program, .repeats = settings->repeats};
    if (job_select(job))
        sweep_limit(&sweep, &job->context, &job->selection);
    job->selection = (match_vector){0}; /* the stage counts what is rewritten instead */
    struct rewriter rewriter = rewriter_begin(job->document);
    sweep_run(&sweep, &rewriter);
    size_t count = sweep.rewrite_count;
    if (!count && !stage->selected_count)
        look_for_excuse(job, settings, &sweep);
    finish_sweeps(job, settings, &sweep, &rewriter);
    stage->selected_count += count; /* before the printing, which then need not be held back */
    output_write(job->output, stage->copies_all ? job->chunk->head : NO_TEXT);
    print_rewritten(job, &rewriter, job->output);
    output_write(job->output, stage->copies_all ? job->chunk->trailer : NO_TEXT);
}

/* A selector that finds nothing has a suggestion of its own. */
static void finish(struct stage *stage, void *argument)
{
    const struct settings *settings = argument;
    if (!stage->suggestion)
        stage->suggestion = settings->excuse;
}

const struct action rewrite_action = {
    {"rewrite", "RULE", "apply 'PATTERN => REPLACEMENT', in MLIR's own text",
     READ_INTO(read_selector_argument, struct settings, arguments), .repeats = true},
    "--rewrite '%r = arith.andi %x, %x : $T => %x' a.mlir",
    ACTION_TAKES_SELECTOR | ACTION_EDITS,
    {NULL, flags, sizeof(struct settings), .prepare = prepare, .finish = finish},
    {FILTER_GROUPS},
    .run_chunk = run_chunk,
    .pass_over = copy_chunk,
};
