#include "core/analysis/memory.h"

#include "core/dialect/conventions.h"
#include "core/dialect/values.h"
#include "core/ir/symbol_uses.h"
#include "core/ir/value.h"
#include "core/syntax/types.h"

static bool is_buffer_type(struct document *document, struct text type)
{
    /* As in !llvm.ptr, !fir.ref, !fir.box, !hal.buffer and !ttg.memdesc. */
    static const char *const words[] = {"ptr",   "pointer", "ref", "box",        "heap",
                                        "class", "buffer",  "mem", "tensordesc", "lvalue"};
    type = aliases_resolve(&document->aliases, type);
    struct shaped_type shaped;
    if (type.start[0] != '!') {
        if (!split_shaped_type(document->context, type, &shaped))
            return false;
        if (text_is(shaped.keyword, "memref"))
            return true;
        type = aliases_resolve(&document->aliases, shaped.element);
    }
    if (!text_starts_with(type, TEXT("!")))
        return false;
    struct text name = type_kind(document->context, type);
    const char *dot = text_find(name, TEXT("."));
    for (size_t i = 0; dot && i < COUNT_OF(words); i++)
        if (text_find(text_between(dot, text_end(name)), text_from(words[i])))
            return true;
    return false;
}

bool value_is_buffer(struct document *document, const struct value *value)
{
    struct text type = value ? value_type(document, value) : NO_TEXT;
    return type.length && is_buffer_type(document, type);
}

bool op_may_read_buffer(struct document *document, const struct op *op)
{
    for (size_t i = 0; i < op->use_count && !op_has_trait(document, op, TRAIT_PURE); i++)
        if (value_is_buffer(document, op_uses(op)[i].value))
            return true;
    return false;
}

bool op_may_write_buffer(struct document *document, const struct op *op)
{
    return !op_has_trait(document, op, TRAIT_READS) && !op_is_terminator(document, op) &&
           op_may_read_buffer(document, op);
}

bool op_stores_buffer(struct document *document, const struct op *op)
{
    size_t count = 0;
    if (text_find(op_name(document, op)->text, TEXT("store")))
        for (size_t i = 0; i < op->use_count; i++)
            count += value_is_buffer(document, op_uses(op)[i].value);
    return count > 1;
}

bool op_gives_address(const struct document *document, const struct op *op)
{
    struct text name = op_name(document, op)->text;
    return text_ends_with(name, TEXT(".ptrtoint")) ||
           text_ends_with(name, TEXT("pointer_as_index"));
}

/* A walk over the buffers that may overlap. */
struct overlap {
    struct document *document;
    struct map *known;
    op_vector *writers;
    VECTOR(const struct value *) pending;
    struct map seen; /* ops and blocks whose values have been joined */
};

static void join(struct overlap *overlap, const struct value *value)
{
    if (!value || map_get(overlap->known, value) || !value_is_buffer(overlap->document, value))
        return;
    map_put(overlap->document->context, overlap->known, value, overlap->writers);
    VECTOR_PUSH(overlap->document->context, &overlap->pending, value);
}

static void join_arguments(struct overlap *overlap, const struct block *block)
{
    for (size_t i = 0; block && i < block->argument_count; i++)
        join(overlap, &block->arguments[i].value);
}

static void join_operands(struct overlap *overlap, const struct op *op)
{
    for (size_t i = 0; op && i < op->use_count; i++)
        join(overlap, op_uses(op)[i].value);
}

/* A function's arguments are taken to be apart. */
static bool passes_values_in(struct document *document, const struct op *op)
{
    return op->parent && !op_is_symbol(op) && !op_is_function(document, op);
}

static const struct op *function_around(struct document *document, const struct op *op)
{
    do
        op = op_parent(op);
    while (passes_values_in(document, op));
    return op;
}

static bool gives_buffer(struct overlap *overlap, const struct op *op)
{
    for (size_t i = 0; i < op->result_count; i++)
        if (value_is_buffer(overlap->document, op_result(op, i)))
            return true;
    FOR_EACH_REGION (region, op)
        for (size_t i = 0; region->first && i < region->first->argument_count; i++)
            if (value_is_buffer(overlap->document, &region->first->arguments[i].value))
                return true;
    return false;
}

/* Ops such as memref.get_global give one buffer wherever a function names it. */
static void join_namesakes(struct overlap *overlap, const struct op *op)
{
    struct document *document = overlap->document;
    const struct symbol_use *own = symbol_first_use_in(document, op);
    if (!own || !own->symbol || op_is_function(document, own->symbol))
        return;
    const struct op *function = function_around(document, op);
    FOR_EACH_SYMBOL_USE (use, document, own->symbol) {
        const struct op *user = use->user;
        if (user->name == op->name && user->result_count && user->start >= function->start &&
            user->start < function->end) {
            map_add(document->context, &overlap->seen, user);
            join(overlap, op_result(user, 0));
        }
    }
}

/* What an op gives may be a view of anything that it takes, or that its regions yield. */
static void join_through(struct overlap *overlap, const struct op *op)
{
    if (!passes_values_in(overlap->document, op) ||
        !map_add(overlap->document->context, &overlap->seen, op) || !gives_buffer(overlap, op))
        return;
    join_operands(overlap, op);
    for (size_t i = 0; i < op->result_count; i++)
        join(overlap, op_result(op, i));
    FOR_EACH_REGION (region, op) {
        join_arguments(overlap, region->first);
        FOR_EACH_BLOCK (block, region)
            if (block->last && op_is_terminator(overlap->document, block->last))
                join_operands(overlap, block->last);
    }
    if (!op->use_count && text_has(text_between(op->start, op->end), '@'))
        join_namesakes(overlap, op);
}

/* Blocks do not know their predecessors, so all the branches of a region count as one. */
static void join_branches(struct overlap *overlap, const struct region *region)
{
    if (!map_add(overlap->document->context, &overlap->seen, region))
        return;
    FOR_EACH_BLOCK (block, region) {
        if (block != region->first)
            join_arguments(overlap, block);
        if (block->last && op_successor_count(block->last))
            join_operands(overlap, block->last);
    }
}

static void follow(struct overlap *overlap, const struct value *value)
{
    struct document *document = overlap->document;
    const struct block *block = value_block(value);
    if (value_as_argument(value) && block != block->parent->first)
        join_branches(overlap, block->parent);
    else
        join_through(overlap, value_owner(value));
    FOR_EACH_USE (use, value) {
        struct op *user = use_owner(use);
        if (op_successor_count(user))
            join_branches(overlap, user->parent->parent);
        else
            join_through(overlap, op_is_terminator(document, user) ? op_parent(user) : user);
        if (op_stores_buffer(document, user))
            join_operands(overlap, user);
        if (op_may_write_buffer(document, user))
            VECTOR_PUSH(document->context, overlap->writers, user);
    }
}

const op_vector *buffer_writers(struct document *document, struct map *known,
                                const struct value *buffer)
{
    if (map_get(known, buffer))
        return map_get(known, buffer);
    struct overlap overlap = {document, known, .writers = ARENA_NEW(document->context, op_vector)};
    join(&overlap, buffer);
    while (overlap.pending.count)
        follow(&overlap, VECTOR_POP(&overlap.pending));
    VECTOR_SORT(overlap.writers, compare_op_starts);
    VECTOR_RELEASE(document->context, &overlap.pending);
    map_release(document->context, &overlap.seen);
    return overlap.writers;
}

bool op_stores_to_symbol(const struct op *op)
{
    return op->use_count && !op->result_count && !op_has_regions(op);
}

/* Sorts them by their functions. */
static void find_global_writers(struct document *document, struct map *known,
                                const struct op *global)
{
    struct context *context = document->context;
    op_vector stores = {0};
    FOR_EACH_SYMBOL_USE (use, document, global)
        if (op_stores_to_symbol(use->user))
            VECTOR_PUSH(context, &stores, use->user);
    VECTOR_SORT(&stores, compare_op_starts);
    for (size_t i = 0; i < stores.count; i++) {
        const struct op *function = function_around(document, stores.items[i]);
        void **place = map_place(context, known, global, (uintptr_t)function);
        op_vector *writers = *place = *place ? *place : ARENA_NEW(context, op_vector);
        VECTOR_PUSH(context, writers, stores.items[i]);
    }
    VECTOR_RELEASE(context, &stores);
}

const op_vector *global_writers(struct document *document, struct map *known,
                                const struct op *reader)
{
    if (!reader->result_count || op_has_regions(reader) ||
        op_has_trait(document, reader, TRAIT_PURE) ||
        !text_has(text_between(reader->start, reader->end), '@'))
        return NULL;
    const struct symbol_use *use = symbol_first_use_in(document, reader);
    if (!use || !use->symbol || op_is_function(document, use->symbol))
        return NULL;
    if (map_add(document->context, known, use->symbol))
        find_global_writers(document, known, use->symbol);
    return map_get_at(known, use->symbol, (uintptr_t)function_around(document, reader));
}
