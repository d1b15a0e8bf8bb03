#include "core/analysis/writers.h"

#include "core/analysis/control_flow.h"
#include "core/dialect/conventions.h"
#include "core/dialect/effects.h"

/* Two lists have no storage for their key. */
enum {
    UNKNOWN_WRITERS = 1,
    VISIBLE_WRITERS = 2, /* those of every storage that is not private */
};

struct writer_index *writer_index(struct document *document)
{
    if (!document->writers) {
        document->writers = ARENA_NEW(document->context, struct writer_index);
        document->writers->memory.document = document;
    }
    return document->writers;
}

static uintptr_t key_of(const struct storage *storage)
{
    return storage->visibility == STORAGE_UNKNOWN ? UNKNOWN_WRITERS
                                                  : (uintptr_t)storage_key(storage);
}

static void add_writer(struct writer_index *index, const struct op *function, uintptr_t key,
                       struct op *op)
{
    struct context *context = index->memory.document->context;
    void **place = map_place(context, &index->lists, function, key);
    op_vector *list = *place = *place ? *place : ARENA_NEW(context, op_vector);
    if (!list->count || VECTOR_LAST(list) != op)
        VECTOR_PUSH(context, list, op);
}

/* A symbol is no code that runs where it stands, unless it is a named op among a function's own. */
static bool only_defines(struct document *document, const struct op *holder, const struct op *op)
{
    return op_is_symbol_table(document, op) ||
           (op_is_symbol(op) &&
            (op_is_function(document, op) || !op_is_function(document, holder)));
}

static void index_function(struct writer_index *index, struct op *function)
{
    struct document *document = index->memory.document;
    struct accesses accesses = {0};
    for (struct op *op = walk_next(function, function); op;
         op = only_defines(document, function, op) ? walk_past(op, function)
                                                   : walk_next(op, function)) {
        if (only_defines(document, function, op))
            continue;
        op_accesses(&index->memory, op, &accesses);
        for (size_t i = 0; accesses.effect == MAY_WRITE && i < accesses.storages.count; i++) {
            add_writer(index, function, key_of(accesses.storages.items[i]), op);
            if (accesses.storages.items[i]->visibility != STORAGE_PRIVATE)
                add_writer(index, function, VISIBLE_WRITERS, op);
        }
    }
    VECTOR_RELEASE(document->context, &accesses.storages);
}

/* How far a search has come through the writers of one list in one region. */
struct cursor {
    size_t next;
    struct op *passed; /* held a reader, so only a reader elsewhere needs the whole of it */
};

static size_t first_from(const op_vector *writers, const char *place)
{
    size_t low = 0;
    for (size_t high = writers->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (writers->items[middle]->start < place)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Those before `limit`, but for `holder`, in which the reader lies. */
static void take_from_region(struct writer_search *search, const op_vector *writers,
                             const struct region *region, const struct op *holder,
                             const char *limit)
{
    struct context *context = search->index->memory.document->context;
    void **place = map_place(context, &search->cursors, writers, (uintptr_t)region);
    if (!*place)
        *place = arena_copy(context, &(struct cursor){first_from(writers, region->start), NULL}, 1,
                            sizeof(struct cursor));
    struct cursor *cursor = *place;
    if (cursor->passed && cursor->passed != holder && cursor->passed->start < limit) {
        VECTOR_PUSH(context, &search->found, cursor->passed);
        cursor->passed = NULL;
    }
    while (cursor->next < writers->count && writers->items[cursor->next]->start < limit) {
        struct op *writer = writers->items[cursor->next];
        while (writer->parent->parent != region)
            writer = op_parent(writer);
        if (writer == holder)
            cursor->passed = writer;
        else
            VECTOR_PUSH(context, &search->found, writer);
        cursor->next = op_has_regions(writer) ? first_from(writers, writer->end) : cursor->next + 1;
    }
}

/* In a loop, what follows the reader has run before it too, and a graph has no order at all. */
static bool is_unordered(struct writer_index *index, const struct op *function, const struct op *op)
{
    struct document *document = index->memory.document;
    if (op == function)
        return op_has_trait(document, op, TRAIT_GRAPH) && !op_is_symbol_table(document, op);
    return !op_effect_traits(document, op, EFFECT_ONCE) ||
           op_may_repeat(document, &index->loops, op);
}

static void take_writers(struct writer_search *search, const struct op *function,
                         const struct op *root, const op_vector *writers)
{
    struct writer_index *index = search->index;
    struct document *document = index->memory.document;
    for (const struct op *holder = root; writers && holder != function;
         holder = op_parent(holder)) {
        const struct op *parent = op_parent(holder);
        bool repeats = is_unordered(index, function, parent);
        const char *loop_end = block_loop_end(document->context, &index->loops, holder->parent);
        FOR_EACH_REGION (region, parent)
            if (repeats)
                take_from_region(search, writers, region, holder, region->end);
            else if (region == holder->parent->parent)
                take_from_region(search, writers, region, holder,
                                 loop_end ? loop_end : holder->start);
    }
}

void find_earlier_writers(struct writer_search *search, struct op *root,
                          const struct storage *storage)
{
    struct writer_index *index = search->index;
    struct document *document = index->memory.document;
    struct op *function = op_parent(op_in_function(document, &index->tops, root));
    if (map_add(document->context, &index->lists, function))
        index_function(index, function);
    bool is_unknown = storage->visibility == STORAGE_UNKNOWN;
    take_writers(
        search, function, root,
        map_get_at(&index->lists, function, is_unknown ? VISIBLE_WRITERS : key_of(storage)));
    if (storage->visibility == STORAGE_EXPOSED)
        take_writers(search, function, root, map_get_at(&index->lists, function, UNKNOWN_WRITERS));
}

void writer_search_release(struct writer_search *search)
{
    struct context *context = search->index->memory.document->context;
    map_release(context, &search->cursors);
    VECTOR_RELEASE(context, &search->found);
}
