/* Goes through the dumps of a log, for --history and for --diff LOG. It keeps the last dump of each
 * function, and no other. */
#include "cli/actions/comparisons.h"

#include "cli/output/escape.h"
#include "core/compare/timeline.h"

struct kept_dump {
    struct job job; /* first, so that a guard's argument leads here */
    struct history *history;
    struct sightings sightings;
    size_t holders;
};

/* A part as it was last dumped. */
struct state {
    struct kept_dump *dump; /* for --diff, unless the part is gone */
    struct sighting sighting;
    size_t chunk_number;
    struct dump marker; /* with copies of its texts */
};

struct history {
    struct run *run;
    struct input *input;
    struct timeline timeline;
    VECTOR(struct state) states; /* by the part's number */
    struct interner titles;
    struct kept_dump *current;
};

static void let_go(struct kept_dump *dump)
{
    if (!dump || --dump->holders)
        return;
    context_destroy(&dump->job.context);
    chunk_release(dump->job.chunk);
    context_release(&dump->job.run->context, dump);
}

static struct text keep_text(struct history *history, struct text text)
{
    struct context *context = &history->run->context;
    const struct interned *known = interner_find(context, &history->titles, text);
    return (known ? known : intern_entry(context, &history->titles, arena_text(context, text)))
        ->text;
}

/* What changed between two dumps is the work of the pass that ended last, or else of the one that
 * began first. Null if that lies between the two, and has no dump. */
static const struct dump *pass_between(const struct dump *earlier, const struct dump *later)
{
    return !later->is_before ? later : earlier->is_before ? earlier : NULL;
}

static void list_change(const struct job *job, const struct state *before,
                        const struct state *after)
{
    size_t counts[] = {before->sighting.selection.count, after->sighting.selection.count};
    if (counts[0] == counts[1])
        return;
    const struct dump *pass = pass_between(&before->marker, &after->marker);
    struct buffer line = {.context = job->document->context};
    buffer_number(&line, after->chunk_number);
    buffer_string(&line, pass ? "\t" : "\tbefore ");
    append_printable(&line, pass ? pass->pass : after->marker.pass);
    buffer_byte(&line, '\t');
    append_printable(&line, after->sighting.part->name);
    buffer_append(&line, arena_format(line.context, "\t%zu -> %zu\n", counts[0], counts[1]));
    output_write(job->run->output, buffer_finish(&line));
}

/* A side without the part has the job's document, so that it has lines to count from. */
static struct compared describe_side(const struct job *job, const struct state *state,
                                     struct text name, const char *when, const struct dump *pass)
{
    struct buffer label = {.context = job->document->context};
    append_printable(&label, name);
    buffer_string(&label, when);
    append_printable(&label, pass->title);
    if (state->chunk_number)
        buffer_append(&label, arena_format(label.context, ", chunk %zu", state->chunk_number));
    const struct kept_dump *dump = state->dump ? state->dump : (const struct kept_dump *)job;
    bool is_whole = !job->run->program || state->sighting.is_selected;
    return (struct compared){dump->job.document, is_whole ? NULL : &state->sighting.selection,
                             buffer_finish(&label), state->sighting.op, &dump->sightings.ops};
}

static bool has_interest(const struct run *run, const struct sighting *sighting)
{
    return !run->program || sighting->is_selected || sighting->selection.count;
}

static void show_change(const struct job *job, const struct state *before,
                        const struct state *after)
{
    if (!has_interest(job->run, &before->sighting) && !has_interest(job->run, &after->sighting))
        return;
    const struct dump *pass = pass_between(&before->marker, &after->marker);
    struct text name = after->sighting.part->name;
    if (pass)
        write_diff(job->run, describe_side(job, before, name, " before ", pass),
                   describe_side(job, after, name, " after ", pass));
    else
        write_diff(job->run, describe_side(job, before, name, " after ", &before->marker),
                   describe_side(job, after, name, " before ", &after->marker));
}

static bool is_chosen(const struct options *options, const struct chunk *chunk)
{
    size_t number;
    return !options->chunk || (choice_is_number(options->chunk, &number)
                                   ? number == chunk->number
                                   : text_find(chunk->marker, text_from(options->chunk)) != NULL);
}

static void take_dump(void *argument)
{
    struct kept_dump *dump = argument;
    struct job *job = &dump->job;
    struct history *history = dump->history;
    struct run *run = job->run;
    bool is_diff = run->options.action == ACTION_DIFF;
    job_parse(job);
    dump->sightings = timeline_add(&history->timeline, job->document, job_select(job));
    struct dump marker = {keep_text(history, job->chunk->dump.title),
                          keep_text(history, job->chunk->dump.pass), NO_TEXT,
                          job->chunk->dump.is_before};
    /* A part that is new was absent from the last dump of the module around it. */
    for (size_t i = 0; i < dump->sightings.list.count; i++) {
        const struct timeline_part *part = dump->sightings.list.items[i].part;
        while (history->states.count <= part->number)
            VECTOR_PUSH(&run->context, &history->states, (struct state){0});
        struct state *state = &history->states.items[part->number];
        if (!state->sighting.op && !dump->sightings.list.items[i].is_first) {
            state->marker = history->states.items[part->holder->number].marker;
            state->chunk_number = history->states.items[part->holder->number].chunk_number;
        }
    }
    for (size_t i = 0; i < dump->sightings.list.count; i++) {
        struct sighting sighting = dump->sightings.list.items[i];
        struct state *state = &history->states.items[sighting.part->number];
        struct state now = {is_diff && sighting.op ? dump : NULL, sighting, job->chunk->number,
                            marker};
        if (!sighting.is_first && is_chosen(&run->options, job->chunk))
            (is_diff ? show_change : list_change)(job, state, &now);
        let_go(state->dump);
        *state = now;
        dump->holders += now.dump != NULL;
    }
}

static void take_dumps(void *argument)
{
    struct history *history = argument;
    struct run *run = history->run;
    struct chunk_reader reader = run_read_chunks(run, history->input);
    bool has_dumps = false;
    bool has_chosen = false;
    for (struct chunk *chunk; (chunk = chunk_next(&reader));) {
        if (!chunk->dump.title.start) {
            chunk_release(chunk);
            continue;
        }
        has_dumps = true;
        has_chosen |= is_chosen(&run->options, chunk);
        struct kept_dump *dump = context_resize(&run->context, NULL, 1, sizeof *dump);
        *dump = (struct kept_dump){.history = history, .holders = 1};
        job_init(&dump->job, run, chunk);
        history->current = dump;
        job_guard(&dump->job, take_dump);
        history->current = NULL;
        let_go(dump);
        run_limit_held_output(run);
    }
    mapped_file_check(&history->input->mapped);
    if (!has_dumps)
        fail_at(&run->context, NULL,
                "'%.400s' has no 'IR Dump' lines; %s as --mlir-print-ir-after-all writes it",
                history->input->source.name,
                run->options.action == ACTION_DIFF ? "--diff takes two files, or a log"
                                                   : "--history takes a log");
    if (!has_chosen)
        fail_at(&run->context, NULL, "--chunk: '%.100s' names no dump", run->options.chunk);
}

void run_history(struct run *run)
{
    size_t number;
    const char *choice = run->options.chunk;
    if (choice && choice[0] == '-' && choice_is_number(choice, &number))
        fail_at(&run->context, choice, "--diff counts the chunks of a log from its start only");
    struct history history = {run, run_open_ir(run, run->options.files.items[0]),
                              .timeline.context = &run->context};
    enum status status = host_guard(&run->host, take_dumps, &history);
    let_go(history.current);
    for (size_t i = 0; i < history.states.count; i++)
        let_go(history.states.items[i].dump);
    if (status != STATUS_OK)
        host_escape(&run->host, status);
}
