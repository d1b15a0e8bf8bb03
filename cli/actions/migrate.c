/* --rename-op and --rename-attr, which differ only in what the names are of. */
#include "cli/actions/rewriting.h"
#include "core/lit/migration.h"

struct settings {
    name_change_vector changes;
    bool is_for_keys;
    size_t renamed_count;
};

static void read_change(const struct flag_use *use)
{
    struct settings *settings = use->settings;
    settings->is_for_keys = use->flag->value != 0;
    struct name_change change =
        parse_name_change(use->context, text_from(use->argument), settings->is_for_keys);
    for (size_t i = 0; i < settings->changes.count; i++)
        if (text_equal(settings->changes.items[i].from, change.from))
            fail_at(use->context, use->argument, "this name is renamed twice");
    VECTOR_PUSH(use->context, &settings->changes, change);
}

static void migrate_chunk(struct job *job, const match_vector *selection)
{
    struct stage *stage = job->stage;
    struct settings *settings = stage->settings;
    const struct chunk *chunk = job->chunk;
    struct migration migration = {&job->context, settings->changes, settings->is_for_keys,
                                  job_test(job), job->document,     .selection = selection};
    struct output *output = job->output;
    output_write(output, stage->copies_all ? chunk->head : NO_TEXT);
    size_t first = output->pieces.count;
    migrate(&migration, chunk->text, &output->sink);
    size_t count = job->document ? output->pieces.count - first : 0;
    verify_result(job, (struct text_list){count ? output->pieces.items + first : NULL, count});
    for (size_t i = 0; i < migration.left.count; i++)
        report_note(&stage->run->reporter, migration.left.items[i].start, "this is left as it is");
    note_outdated(job, migration.outdated);
    settings->renamed_count += migration.renamed_count;
    output_write(output, stage->copies_all ? chunk->trailer : NO_TEXT);
}

static void run_chunk(struct job *job)
{
    migrate_chunk(job, job_select(job));
}

/* The parse that failed has left the context of no further use. */
static void migrate_unread_chunk(struct job *job)
{
    context_destroy(&job->context);
    context_init(&job->context, &job->stage->run->host, 0);
    migrate_chunk(job, NULL);
}

/* A chunk that is meant not to parse has the old names too. */
static void pass_over(struct job *job)
{
    if (!job->is_passed_over || !job->stage->reads_any_text ||
        !job_guard(job, migrate_unread_chunk))
        copy_chunk(job);
}

static void prepare(struct stage *stage, void *settings)
{
    (void)settings;
    stage->reads_any_text = !stage->selector;
}

static void finish(struct stage *stage, void *argument)
{
    const struct settings *settings = argument;
    if (!settings->renamed_count && (!stage->selector || stage->selected_count))
        warn_at(&stage->run->context, NULL, "nothing was renamed");
}

const struct action rename_op_action = {
    {"rename-op", "OLD=NEW", "rename an op or a dialect, in checks too", read_change,
     .repeats = true},
    "--rename-op arith.maxf=arith.maximumf -i test/",
    ACTION_EDITS,
    {.settings_size = sizeof(struct settings), .prepare = prepare, .finish = finish},
    .run_chunk = run_chunk,
    .pass_over = pass_over,
};

const struct action rename_attr_action = {
    {"rename-attr", "OLD=NEW", "rename the key of an attribute, in checks too", read_change,
     .value = true, .repeats = true},
    "--rename-attr tile=tile_sizes -s my.matmul -i test/",
    ACTION_TAKES_SELECTOR | ACTION_EDITS,
    {.settings_size = sizeof(struct settings), .prepare = prepare, .finish = finish},
    .run_chunk = run_chunk,
    .pass_over = pass_over,
};
