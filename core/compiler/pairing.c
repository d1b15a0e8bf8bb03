/* Finds the written op, region, block and argument behind each generic one, by their positions. */
#include "core/compiler/reply.h"
#include "core/dialect/values.h"
#include "core/syntax/locations.h"

struct pairing {
    struct reply *reply;
    VECTOR(const char *) lines;
    op_vector ops;        /* the written ones, in text order */
    struct map arguments; /* likewise, by place */
};

static void index_written(struct pairing *pairing)
{
    struct document *document = pairing->reply->written;
    struct context *context = document->context;
    struct op *root = document->root;
    for (struct text rest = text_between(root->start, root->end); rest.length;)
        VECTOR_PUSH(context, &pairing->lines, text_take_line(&rest).start);
    for (struct op *op = root; (op = walk_next(op, root));) {
        VECTOR_PUSH(context, &pairing->ops, op);
        FOR_EACH_REGION (region, op)
            FOR_EACH_BLOCK (block, region)
                for (size_t i = 0; i < block->argument_count; i++)
                    map_put(context, &pairing->arguments, block->arguments[i].place,
                            &block->arguments[i].value);
    }
}

/* Null if the location is no place in the written text. */
static const char *place_of(const struct pairing *pairing, struct text location)
{
    struct line_column position = location_position(pairing->reply->context, location);
    if (position.line - 1 >= pairing->lines.count)
        return NULL;
    const char *line = pairing->lines.items[position.line - 1];
    size_t room = (size_t)(pairing->reply->written->root->end - line);
    return position.column - 1 < room ? line + position.column - 1 : NULL;
}

/* Where the op's name is written. An op that its parent's parser made has no such place. */
static const char *written_place(const struct pairing *pairing, const struct op *generic)
{
    const struct record *record = op_written_record(pairing->reply->generic, generic);
    const char *place = place_of(pairing, record->location);
    if (!place || *place == '"')
        return place;
    struct text word = text_between(place, bytes_skip(place, BYTE_IDENTIFIER));
    bool is_spelled =
        word.length && text_ends_with(record->name, word) &&
        (word.length == record->name.length || *(text_end(record->name) - word.length - 1) == '.');
    return is_spelled ? place : NULL;
}

static void pair(struct reply *reply, const void *generic, void *written)
{
    map_put(reply->context, &reply->counterparts, generic, written);
}

/* The innermost written op whose text holds `place`, or null. */
static struct op *op_around(const struct pairing *pairing, const char *place)
{
    size_t low = 0;
    for (size_t high = pairing->ops.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (pairing->ops.items[middle]->start <= place)
            low = middle + 1;
        else
            high = middle;
    }
    struct op *op = low ? pairing->ops.items[low - 1] : NULL;
    while (op && op->end <= place)
        op = op_parent(op);
    return op;
}

static struct op *op_named_at_location(const struct pairing *pairing, const struct op *generic)
{
    const char *place = written_place(pairing, generic);
    struct op *op = place ? op_around(pairing, place) : NULL;
    return op && op_place(pairing->reply->written, op) == place ? op : NULL;
}

/* Some parsers, such as that of stablehlo.reduce, move the location further into the op. */
static struct op *op_around_location(const struct pairing *pairing, const struct op *generic)
{
    const struct record *record = op_written_record(pairing->reply->generic, generic);
    const char *place = place_of(pairing, record->location);
    struct op *op = place ? op_around(pairing, place) : NULL;
    return op && op->parent && text_equal(op_name(pairing->reply->written, op)->text, record->name)
               ? op
               : NULL;
}

static void pair_ops(struct pairing *pairing,
                     struct op *(*find)(const struct pairing *, const struct op *))
{
    struct reply *reply = pairing->reply;
    struct op *root = reply->generic->root;
    for (struct op *generic = root; (generic = walk_next(generic, root));) {
        struct op *op = counterpart(reply, generic) ? NULL : find(pairing, generic);
        if (op && !map_get(&reply->generic_ops, op->start)) {
            pair(reply, generic, op);
            pair(reply, generic->parent->parent, op->parent->parent);
            map_put(reply->context, &reply->generic_ops, op->start, generic);
        }
    }
}

/* Some parsers give all arguments the op's location. Then only their order is left. */
static void pair_arguments(struct pairing *pairing, const struct block *generic)
{
    struct reply *reply = pairing->reply;
    const struct block *block = counterpart(reply, generic);
    for (size_t i = 0; i < generic->argument_count; i++) {
        const struct value *value = &generic->arguments[i].value;
        const char *place = place_of(pairing, argument_location(reply->generic, value));
        struct value *argument = place ? map_get(&pairing->arguments, place) : NULL;
        if (!argument && block && block->argument_count == generic->argument_count)
            argument = &block->arguments[i].value;
        pair(reply, value, argument);
    }
}

static void pair_blocks(struct pairing *pairing, const struct region *generic)
{
    struct reply *reply = pairing->reply;
    const struct region *region = counterpart(reply, generic);
    struct block *block = region ? region->first : NULL;
    FOR_EACH_BLOCK (generic_block, generic) {
        pair(reply, generic_block, block);
        pair_arguments(pairing, generic_block);
        block = block ? block->next : NULL;
    }
    /* A region without written ops is known by its arguments. */
    struct value *first = !region && generic->first && generic->first->argument_count
                              ? counterpart(reply, &generic->first->arguments->value)
                              : NULL;
    if (first && !value_block(first)->first && !value_block(first)->next) {
        pair(reply, generic, value_block(first)->parent);
        pair(reply, generic->first, value_block(first));
    }
}

static void note_misread(struct reply *reply, const struct op *op, const char *place)
{
    if (!op || map_get(&reply->misread, op->start))
        return;
    map_put(reply->context, &reply->misread, op->start, (void *)place);
    if (!reply->first_misread || op->start < reply->first_misread->start)
        reply->first_misread = op;
}

/* As in `linalg.map { arith.addf }`, where the op stands in a region that the text hides. */
static bool is_named_by_its_parent(const struct reply *reply, const struct op *generic,
                                   const struct op *around)
{
    return counterpart(reply, op_parent(generic)) == around &&
           !counterpart(reply, generic->parent->parent);
}

/* An op that only the compiler sees in the text was read as a part of the op before it, and one
 * that only the parser sees was cut off from that. */
static void find_disagreements(struct pairing *pairing)
{
    struct reply *reply = pairing->reply;
    struct op *root = reply->generic->root;
    for (struct op *generic = root; (generic = walk_next(generic, root));) {
        const char *place = counterpart(reply, generic) ? NULL : written_place(pairing, generic);
        const struct op *around = place ? op_around(pairing, place) : NULL;
        if (around && around->parent && !is_named_by_its_parent(reply, generic, around))
            note_misread(reply, around, place);
    }
    root = reply->written->root;
    for (struct op *op = root; (op = walk_next(op, root));) {
        if (map_get(&reply->generic_ops, op->start))
            continue;
        note_misread(reply, op, op_place(reply->written, op));
        note_misread(reply, op->previous, op_place(reply->written, op));
    }
}

void pair_documents(struct reply *reply)
{
    struct pairing pairing = {.reply = reply};
    index_written(&pairing);
    pair_ops(&pairing, op_named_at_location);
    pair_ops(&pairing, op_around_location);
    FOR_EACH_NESTED_OP (op, reply->generic->root)
        FOR_EACH_REGION (region, op)
            pair_blocks(&pairing, region);
    find_disagreements(&pairing);
    VECTOR_RELEASE(reply->context, &pairing.lines);
    VECTOR_RELEASE(reply->context, &pairing.ops);
    map_release(reply->context, &pairing.arguments);
}
