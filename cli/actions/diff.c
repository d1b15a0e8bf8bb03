/* Compares two files, chunk by chunk if they are split. */
#include "cli/actions/comparisons.h"

#include "cli/output/escape.h"

struct diff_side {
    struct job job; /* first, so that a guard's argument leads here */
    struct input *input;
    struct chunk_reader reader;
    struct chunk *chunk; /* null after the last */
    struct chunk nothing;
    struct compared compared;
};

static const struct op *first_op(struct compared side)
{
    const struct op *root = side.document->root;
    return side.parts && side.part != root ? side.part : op_regions(root)->first->first;
}

/* MLIR prints IR that does not verify in generic form. */
static void warn_of_forms(struct run *run, const struct op *before, const struct op *after)
{
    if (!before || !after || !((before->flags ^ after->flags) & OP_GENERIC) || run->has_mixed_forms)
        return;
    run->has_mixed_forms = true;
    warn_at(&run->context, NULL,
            "one side is in generic form and the other is not, so all ops differ; print both "
            "with --mlir-print-op-generic");
}

void write_diff(struct run *run, struct compared before, struct compared after)
{
    warn_of_forms(run, first_op(before), first_op(after));
    bool uses_color = run->environment->colors_output && !run->output->path;
    run->has_difference |=
        !compare_documents(&run->context, before, after, uses_color, &run->output->sink);
}

/* Chunks without IR have no partners, so a dump's marker line does not shift the others. */
static void advance(struct run *run, struct diff_side *side)
{
    if (run->options.chunk) {
        side->chunk = side->chunk ? NULL : choose_chunk(run, &side->reader);
        return;
    }
    do {
        chunk_release(side->chunk);
        side->chunk = chunk_next(&side->reader);
    } while (side->chunk && (!side->chunk->number || !text_trim(side->chunk->text).length));
}

static void read_side(void *argument)
{
    struct diff_side *side = argument;
    struct buffer label = {.context = &side->job.context};
    append_printable(&label, text_from(side->job.source->name));
    struct document *document = job_parse(&side->job);
    side->compared =
        (struct compared){document, job_select(&side->job), .label = buffer_finish(&label)};
}

static bool parse_side(struct run *run, struct diff_side *side)
{
    static const char padding[SOURCE_PADDING];
    side->nothing = (struct chunk){.text = {padding, 0}};
    source_init(&side->nothing.source, &side->job.context, side->input->source.name,
                side->nothing.text);
    job_init(&side->job, run, side->chunk ? side->chunk : &side->nothing);
    return job_guard(&side->job, read_side);
}

struct diff {
    struct run *run;
    struct diff_side sides[2];
};

static void compare_files(void *argument)
{
    struct run *run = ((struct diff *)argument)->run;
    struct diff_side *sides = ((struct diff *)argument)->sides;
    for (size_t i = 0; i < 2; i++) {
        sides[i].input = run_open_ir(run, run->options.files.items[i]);
        sides[i].reader = run_read_chunks(run, sides[i].input);
        advance(run, &sides[i]);
    }
    while (sides[0].chunk || sides[1].chunk) {
        bool are_read = parse_side(run, &sides[0]);
        if (parse_side(run, &sides[1]) && are_read)
            write_diff(run, sides[0].compared, sides[1].compared);
        for (size_t i = 0; i < 2; i++) {
            context_destroy(&sides[i].job.context);
            advance(run, &sides[i]);
        }
        run_limit_held_output(run);
    }
    mapped_files_check();
}

void run_diff(struct run *run)
{
    struct diff diff = {.run = run};
    enum status status = host_guard(&run->host, compare_files, &diff);
    for (size_t i = 0; i < 2; i++)
        context_destroy(&diff.sides[i].job.context);
    if (status != STATUS_OK)
        host_escape(&run->host, status);
}
