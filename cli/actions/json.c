#include "cli/job.h"
#include "cli/output/escape.h"
#include "core/dialect/conventions.h"
#include "core/dialect/values.h"
#include "core/ir/op_references.h"
#include "core/ir/value.h"
#include "core/syntax/locations.h"
#include "core/syntax/quoting.h"

enum {
    MEMO_COUNT = 1024,
    MEMO_SIZE = 4096, /* longer texts are not worth keeping */
};

/* What was last written for a text, a record or an op. Neighbouring ops share most of these. */
struct memo {
    const void *key;
    size_t length;
    struct buffer json;
};

struct lister {
    const struct chunk *chunk;
    struct document *document;
    struct buffer out, scratch;
    struct text opening, closing; /* of each line */
    struct memo *memos;
    bool has_locations;
    VECTOR(const struct use *) uses;
    reference_vector references;
    struct map block_numbers, region_numbers; /* each plus one */
};

static struct memo *memo_for(struct lister *lister, const void *key)
{
    return &lister->memos[hash_mix(0, (uintptr_t)key) % MEMO_COUNT];
}

/* Writes it again if it is known. */
static bool recall(struct lister *lister, const void *key, size_t length)
{
    const struct memo *memo = memo_for(lister, key);
    if (memo->key != key || memo->length != length)
        return false;
    buffer_append(&lister->out, (struct text){memo->json.bytes, memo->json.length});
    return true;
}

/* For what has been written from `start` on. */
static void remember(struct lister *lister, const void *key, size_t length, size_t start)
{
    struct memo *memo = memo_for(lister, key);
    struct text json = {lister->out.bytes + start, lister->out.length - start};
    if (json.length > MEMO_SIZE)
        return;
    *memo =
        (struct memo){key, length, {lister->out.context, memo->json.bytes, 0, memo->json.capacity}};
    buffer_append(&memo->json, json);
}

/* `key` has its punctuation around it. */
ALWAYS_INLINE void add_number(struct lister *lister, const char *key, size_t number)
{
    buffer_string(&lister->out, key);
    buffer_number(&lister->out, number);
}

ALWAYS_INLINE void add_string(struct lister *lister, const char *key, struct text text)
{
    buffer_string(&lister->out, key);
    append_json_string(&lister->out, text);
}

/* A reader of the listing does not have the aliases. One too large to expand stays as it is. */
static void add_text(struct lister *lister, struct text text)
{
    struct aliases *aliases = &lister->document->aliases;
    size_t start = lister->out.length;
    struct text expanded = text;
    if (text.start && recall(lister, text.start, text.length))
        return;
    if (aliases->first && (text_has(text, '#') || text_has(text, '!')) &&
        aliases_can_expand(aliases, text)) {
        lister->scratch.length = 0;
        aliases_expand(aliases, &lister->scratch, text, NULL, NULL);
        expanded = buffer_text(&lister->scratch);
    }
    append_json_string(&lister->out, expanded);
    if (text.start)
        remember(lister, text.start, text.length, start);
}

ALWAYS_INLINE void add_expanded(struct lister *lister, const char *key, struct text text)
{
    buffer_string(&lister->out, key);
    add_text(lister, text);
}

static void add_type(struct lister *lister, struct known_type type)
{
    add_expanded(lister, ",\"type\":", type.text);
    if (type.presumed_at)
        buffer_string(&lister->out, ",\"presumed\":true");
}

static void add_line_and_column(struct lister *lister, const struct op *op)
{
    size_t start = lister->out.length;
    if (recall(lister, op, 0))
        return;
    struct line_column position =
        source_locate(lister->document->source, op_place(lister->document, op));
    add_number(lister, "\"line\":", position.line);
    add_number(lister, ",\"column\":", position.column);
    remember(lister, op, 0, start);
}

ALWAYS_INLINE void add_position(struct lister *lister, const char *key, const struct op *op)
{
    buffer_string(&lister->out, key);
    add_line_and_column(lister, op);
}

/* No name needs an escape. */
static void add_value_name(struct lister *lister, const struct value *value)
{
    if (!value || value->name == NO_NAME) {
        buffer_string(&lister->out, "{\"name\":null");
        return;
    }
    buffer_string(&lister->out, "{\"name\":\"");
    value_append(lister->document, &lister->out, value);
    buffer_byte(&lister->out, '"');
}

/* Regions count as in generic form. */
static void number_blocks(struct lister *lister, const struct op *parent)
{
    struct context *context = lister->document->context;
    const struct record *record = op_shared_record(lister->document, parent);
    size_t *numbers = arena_array(context, op_region_count(parent), sizeof *numbers);
    for (size_t i = 0; i < record->region_count; i++)
        if (record->regions[i].index != NO_INDEX)
            numbers[record->regions[i].index] = i;
    FOR_EACH_REGION (region, parent) {
        size_t count = 0;
        map_put_size(context, &lister->region_numbers, region, *numbers++ + 1);
        FOR_EACH_BLOCK (block, region)
            map_put_size(context, &lister->block_numbers, block, ++count);
    }
}

static void add_parent(struct lister *lister, const struct op *op)
{
    const struct op *parent = op_parent(op);
    if (parent == lister->document->root) {
        buffer_string(&lister->out, ",\"parent\":null");
        return;
    }
    size_t start = lister->out.length;
    if (recall(lister, op->parent, 0))
        return;
    bool is_only_block = !op_regions(parent)->next && op->parent == op_regions(parent)->first &&
                         op_shared_record(lister->document, parent)->region_count == 1;
    if (!is_only_block && !map_get_size(&lister->block_numbers, op->parent))
        number_blocks(lister, parent);
    add_position(lister, ",\"parent\":{", parent);
    add_number(lister, ",\"region\":",
               is_only_block ? 0 : map_get_size(&lister->region_numbers, op->parent->parent) - 1);
    add_number(lister, ",\"block\":",
               is_only_block ? 0 : map_get_size(&lister->block_numbers, op->parent) - 1);
    buffer_byte(&lister->out, '}');
    remember(lister, op->parent, 0, start);
}

static void add_operand(struct lister *lister, const struct value *value, struct text annotation)
{
    struct document *document = lister->document;
    add_value_name(lister, value);
    add_type(lister, annotation.start ? (struct known_type){annotation, NULL}
                                      : value_known_type(document, value));
    if (value_as_argument(value))
        add_number(lister, ",\"kind\":\"argument\",\"number\":", value_number(document, value));
    else
        add_number(lister, ",\"kind\":\"result\",\"number\":", value->number);
    add_position(lister, ",\"owner\":{", value_owner(value));
    buffer_byte(&lister->out, '}');
    /* A result's location is its op's. */
    struct text location = value_as_argument(value) && lister->has_locations
                               ? argument_location(document, value)
                               : NO_TEXT;
    if (location.start)
        add_expanded(lister, ",\"location\":", location);
    buffer_byte(&lister->out, '}');
}

static int compare_uses(const void *a, const void *b)
{
    const struct use *first = *(const struct use *const *)a;
    const struct use *second = *(const struct use *const *)b;
    return use_owner(first) != use_owner(second)
               ? ORDER_OF(use_owner(first)->start, use_owner(second)->start)
               : ORDER_OF(first, second);
}

static void add_result(struct lister *lister, const struct op *op, size_t number)
{
    struct document *document = lister->document;
    const struct value *value = number < op->result_count ? op_result(op, number) : NULL;
    lister->uses.count = 0;
    if (value)
        FOR_EACH_USE (use, value)
            if (use_operand_number(document, use) != NO_INDEX)
                VECTOR_PUSH(document->context, &lister->uses, use);
    VECTOR_SORT(&lister->uses, compare_uses);
    add_value_name(lister, value);
    add_type(lister, result_known_type(document, op, number));
    add_number(lister, ",\"number\":", number);
    add_number(lister, ",\"uses\":",
               value ? value_use_count(document, value) : op_unnamed_use_count(document, op) != 0);
    buffer_string(&lister->out, ",\"users\":[");
    for (size_t i = 0; i < lister->uses.count; i++) {
        add_position(lister, i ? ",{" : "{", use_owner(lister->uses.items[i]));
        add_number(lister, ",\"operand\":", use_operand_number(document, lister->uses.items[i]));
        buffer_byte(&lister->out, '}');
    }
    buffer_string(&lister->out, "]}");
}

/* A property hides an attribute of its name, as it does from selectors. */
static void add_attributes(struct lister *lister, const struct record *record)
{
    struct context *context = lister->document->context;
    buffer_string(&lister->out, record->is_complete ? ",\"attributes\":{" : ",\"attributes\":null");
    if (!record->is_complete)
        return;
    size_t own = record->properties.count;
    size_t start = lister->out.length;
    const void *list = own ? record->properties.items : record->attributes.items;
    if (own + record->attributes.count && recall(lister, list, 0))
        return;
    for (size_t i = 0; i < own + record->attributes.count; i++) {
        struct named_attribute attribute =
            i < own ? record->properties.items[i] : record->attributes.items[i - own];
        struct text key = unquote(context, attribute.key);
        if (i >= own && attribute_find_indexed(lister->document, record->properties, key))
            continue;
        add_string(lister, i ? "," : "", key);
        add_expanded(lister, ":", attribute.value.start ? attribute.value : TEXT("unit"));
    }
    buffer_byte(&lister->out, '}');
    if (own + record->attributes.count)
        remember(lister, list, 0, start);
}

static void add_references(struct lister *lister, const struct op *op)
{
    op_symbol_paths(lister->document, op, &lister->references);
    buffer_string(&lister->out, ",\"references\":[");
    for (size_t i = 0; i < lister->references.count; i++)
        add_string(lister, i ? "," : "", lister->references.items[i].text);
    buffer_byte(&lister->out, ']');
}

static void find_shared_parts(struct lister *lister)
{
    add_string(lister, "{\"file\":", text_from(lister->document->source->name));
    lister->opening = buffer_finish(&lister->out);
    if (lister->chunk->is_split)
        add_number(lister, ",\"chunk\":", lister->chunk->number);
    else
        buffer_string(&lister->out, ",\"chunk\":null");
    add_string(lister, ",\"pass\":", lister->chunk->dump.pass);
    buffer_string(&lister->out, "}\n");
    lister->closing = buffer_finish(&lister->out);
    lister->has_locations = may_hold_locations(op_text(lister->document->root));
}

static void add_name(struct lister *lister, struct text name)
{
    size_t start = lister->out.length;
    if (recall(lister, name.start, SIZE_MAX))
        return;
    add_string(lister, ",\"name\":", name);
    remember(lister, name.start, SIZE_MAX, start);
}

static void add_op(struct lister *lister, const struct op *op)
{
    struct document *document = lister->document;
    const struct record *record = op_record(document, op);
    buffer_append(&lister->out, lister->opening);
    add_position(lister, ",", op);
    add_name(lister, op_name(document, op)->text);
    buffer_append(&lister->out, op->flags & OP_GENERIC ? TEXT(",\"form\":\"generic\"")
                                                       : TEXT(",\"form\":\"custom\""));
    add_string(lister, ",\"symbol\":", op_symbol(document, op));
    add_expanded(lister, ",\"location\":", record->location);
    add_parent(lister, op);
    add_number(lister, ",\"regions\":", record->region_count);
    buffer_string(&lister->out, ",\"operands\":[");
    for (size_t i = 0; i < record->operand_count; i++) {
        buffer_string(&lister->out, i ? "," : "");
        add_operand(lister, op_operand(op, record, i), record->operands[i].type);
    }
    buffer_string(&lister->out, "],\"results\":[");
    for (size_t i = 0; i < record->result_count; i++) {
        buffer_string(&lister->out, i ? "," : "");
        add_result(lister, op, i);
    }
    buffer_byte(&lister->out, ']');
    add_attributes(lister, record);
    add_references(lister, op);
    buffer_append(&lister->out, lister->closing);
}

static void run_chunk(struct job *job)
{
    job_select(job);
    job_is_certain(job);
    struct lister lister = {job->chunk, job->document, .out.context = &job->context,
                            .scratch.context = &job->context};
    if (!job->selection.count)
        return;
    lister.memos = arena_array(&job->context, MEMO_COUNT, sizeof *lister.memos);
    find_shared_parts(&lister);
    for (size_t i = 0; i < job->selection.count; i++) {
        prefetch_users(job->selection.items[i].op);
        add_op(&lister, job->selection.items[i].op);
        output_take_lines(job->output, &lister.out, i + 1 == job->selection.count);
    }
}

static void prepare(struct stage *stage, void *settings)
{
    (void)settings;
    stage->needs_every_op = true;
}

const struct action json_action = {
    {"json", .help = "print one line of JSON for each op"},
    "--json func.call a.mlir",
    ACTION_LISTING,
    {.prepare = prepare},
    .run_chunk = run_chunk,
};
