/* Compares two files, chunk by chunk if they are split, or the dumps of a log. */
#include "cli/actions/dump_changes.h"
#include "cli/choice.h"
#include "cli/output/escape.h"
#include "core/compare/compare.h"

struct side {
    struct job job; /* first, so that the job leads here */
    struct chunk_reader reader;
    struct compared compared;
};

struct diff {
    struct side sides[2];
    struct dump_walk walk;
    bool has_mixed_forms;
};

static const struct op *first_op(struct compared side)
{
    const struct op *root = side.document->root;
    return side.parts && side.part != root ? side.part : op_regions(root)->first->first;
}

/* MLIR prints IR that does not verify in generic form. */
static void warn_of_forms(struct stage *stage, const struct op *before, const struct op *after)
{
    struct diff *diff = stage->settings;
    if (!before || !after || !((before->flags ^ after->flags) & OP_GENERIC) ||
        diff->has_mixed_forms)
        return;
    diff->has_mixed_forms = true;
    warn_at(&stage->run->context, NULL,
            "one side is in generic form and the other is not, so all ops differ; print both "
            "with --mlir-print-op-generic");
}

/* True if the two differ. */
static bool write_diff(struct stage *stage, struct compared before, struct compared after)
{
    struct run *run = stage->run;
    warn_of_forms(stage, first_op(before), first_op(after));
    bool uses_color = run->environment->is_output_terminal && run->environment->allows_color &&
                      !run->output->path;
    bool differs = !compare_documents(&run->context, before, after, uses_color, &run->output->sink);
    if (differs && run->status == EXIT_DONE)
        run->status = EXIT_DIFFERENT;
    return differs;
}

/* The dumps of a log */

/* A side without the part has the document of the dump in hand, for lines to count from. */
static struct compared describe_side(struct change change, const struct dumped *side,
                                     const char *when)
{
    struct buffer label = {.context = &change.dump->job.context};
    append_printable(&label, change.after->sighting.part->name);
    buffer_string(&label, when);
    append_printable(&label, (change.pass ? change.pass : &side->marker)->title);
    if (side->chunk_number)
        buffer_append(&label, arena_format(label.context, ", chunk %zu", side->chunk_number));
    const struct kept_dump *dump = side->dump ? side->dump : change.dump;
    bool is_whole = !dump->job.stage->selector || side->sighting.is_selected;
    return (struct compared){dump->job.document, is_whole ? NULL : &side->sighting.selection,
                             buffer_finish(&label), side->sighting.op, &dump->sightings.ops};
}

static bool has_interest(const struct stage *stage, const struct sighting *sighting)
{
    return !stage->selector || sighting->is_selected || sighting->selection.count;
}

static bool show_change(struct change change)
{
    struct stage *stage = change.dump->job.stage;
    return (has_interest(stage, &change.before->sighting) ||
            has_interest(stage, &change.after->sighting)) &&
           write_diff(stage,
                      describe_side(change, change.before, change.pass ? " before " : " after "),
                      describe_side(change, change.after, change.pass ? " after " : " before "));
}

static void compare_dumps(struct stage *stage, struct dump_walk *walk)
{
    size_t number;
    if (stage->choice && stage->choice[0] == '-' && choice_is_number(stage->choice, &number))
        fail_at(&stage->run->context, stage->choice,
                "--diff counts the chunks of a log from its start only");
    *walk = (struct dump_walk){show_change, true, .usage = "--diff takes two files, or a log"};
    walk_dumps(stage, walk);
}

/* Two files */

/* False if the side has no more, and then its chunk is empty. Chunks without IR have no partners,
 * so a dump's marker line does not shift the others. */
static bool advance(struct stage *stage, struct side *side)
{
    struct chunk *chunk = NULL;
    if (stage->choice && !side->job.stage)
        chunk = choose_chunk(stage, &side->reader);
    job_release(&side->job);
    while (!stage->choice && (chunk = chunk_next(&side->reader)) &&
           (!chunk->number || !text_trim(chunk->text).length))
        chunk_release(chunk);
    job_init(&side->job, stage, chunk ? chunk : chunk_of_nothing(side->reader.input));
    return chunk != NULL;
}

static void read_side(struct job *job)
{
    struct buffer label = {.context = &job->context};
    append_printable(&label, text_from(job->chunk->source.name));
    const match_vector *selection = job_select(job);
    ((struct side *)job)->compared =
        (struct compared){job->document, selection, .label = buffer_finish(&label)};
}

static void compare_files(struct stage *stage, struct side sides[2])
{
    struct run *run = stage->run;
    for (size_t i = 0; i < 2; i++)
        sides[i].reader = stage_read_chunks(stage, run_open(run, &run->files.items[i]));
    for (;;) {
        bool has_chunk = advance(stage, &sides[0]);
        if (!advance(stage, &sides[1]) && !has_chunk)
            break;
        bool is_read = job_guard(&sides[0].job, read_side);
        if (job_guard(&sides[1].job, read_side) && is_read)
            write_diff(stage, sides[0].compared, sides[1].compared);
        limit_held_output(stage);
    }
    mapped_files_check();
}

static void prepare(struct stage *stage, void *settings)
{
    (void)settings;
    const string_vector *paths = &stage->run->options.files.paths;
    if (paths->count > 2 || stage->run->files.count != paths->count ||
        (paths->count == 2 && strcmp(paths->items[0], "-") == 0 &&
         strcmp(paths->items[1], "-") == 0))
        fail_at(&stage->run->context, NULL,
                "--diff takes two files or one log; a selector goes after -s");
}

static void run(struct stage *stage)
{
    struct diff *diff = stage->settings;
    if (stage->run->files.count == 2)
        compare_files(stage, diff->sides);
    else
        compare_dumps(stage, &diff->walk);
}

static void release(void *settings)
{
    struct diff *diff = settings;
    job_release(&diff->sides[0].job);
    job_release(&diff->sides[1].job);
    dump_walk_release(&diff->walk);
}

const struct action diff_action = {
    {"diff", .help = "compare two files, or the dumps of a log"},
    "--diff expected.mlir actual.mlir",
    ACTION_TAKES_SELECTOR | ACTION_JOINS_FILES,
    {.settings_size = sizeof(struct diff), .prepare = prepare},
    .run = run,
    .release = release,
};
