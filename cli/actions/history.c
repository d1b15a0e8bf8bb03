#include "cli/actions/dump_changes.h"
#include "cli/output/escape.h"

static bool list_change(struct change change)
{
    size_t counts[] = {change.before->sighting.selection.count,
                       change.after->sighting.selection.count};
    if (counts[0] == counts[1])
        return false;
    struct buffer line = {.context = &change.dump->job.context};
    buffer_number(&line, change.after->chunk_number);
    buffer_string(&line, change.pass ? "\t" : "\tbefore ");
    append_printable(&line, change.pass ? change.pass->pass : change.after->marker.pass);
    buffer_byte(&line, '\t');
    append_printable(&line, change.after->sighting.part->name);
    buffer_append(&line, arena_format(line.context, "\t%zu -> %zu\n", counts[0], counts[1]));
    output_write(change.dump->job.output, buffer_finish(&line));
    return true;
}

static void run(struct stage *stage)
{
    struct dump_walk *walk = stage->settings;
    *walk = (struct dump_walk){list_change, .usage = "--history takes a log"};
    walk_dumps(stage, walk);
}

const struct action history_action = {
    {"history", .help = "list the passes that add or remove selected ops"},
    "--history memref.copy dumps.log",
    ACTION_SELECTS,
    {.settings_size = sizeof(struct dump_walk)},
    .refuses = "chunk",
    .run = run,
    .release = dump_walk_release,
};
