#include "core/reduce/loops.h"

#include "core/analysis/writers.h"
#include "core/dialect/loops.h"
#include "core/reduce/flow.h"
#include "core/reduce/returns.h"

/* A use with the value that it had, or else an op that writes memory. */
struct need {
    struct use *use;
    struct value *value;
    struct op *writer;
    const struct value *initial; /* what may replace an argument whose loop goes */
};

/* What a loop, a value or a writer is fed by. */
struct node {
    VECTOR(struct need) needs;
    bool is_checked;
};

struct loop_feeders {
    struct edit *edit;
    op_vector loops;            /* ops with regions, and branches */
    struct map loop_nodes;      /* by those */
    struct map nodes;           /* by value or writer */
    struct map uses, readers;   /* the second by writer */
    struct map edges, searched; /* of the regions that have been */
    VECTOR(struct need) pending;
};

static void add_need(struct loop_feeders *feeders, struct node *node, struct need need)
{
    VECTOR_PUSH(feeders->edit->context, &node->needs, need);
    VECTOR_PUSH(feeders->edit->context, &feeders->pending, need);
}

static void need_use(struct loop_feeders *feeders, struct node *node, struct use *use)
{
    if (!use->value || is_size_of_argument(feeders->edit->document, use->value))
        return;
    const struct use *initializer =
        value_as_argument(use->value) ? argument_initializer(use->value) : NULL;
    map_add(feeders->edit->context, &feeders->uses, use);
    add_need(feeders, node,
             (struct need){use, use->value, NULL, initializer ? initializer->value : NULL});
}

static void need_first_uses(struct loop_feeders *feeders, struct node *node, const struct op *op,
                            size_t count)
{
    for (size_t i = 0; i < count; i++)
        need_use(feeders, node, &op_uses(op)[i]);
}

/* An op that nothing describes is taken to read memory only if it is given some. */
static void need_writers(struct loop_feeders *feeders, struct node *node, struct op *reader)
{
    struct edit *edit = feeders->edit;
    struct writer_search search = {.index = writer_index(edit->document)};
    struct memory_analysis *memory = &search.index->memory;
    struct accesses accesses = {0};
    op_accesses(memory, reader, &accesses);
    for (size_t i = 0; i + accesses.is_unbounded < accesses.storages.count; i++)
        find_earlier_writers(&search, reader, accesses.storages.items[i]);
    for (size_t i = 0; i < search.found.count; i++) {
        FOR_EACH_NESTED_OP (op, search.found.items[i]) {
            op_accesses(memory, op, &accesses);
            if (accesses.effect != MAY_WRITE)
                continue;
            map_put(edit->context, &feeders->readers, op, reader);
            add_need(feeders, node, (struct need){.writer = op});
        }
    }
    VECTOR_RELEASE(edit->context, &accesses.storages);
    writer_search_release(&search);
}

static void need_if_like(struct loop_feeders *feeders, struct node *node, const struct op *op,
                         const struct value *value, size_t from_end)
{
    struct document *document = feeders->edit->document;
    struct use *use = from_end <= op->use_count ? &op_uses(op)[op->use_count - from_end] : NULL;
    if (!use || !use->value)
        return;
    struct text type = value_type(document, value);
    struct text other = value_type(document, use->value);
    if (!type.start || !other.start || types_equal(&document->aliases, type, other, op->start))
        need_use(feeders, node, use);
}

/* As in carried.c, the lists of values that flow through an op are taken to end alike. */
static void need_carried(struct loop_feeders *feeders, struct node *node, const struct op *op,
                         const struct value *value, size_t from_end)
{
    need_if_like(feeders, node, op, value, from_end);
    FOR_EACH_REGION (region, op)
        FOR_EACH_BLOCK (block, region)
            if (block->last && !op_successor_count(block->last) &&
                op_is_terminator(feeders->edit->document, block->last))
                need_if_like(feeders, node, block->last, value, from_end);
}

static void need_passed(struct loop_feeders *feeders, struct node *node, const struct value *value)
{
    struct edit *edit = feeders->edit;
    const struct block *block = value_block(value);
    if (map_add(edit->context, &feeders->searched, block->parent))
        find_edges(edit->context, block->parent, &feeders->edges);
    for (const struct edge *edge = map_get(&feeders->edges, block); edge; edge = edge->next) {
        struct use *first = successor_operands(edge->branch, edge->index);
        if (first)
            need_use(feeders, node, first + value->number);
    }
}

static void follow_argument(struct loop_feeders *feeders, struct node *node,
                            const struct value *value)
{
    struct document *document = feeders->edit->document;
    const struct block *block = value_block(value);
    const struct op *owner = value_owner(value);
    size_t from_end = block->argument_count - (size_t)value->number;
    if (block != block->parent->first) {
        need_passed(feeders, node, value);
    } else if (op_is_symbol(owner)) {
        FOR_EACH_SYMBOL_USE (use, document, owner)
            if (op_callee(document, use->user).start)
                need_if_like(feeders, node, use->user, value, from_end);
    } else if (from_end <= owner->result_count || op_regions(owner)->next) {
        need_carried(feeders, node, owner, value, from_end);
    }
}

static void follow_result(struct loop_feeders *feeders, struct node *node,
                          const struct value *value)
{
    struct edit *edit = feeders->edit;
    struct op *op = value_defining_op(value);
    size_t from_end = op->result_count - (size_t)value->number;
    if (op_has_regions(op)) {
        bool carries = op_regions(op)->first && op_regions(op)->first->argument_count;
        need_carried(feeders, node, op, value, from_end);
        need_first_uses(feeders, node, op, carries ? 0 : op->use_count);
        return;
    }
    need_first_uses(feeders, node, op, op->use_count);
    need_writers(feeders, node, op);
    struct text path = op_callee(edit->document, op);
    const struct op *callee = path.start ? symbol_lookup_path(edit->document, op, path) : NULL;
    op_vector returns = callee && op_regions(callee) ? find_returns(edit, callee) : (op_vector){0};
    for (size_t i = 0; i < returns.count; i++)
        need_if_like(feeders, node, returns.items[i], value, from_end);
}

static const void *key_of(struct need need)
{
    return need.writer ? (const void *)need.writer : need.value;
}

static void follow(struct loop_feeders *feeders, struct need need)
{
    if (map_get(&feeders->nodes, key_of(need)))
        return;
    struct node *node = ARENA_NEW(feeders->edit->context, struct node);
    map_put(feeders->edit->context, &feeders->nodes, key_of(need), node);
    if (need.writer)
        need_first_uses(feeders, node, need.writer, need.writer->use_count);
    else if (value_as_argument(need.value))
        follow_argument(feeders, node, need.value);
    else
        follow_result(feeders, node, need.value);
}

static bool leads_back(const struct op *branch, const struct block *block)
{
    return block && block->label && block->label < branch->start;
}

/* Whether the branch chooses at the head of a loop, at its end, or between it and what follows. */
static bool is_loop_condition(struct edit *edit, struct map *loop_ends, const struct map *heads,
                              const struct op *branch)
{
    const char *end = op_successor_count(branch) > 1 && branch->use_count
                          ? block_loop_end(edit->context, loop_ends, branch->parent)
                          : NULL;
    for (size_t i = 0; end && i < op_successor_count(branch); i++) {
        const struct block *next = op_extra(branch)->successors[i].block;
        if (map_get(heads, branch->parent) || leads_back(branch, next) ||
            (next && next->label >= end))
            return true;
    }
    return false;
}

void find_loop_feeders(struct edit *edit)
{
    struct loop_feeders *feeders = edit->feeders = ARENA_NEW(edit->context, struct loop_feeders);
    struct map loop_ends = {0};
    struct map heads = {0};
    use_vector uses = {0};
    feeders->edit = edit;
    FOR_EACH_EDITED_OP (op, edit)
        for (size_t i = 0; i < op_successor_count(op); i++)
            if (leads_back(op, op_extra(op)->successors[i].block))
                map_add(edit->context, &heads, op_extra(op)->successors[i].block);
    FOR_EACH_EDITED_OP (op, edit) {
        find_loop_controls(edit->document, op, &uses);
        if (is_loop_condition(edit, &loop_ends, &heads, op))
            VECTOR_PUSH(edit->context, &uses, op_uses(op));
        if (!uses.count)
            continue;
        struct node *node = ARENA_NEW(edit->context, struct node);
        map_put(edit->context, &feeders->loop_nodes, op, node);
        VECTOR_PUSH(edit->context, &feeders->loops, op);
        while (uses.count)
            need_use(feeders, node, VECTOR_POP(&uses));
    }
    while (feeders->pending.count)
        follow(feeders, VECTOR_POP(&feeders->pending));
}

bool use_feeds_loop(const struct edit *edit, const struct use *use)
{
    return map_get(&edit->feeders->uses, use) != NULL;
}

bool value_feeds_loop(const struct edit *edit, const struct value *value)
{
    return map_get(&edit->feeders->nodes, value) != NULL;
}

bool op_feeds_loop(const struct edit *edit, const struct op *op)
{
    bool feeds = loop_reader_of(edit, op) != NULL;
    for (size_t i = 0; i < op->result_count; i++)
        feeds |= value_feeds_loop(edit, op_result(op, i));
    for (size_t i = 0; !op_has_regions(op) && i < op->use_count; i++)
        feeds |= use_feeds_loop(edit, &op_uses(op)[i]);
    return feeds;
}

const struct op *loop_reader_of(const struct edit *edit, const struct op *writer)
{
    return map_get(&edit->feeders->readers, writer);
}

/* False if the need has gone with a loop that is unwrapped. A terminator may have been erased only
 * to be written anew. */
static bool check_need(struct edit *edit, struct need need)
{
    bool is_lost = need.writer
                       ? is_erased(need.writer)
                       : need.value->flags & VALUE_ERASED || is_erased(value_owner(need.value));
    if (is_lost && need.initial && is_erased(value_owner(need.value)) &&
        need.use->value == need.initial)
        return false;
    if (is_lost || (need.use && need.use->value != need.value && !is_erased(use_owner(need.use))))
        refuse(edit);
    return true;
}

void check_loop_feeders(struct edit *edit)
{
    struct loop_feeders *feeders = edit->feeders;
    VECTOR(struct node *) open = {0};
    for (size_t i = 0; i < feeders->loops.count; i++)
        if (!is_erased(feeders->loops.items[i]))
            VECTOR_PUSH(edit->context, &open,
                        map_get(&feeders->loop_nodes, feeders->loops.items[i]));
    while (open.count) {
        struct node *node = VECTOR_POP(&open);
        for (size_t i = 0; !node->is_checked && i < node->needs.count; i++)
            if (check_need(edit, node->needs.items[i]))
                VECTOR_PUSH(edit->context, &open,
                            map_get(&feeders->nodes, key_of(node->needs.items[i])));
        node->is_checked = true;
    }
}
