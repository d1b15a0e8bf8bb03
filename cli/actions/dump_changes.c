#include "cli/actions/dump_changes.h"

#include "cli/choice.h"

#define MODULE_SCOPE "--mlir-print-ir-module-scope"

enum {
    MOST_WAITING = 8 << 20 /* bytes of copied chunks */
};

static void let_go(struct kept_dump *dump)
{
    if (!dump || --dump->holders)
        return;
    job_release(&dump->job);
    context_release(&dump->job.stage->run->context, dump);
}

static struct text keep_text(struct dump_walk *walk, struct text text)
{
    struct context *context = walk->timeline.context;
    const struct interned *known = interner_find(context, &walk->titles, text);
    return (known ? known : intern_entry(context, &walk->titles, arena_text(context, text)))->text;
}

/* False if its pass ran on a module, even though a dump may show the module for a function's pass.
 */
static bool is_for_function(const struct kept_dump *dump)
{
    return dump->job.chunk->dump.function.start ||
           !dump->sightings.list.items[0].part->members.count;
}

/* What changed between two dumps is the work of the pass that ended last, or else of the one that
 * began first. Null if that lies between the two, and has no dump. An inliner runs a pass on a
 * function before and after its own work there, and is itself dumped last. */
static const struct dump *pass_between(const struct kept_dump *dump, const struct dump *earlier,
                                       const struct dump *later)
{
    if (later->is_before)
        return earlier->is_before ? earlier : NULL;
    bool runs_again = !earlier->is_before && text_equal(earlier->title, later->title) &&
                      is_for_function(dump) && !dump->job.chunk->dump.function.start;
    return runs_again && dump->walk->inliner.title.start ? &dump->walk->inliner : later;
}

static bool is_chosen(const char *choice, const struct chunk *chunk)
{
    size_t number;
    return !choice || (choice_is_number(choice, &number)
                           ? number == chunk->number
                           : text_find(chunk->marker, text_from(choice)) != NULL);
}

/* A part that is new was absent from the last dump of the module around it. */
static struct dumped dumped_before(const struct dump_walk *walk, const struct timeline_part *part)
{
    struct dumped before = walk->parts.items[part->number];
    while (!walk->parts.items[part->number].sighting.op &&
           part->holder != &walk->timeline.outside) {
        part = part->holder;
        before.marker = walk->parts.items[part->number].marker;
        before.chunk_number = walk->parts.items[part->number].chunk_number;
    }
    return before;
}

/* A pair of dumps before and after one pass shows that pass's own work. */
static void weigh_change(struct change change)
{
    struct dump_walk *walk = change.dump->walk;
    struct job *job = &change.dump->job;
    struct text name = change.dump->sightings.list.items[0].part->name;
    enum dump_doubt doubt = change.dump->sightings.doubt;
    bool is_pair = change.before->marker.is_before && !change.after->marker.is_before &&
                   change.before->chunk_number + 1 == change.after->chunk_number;
    if (doubt == DOUBT_KNOWN_NAMESAKES)
        fail_at(&job->context, job->chunk->marker.start,
                "several ops are named %.*s, and this dump does not say which it shows; print the "
                "log with " MODULE_SCOPE,
                TEXT_SHOWN(name));
    if (!doubt || is_pair || walk->has_warned)
        return;
    if (doubt == DOUBT_NESTED_PIPELINE && is_for_function(change.dump) && change.pass &&
        change.pass != &walk->inliner && !walk->doubted_chunk)
        walk->doubted_chunk = job->chunk->number;
    walk->has_warned = doubt == DOUBT_UNSEEN_NAMESAKE;
    if (walk->has_warned)
        warn_at(
            &job->context, job->chunk->marker.start,
            "%.*s has been dumped for this pass before, so this may be a namesake, or the work of "
            "a pass that runs this one; print before the passes too, with " MODULE_SCOPE,
            TEXT_SHOWN(name));
}

static bool is_after_inliner(struct dump marker)
{
    return !marker.is_before && text_find(marker.pass, TEXT("Inlin"));
}

/* For a dump that follows a pass on a whole module. */
static void settle_doubt(struct dump_walk *walk, struct job *job)
{
    struct dump marker = job->chunk->dump;
    if (walk->doubted_chunk && !walk->has_warned && is_after_inliner(marker)) {
        walk->has_warned = true;
        warn_at(
            &job->context, job->chunk->marker.start,
            "%.*s is dumped after the passes that it runs, so changes from chunk %zu on may be its "
            "own work; print before the passes too",
            TEXT_SHOWN(marker.pass), walk->doubted_chunk);
    }
    walk->doubted_chunk = 0;
}

/* All that can be refused comes before the first part takes hold of the dump. */
static void take_dump(struct job *job)
{
    struct kept_dump *dump = (struct kept_dump *)job;
    struct dump_walk *walk = dump->walk;
    struct dump marker = job->chunk->dump;
    const match_vector *selection = job_select(job);
    dump->sightings =
        timeline_add(&walk->timeline, job->document, text_trim(job->chunk->marker), selection);
    marker = (struct dump){keep_text(walk, marker.title), keep_text(walk, marker.pass), NO_TEXT,
                           marker.is_before};
    while (walk->parts.count < walk->timeline.part_count)
        VECTOR_PUSH(walk->timeline.context, &walk->parts, (struct dumped){0});
    size_t count = dump->sightings.list.count;
    struct dumped *now = arena_array(&job->context, count, sizeof *now);
    if (count && !is_for_function(dump))
        settle_doubt(walk, job);
    for (size_t i = 0; i < count; i++) {
        struct sighting sighting = dump->sightings.list.items[i];
        struct dumped before = dumped_before(walk, sighting.part);
        now[i] = (struct dumped){walk->keeps_dumps && sighting.op ? dump : NULL, sighting,
                                 job->chunk->number, marker};
        struct change change = {dump, &before, &now[i],
                                pass_between(dump, &before.marker, &marker)};
        if (!sighting.is_first && is_chosen(job->stage->choice, job->chunk) && walk->show(change))
            weigh_change(change);
    }
    for (size_t i = 0; i < count; i++) {
        struct dumped *part = &walk->parts.items[now[i].sighting.part->number];
        let_go(part->dump);
        *part = now[i];
        dump->holders += part->dump != NULL;
    }
}

/* `next` is the dump after them, or null. */
static void take_waiting(struct stage *stage, struct dump_walk *walk, const struct chunk *next)
{
    walk->inliner = next && is_after_inliner(next->dump) ? next->dump : (struct dump){0};
    for (size_t i = 0; i < walk->waiting.count; i++) {
        struct kept_dump *dump = walk->current =
            context_resize(&stage->run->context, NULL, 1, sizeof *dump);
        *dump = (struct kept_dump){.walk = walk, .holders = 1};
        job_init(&dump->job, stage, walk->waiting.items[i]);
        job_guard(&dump->job, take_dump);
        walk->current = NULL;
        let_go(dump);
        limit_held_output(stage);
    }
    walk->waiting.count = walk->waiting_size = 0;
}

void walk_dumps(struct stage *stage, struct dump_walk *walk)
{
    struct context *context = walk->timeline.context = &stage->run->context;
    struct input *input = run_open(stage->run, &stage->run->files.items[0]);
    stage->needs_chunks = true;
    struct chunk_reader reader = stage_read_chunks(stage, input);
    bool has_dumps = false;
    bool has_chosen = false;
    for (struct chunk *chunk; (chunk = chunk_next(&reader));) {
        if (!chunk->dump.title.start) {
            chunk_release(chunk);
            continue;
        }
        has_dumps = true;
        has_chosen |= is_chosen(stage->choice, chunk);
        if (walk->waiting.count &&
            (walk->waiting_size > MOST_WAITING ||
             !text_equal(walk->waiting.items[0]->dump.title, chunk->dump.title)))
            take_waiting(stage, walk, chunk);
        VECTOR_PUSH(context, &walk->waiting, chunk);
        walk->waiting_size += chunk_held_size(chunk);
    }
    take_waiting(stage, walk, NULL);
    mapped_file_check(&input->mapped);
    if (!has_dumps)
        fail_at(context, NULL,
                "'%.400s' has no 'IR Dump' lines; %s as --mlir-print-ir-after-all writes it",
                input->source.name, walk->usage);
    if (!has_chosen)
        fail_at(context, NULL, "--chunk: '%.100s' names no dump", stage->choice);
}

void dump_walk_release(void *argument)
{
    const struct dump_walk *walk = argument;
    let_go(walk->current);
    for (size_t i = 0; i < walk->parts.count; i++)
        let_go(walk->parts.items[i].dump);
}
