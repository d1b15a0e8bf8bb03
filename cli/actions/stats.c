#include "cli/job.h"
#include "cli/output/escape.h"

/* The settings are the op names so far, each with a pointer to its count. */
static void run_chunk(struct job *job)
{
    const match_vector *selection = job_select(job);
    const struct document *document = job->document;
    struct context *context = &job->stage->run->context;
    struct interner *names = job->stage->settings;
    size_t *counts = arena_array(document->context, document->op_names.count, sizeof *counts);
    for (size_t i = 0; i < selection->count; i++)
        counts[selection->items[i].op->name]++;
    for (size_t i = 0; i < document->op_names.count; i++) {
        if (!counts[i])
            continue;
        struct text name = document->op_names.items[i].text;
        size_t *total = interner_data(context, names, name);
        if (!total) {
            total = ARENA_NEW(context, size_t);
            intern_entry(context, names, arena_text(context, name))->data = total;
        }
        *total += counts[i];
    }
}

struct row {
    size_t count;
    struct text name;
};

static int compare_rows(const void *a, const void *b)
{
    const struct row *first = a;
    const struct row *second = b;
    return first->count != second->count ? ORDER_OF(second->count, first->count)
                                         : strcmp(first->name.start, second->name.start);
}

static void finish(struct stage *stage, void *settings)
{
    const struct interner *names = settings;
    size_t count = names->entries.count;
    struct row *rows = arena_array(&stage->run->context, count, sizeof *rows);
    for (size_t i = 0; i < count; i++) {
        const struct interned *entry = &names->entries.items[i];
        rows[i] = (struct row){*(const size_t *)entry->data, entry->text};
    }
    sort_items(rows, count, sizeof *rows, compare_rows);
    struct buffer table = {.context = &stage->run->context};
    for (size_t i = 0; i < count; i++) {
        buffer_number(&table, rows[i].count);
        buffer_byte(&table, '\t');
        append_printable(&table, rows[i].name);
        buffer_byte(&table, '\n');
    }
    output_write(stage->run->output, buffer_text(&table));
}

const struct action stats_action = {
    {"stats", .help = "count the selected ops by name, commonest first"},
    "--stats '*' a.mlir",
    ACTION_LISTING,
    {.settings_size = sizeof(struct interner), .finish = finish},
    .run_chunk = run_chunk,
};
