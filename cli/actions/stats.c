#include "cli/job.h"
#include "cli/output/escape.h"
#include "core/dialect/values.h"

struct row {
    size_t count;
    struct text name, types; /* the types may be absent */
};

struct settings {
    bool shows_types;
    struct interner keys; /* each with its row */
};

static const struct flag flags[] = {
    {"unique", NULL, "count each op apart for each of its types",
     READ_INTO(flag_switch, struct settings, shows_types)},
    {0},
};

/* A new row has a count of 0, and its texts are the caller's to set. */
static struct row *row_for(const struct stage *stage, struct text key)
{
    struct context *context = &stage->run->context;
    struct interner *keys = &((struct settings *)stage->settings)->keys;
    struct row *row = interner_data(context, keys, key);
    if (!row)
        intern_entry(context, keys, arena_text(context, key))->data = row =
            ARENA_NEW(context, struct row);
    return row;
}

static void count_by_name(struct job *job, const match_vector *selection)
{
    const struct document *document = job->document;
    size_t *counts = arena_array(document->context, document->op_names.count, sizeof *counts);
    for (size_t i = 0; i < selection->count; i++)
        counts[selection->items[i].op->name]++;
    for (size_t i = 0; i < document->op_names.count; i++) {
        struct text name = document->op_names.items[i].text;
        struct row *row = counts[i] ? row_for(job->stage, name) : NULL;
        if (row && !row->count)
            row->name = arena_text(&job->stage->run->context, name);
        if (row)
            row->count += counts[i];
    }
}

static void append_type(struct buffer *out, size_t index, struct text type)
{
    buffer_separate(out, index);
    buffer_append(out, type.start ? type : TEXT("?"));
}

/* As a function type, with `?` for what the text hides. */
static struct text types_of(struct document *document, const struct op *op, struct buffer *out)
{
    const struct record *record = op_record(document, op);
    size_t result_count = op_result_count(document, op);
    out->length = 0;
    buffer_byte(out, '(');
    for (size_t i = 0; i < record->operand_count; i++) {
        const struct value *operand = op_operand(op, record, i);
        append_type(out, i, operand ? value_type(document, operand) : NO_TEXT);
    }
    buffer_string(out, result_count == 1 ? ") -> " : ") -> (");
    for (size_t i = 0; i < result_count; i++)
        append_type(out, i, result_known_type(document, op, i).text);
    buffer_string(out, result_count == 1 ? "" : ")");
    return buffer_text(out);
}

/* Aliases mean other types in other files, so they are written out. */
static void count_by_types(struct job *job, const match_vector *selection)
{
    struct document *document = job->document;
    struct buffer written = {.context = &job->context};
    struct buffer key = {.context = &job->context};
    for (size_t i = 0; i < selection->count; i++) {
        const struct op *op = selection->items[i].op;
        struct text types = types_of(document, op, &written);
        key.length = 0;
        buffer_append(&key, op_name(document, op)->text);
        append_canonical(&key, &document->aliases, types, 0, op->start);
        struct row *row = row_for(job->stage, buffer_text(&key));
        if (row->count++)
            continue;
        struct buffer expanded = {.context = &job->stage->run->context};
        aliases_expand(&document->aliases, &expanded, types, op->start, NULL);
        row->name = arena_text(expanded.context, op_name(document, op)->text);
        row->types = buffer_finish(&expanded);
    }
}

static void run_chunk(struct job *job)
{
    const struct settings *settings = job->stage->settings;
    (settings->shows_types ? count_by_types : count_by_name)(job, job_select(job));
}

static int compare_rows(const void *a, const void *b)
{
    const struct row *first = a;
    const struct row *second = b;
    if (first->count != second->count)
        return ORDER_OF(second->count, first->count);
    int order = strcmp(first->name.start, second->name.start);
    return order || !first->types.start ? order : strcmp(first->types.start, second->types.start);
}

static void finish(struct stage *stage, void *settings)
{
    const struct interner *keys = &((const struct settings *)settings)->keys;
    size_t count = 0;
    struct row *rows = arena_array(&stage->run->context, keys->entries.count, sizeof *rows);
    for (size_t i = 0; i < keys->entries.count; i++) {
        rows[count] = *(const struct row *)keys->entries.items[i].data;
        count += rows[count].name.start != NULL; /* or else its chunk was refused */
    }
    sort_items(rows, count, sizeof *rows, compare_rows);
    struct buffer table = {.context = &stage->run->context};
    for (size_t i = 0; i < count; i++) {
        buffer_number(&table, rows[i].count);
        buffer_byte(&table, '\t');
        append_printable(&table, rows[i].name);
        if (rows[i].types.start) {
            buffer_byte(&table, '\t');
            append_printable(&table, rows[i].types);
        }
        buffer_byte(&table, '\n');
    }
    output_write(stage->run->output, buffer_text(&table));
}

const struct action stats_action = {
    {"stats", .help = "count the selected ops by name, commonest first"},
    "--stats '*' a.mlir",
    ACTION_LISTING,
    {NULL, flags, sizeof(struct settings), .finish = finish},
    .run_chunk = run_chunk,
};
