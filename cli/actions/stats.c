#include "cli/actions/stats.h"

#include "cli/output/escape.h"

void stats_add(struct stats *stats, const struct document *document, const match_vector *selection)
{
    struct context *context = stats->context;
    size_t *counts = arena_array(document->context, document->op_names.count, sizeof *counts);
    for (size_t i = 0; i < selection->count; i++)
        counts[selection->items[i].op->name]++;
    for (size_t i = 0; i < document->op_names.count; i++) {
        if (!counts[i])
            continue;
        struct text name = document->op_names.items[i].text;
        size_t *total = interner_data(context, &stats->names, name);
        if (!total) {
            total = ARENA_NEW(context, size_t);
            intern_entry(context, &stats->names, arena_text(context, name))->data = total;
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

struct text stats_table(const struct stats *stats)
{
    size_t count = stats->names.entries.count;
    struct row *rows = arena_array(stats->context, count, sizeof *rows);
    for (size_t i = 0; i < count; i++) {
        const struct interned *entry = &stats->names.entries.items[i];
        rows[i] = (struct row){*(const size_t *)entry->data, entry->text};
    }
    sort_items(rows, count, sizeof *rows, compare_rows);
    struct buffer table = {.context = stats->context};
    for (size_t i = 0; i < count; i++) {
        buffer_number(&table, rows[i].count);
        buffer_byte(&table, '\t');
        append_printable(&table, rows[i].name);
        buffer_byte(&table, '\n');
    }
    return buffer_finish(&table);
}
