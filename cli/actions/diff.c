/* Compares two files, chunk by chunk if they are split, or the dumps of a log. */
#include "cli/actions/dump_changes.h"
#include "cli/choice.h"
#include "cli/output/escape.h"
#include "core/compare/chunk_pairing.h"
#include "core/compare/compare.h"
#include "core/lit/differences.h"

struct side {
    struct job job; /* first, so that the job leads here */
    struct input *input;
    VECTOR(struct chunk *) chunks;
    text_vector texts; /* of those */
    struct compared compared;
};

struct diff {
    struct side sides[2];
    struct dump_walk walk;
};

static bool uses_color(const struct run *run)
{
    return run->environment->is_output_terminal && run->environment->allows_color &&
           !run->output->path;
}

/* True if the two differ. */
static bool write_diff(struct stage *stage, struct compared before, struct compared after)
{
    struct run *run = stage->run;
    bool differs =
        !compare_documents(&run->context, before, after, uses_color(run), &run->output->sink);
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

/* Chunks without IR have no partners. */
static void read_chunks(struct stage *stage, struct side *side)
{
    struct context *context = &stage->run->context;
    struct chunk_reader reader = stage_read_chunks(stage, side->input);
    struct chunk *chunk = stage->choice ? choose_chunk(stage, &reader) : chunk_next(&reader);
    for (; chunk; chunk = stage->choice ? NULL : chunk_next(&reader)) {
        if (!stage->choice && (!chunk->number || !text_trim(chunk->text).length)) {
            chunk_release(chunk);
            continue;
        }
        VECTOR_PUSH(context, &side->chunks, chunk);
        VECTOR_PUSH(context, &side->texts, chunk->text);
    }
}

static void begin_chunk(struct stage *stage, struct side *side, size_t index)
{
    job_release(&side->job);
    job_init(&side->job, stage,
             index == NO_CHUNK ? chunk_of_nothing(side->input) : side->chunks.items[index]);
}

static void read_side(struct job *job)
{
    struct buffer label = {.context = &job->context};
    append_printable(&label, text_from(job->chunk->source.name));
    const match_vector *selection = job_select(job);
    ((struct side *)job)->compared =
        (struct compared){job->document, selection, .label = buffer_finish(&label)};
}

/* False unless both files are tests, and their directives count. */
static bool compare_directives(struct stage *stage, const struct side sides[2])
{
    struct run *run = stage->run;
    struct compared_test tests[2];
    for (size_t i = 0; i < 2; i++) {
        struct input *input = sides[i].input;
        struct buffer label = {.context = &run->context};
        if (!input->test || stage->selector)
            return false;
        append_printable(&label, text_from(input->source.name));
        tests[i] = (struct compared_test){input->test, &input->source, buffer_finish(&label),
                                          TEXT_LIST(sides[i].texts), !stage->choice};
    }
    if (!compare_tests(&run->context, &run->registry, tests, uses_color(run), &run->output->sink))
        run->status = EXIT_DIFFERENT;
    return true;
}

/* Bodies with the same bytes need not be built, but the others are best built as they are read. */
static bool differ_throughout(struct text a, struct text b)
{
    size_t third = (a.length < b.length ? a.length : b.length) / 3;
    return memcmp(a.start, b.start, third) != 0 &&
           memcmp(text_end(a) - third, text_end(b) - third, third) != 0;
}

static void compare_files(struct stage *stage, struct side sides[2])
{
    struct run *run = stage->run;
    for (size_t i = 0; i < 2; i++) {
        sides[i].input = run_open(run, &run->files.items[i]);
        read_chunks(stage, &sides[i]);
    }
    bool are_tests = compare_directives(stage, sides);
    chunk_pair_vector pairs =
        pair_chunks(&run->context, TEXT_LIST(sides[0].texts), TEXT_LIST(sides[1].texts));
    for (size_t i = 0; i < pairs.count; i++) {
        begin_chunk(stage, &sides[0], pairs.items[i].before);
        begin_chunk(stage, &sides[1], pairs.items[i].after);
        stage->needs_every_op = !stage->selector && differ_throughout(sides[0].job.chunk->text,
                                                                      sides[1].job.chunk->text);
        for (size_t side = 0; are_tests && side < 2; side++) /* a chunk may be meant not to parse */
            sides[side].job.file = &run->files.items[side];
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
