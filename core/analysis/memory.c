#include "core/analysis/memory.h"

#include "core/dialect/callees.h"
#include "core/dialect/conventions.h"
#include "core/dialect/effects.h"
#include "core/dialect/values.h"
#include "core/ir/op_references.h"
#include "core/ir/symbol_table.h"
#include "core/ir/value.h"

enum {
    MAX_CALL_DEPTH = 64 /* beyond it, a call may do anything */
};

/* What a call of a function may do to memory that its caller can see. */
struct summary {
    enum effect effect;
    bool captures, is_unbounded;
};

static const struct summary worst_summary = {MAY_WRITE, true, true};
static const struct storage unknown_storage = {.visibility = STORAGE_UNKNOWN};

static const struct summary *call_summary(struct memory_analysis *analysis, const struct op *op);

/* Appends the symbols that the op names. One that is missing, or a function, which the op may run,
 * is null. */
static void find_globals(struct document *document, const struct op *op, op_vector *globals)
{
    reference_vector paths = {0};
    op_symbol_paths(document, op, &paths);
    for (size_t i = 0; i < paths.count; i++) {
        struct op *symbol = symbol_lookup_path(document, op, paths.items[i].text);
        if (!paths.items[i].is_in_location)
            VECTOR_PUSH(document->context, globals,
                        symbol && !op_is_function(document, symbol) ? symbol : NULL);
    }
    VECTOR_RELEASE(document->context, &paths);
}

/* A global whose region names a symbol may be that one's alias. */
static bool is_own_memory(const struct op *global)
{
    return global && !(op_has_regions(global) &&
                       text_has(text_between(op_region_outlines(global)->start, global->end), '@'));
}

/* A walk over the references of one storage, in both directions. */
struct walk {
    struct memory_analysis *analysis;
    struct document *document;
    struct storage *storage;
    VECTOR(const struct value *) pending;
    struct map seen; /* ops and regions whose values have been joined */
    bool has_unknown_origin, is_exposed;
    bool is_loaded;       /* some of the references have passed through memory */
    bool holds_addresses; /* a number as wide as an address is loaded or stored */
};

/* False if the value is no reference. */
static bool join(struct walk *walk, const struct value *value)
{
    struct context *context = walk->document->context;
    if (!value_is_reference(walk->document, value))
        return false;
    if (!map_get(&walk->analysis->storages, value)) {
        map_put(context, &walk->analysis->storages, value, walk->storage);
        VECTOR_PUSH(context, &walk->pending, value);
    }
    return true;
}

static void join_arguments(struct walk *walk, const struct block *block)
{
    for (size_t i = 0; block && i < block->argument_count; i++)
        join(walk, &block->arguments[i].value);
}

/* Returns how many are references. */
static size_t join_operands(struct walk *walk, const struct op *op)
{
    size_t count = 0;
    for (size_t i = 0; i < op->use_count; i++)
        count += join(walk, op_uses(op)[i].value);
    return count;
}

/* Blocks do not know their predecessors, so all the branches of a region count as one. */
static void join_branches(struct walk *walk, const struct region *region)
{
    if (!map_add(walk->document->context, &walk->seen, region))
        return;
    FOR_EACH_BLOCK (block, region) {
        if (block != region->first)
            join_arguments(walk, block);
        if (block->last && op_successor_count(block->last))
            join_operands(walk, block->last);
    }
}

static bool is_function_or_top(struct document *document, const struct op *op)
{
    return !op->parent || op_is_symbol(op) || op_is_function(document, op);
}

static bool gives_reference(struct document *document, const struct op *op)
{
    for (size_t i = 0; i < op->result_count; i++)
        if (value_is_reference(document, op_result(op, i)))
            return true;
    FOR_EACH_REGION (region, op)
        for (size_t i = 0; region->first && i < region->first->argument_count; i++)
            if (value_is_reference(document, &region->first->arguments[i].value))
                return true;
    return false;
}

/* Where the references of an op come from, besides its operands and regions. */
static void note_origin(struct walk *walk, const struct op *op, bool takes_reference)
{
    struct document *document = walk->document;
    unsigned traits = op_effect_traits(document, op, EFFECT_ALL);
    op_vector globals = {0};
    find_globals(document, op, &globals);
    for (size_t i = 0; i < globals.count; i++) {
        const struct op **own = &walk->storage->global;
        walk->has_unknown_origin |=
            !is_own_memory(globals.items[i]) || (*own && *own != globals.items[i]);
        *own = globals.items[i];
    }
    bool is_explained = takes_reference || globals.count || op_has_regions(op) ||
                        traits & (EFFECT_ALLOCATES | EFFECT_FRAME) ||
                        (traits & EFFECT_PURE && op_has_trait(document, op, TRAIT_CONSTANT));
    walk->has_unknown_origin |= !is_explained || traits & EFFECT_ANY;
    walk->is_loaded |= (traits & (EFFECT_READS | EFFECT_WRITES)) != 0;
    VECTOR_RELEASE(document->context, &globals);
}

/* What an op gives may lead to anything that it takes, or that its regions yield. */
static void join_through(struct walk *walk, const struct op *op)
{
    struct document *document = walk->document;
    if (!map_add(document->context, &walk->seen, op) || !gives_reference(document, op))
        return;
    note_origin(walk, op, join_operands(walk, op) != 0);
    for (size_t i = 0; i < op->result_count; i++)
        join(walk, op_result(op, i));
    FOR_EACH_REGION (region, op) {
        join_arguments(walk, region->first);
        FOR_EACH_BLOCK (block, region)
            if (block->last && op_is_terminator(document, block->last))
                join_operands(walk, block->last);
    }
}

/* Whether a write may put one of its operands into the memory of another, or of a global. */
static bool may_store_reference(struct document *document, const struct op *op)
{
    size_t count = text_has(op_text(op), '@');
    bool may_hold = count;
    for (const struct use *use = op_uses(op); use < op_uses(op) + op->use_count; use++) {
        if (!value_is_reference(document, use->value))
            continue;
        count++;
        may_hold |= type_may_hold_references(document, value_type(document, use->value));
    }
    return count > 1 && may_hold;
}

/* A number that is computed from a reference may be its address. */
static bool may_give_address(struct document *document, const struct op *op)
{
    for (size_t i = 0; !op_has_regions(op) && i < op->result_count; i++)
        if (!value_is_reference(document, op_result(op, i)))
            return true;
    return false;
}

static bool is_address_wide(struct document *document, const struct value *value)
{
    return value &&
           text_is(aliases_resolve(&document->aliases, value_type(document, value)), "i64");
}

/* Untyped memory can take an address as a reference and give it back as a number, or the reverse.
 */
static bool moves_address_wide_number(struct document *document, const struct op *op)
{
    for (size_t i = 0; i < op->use_count; i++)
        if (is_address_wide(document, op_uses(op)[i].value))
            return true;
    return op->result_count && is_address_wide(document, op_result(op, 0));
}

static void note_user(struct walk *walk, const struct op *user)
{
    struct document *document = walk->document;
    unsigned traits = op_effect_traits(document, user, EFFECT_ALL);
    walk->storage->is_written |= (traits & (EFFECT_WRITES | EFFECT_ANY)) != 0;
    walk->holds_addresses |=
        traits & (EFFECT_READS | EFFECT_WRITES) && moves_address_wide_number(document, user);
    if (traits & EFFECT_NO_CAPTURE)
        return;
    if (traits & EFFECT_WRITES && may_store_reference(document, user)) {
        walk->storage->is_captured = walk->is_loaded = true;
        note_origin(walk, user, join_operands(walk, user) != 0);
    }
    if (traits & EFFECT_ANY ? call_summary(walk->analysis, user)->captures
                            : traits & EFFECT_PURE && may_give_address(document, user))
        walk->storage->is_captured = walk->is_exposed = true;
}

/* An op that may do anything may keep its regions, and run them later or on another thread. */
static void note_holders(struct walk *walk, const struct op *user, const struct region *home)
{
    struct document *document = walk->document;
    for (const struct op *op = user; !walk->is_exposed && op->parent->parent != home;) {
        op = op_parent(op);
        if (is_function_or_top(document, op) || map_get_at(&walk->seen, op, (uintptr_t)home))
            return;
        *map_place(document->context, &walk->seen, op, (uintptr_t)home) = walk;
        if (op_effect_traits(document, op, EFFECT_ANY))
            walk->storage->is_captured = walk->is_exposed = true;
    }
}

static void follow(struct walk *walk, const struct value *value)
{
    struct document *document = walk->document;
    const struct block *block = value_block(value);
    if (value_as_argument(value) && block != block->parent->first)
        join_branches(walk, block->parent);
    else if (value_as_argument(value) && is_function_or_top(document, value_owner(value)))
        walk->has_unknown_origin = true;
    else
        join_through(walk, value_owner(value));
    FOR_EACH_USE (use, value) {
        const struct op *user = use_owner(use);
        if (map_add(document->context, &walk->seen, op_uses(user)))
            note_user(walk, user);
        note_holders(walk, user, block->parent);
        if (op_successor_count(user))
            join_branches(walk, user->parent->parent);
        if (op_successor_count(user) || !op_is_terminator(document, user))
            join_through(walk, user);
        else if (!is_function_or_top(document, op_parent(user)))
            join_through(walk, op_parent(user));
    }
}

const struct storage *value_storage(struct memory_analysis *analysis, const struct value *value)
{
    struct document *document = analysis->document;
    struct storage *storage = map_get(&analysis->storages, value);
    if (storage || !value_is_reference(document, value))
        return storage;
    storage = ARENA_NEW(document->context, struct storage);
    struct walk walk = {analysis, document, .storage = storage};
    join(&walk, value);
    while (walk.pending.count)
        follow(&walk, VECTOR_POP(&walk.pending));
    walk.is_exposed |= storage->global || (walk.is_loaded && walk.holds_addresses);
    /* Others can put any reference into exposed memory. */
    bool is_unknown = walk.has_unknown_origin || (walk.is_exposed && walk.is_loaded);
    storage->visibility = is_unknown        ? STORAGE_UNKNOWN
                          : walk.is_exposed ? STORAGE_EXPOSED
                                            : STORAGE_PRIVATE;
    VECTOR_RELEASE(document->context, &walk.pending);
    map_release(document->context, &walk.seen);
    return storage;
}

static void add_global_accesses(struct memory_analysis *analysis, const struct op *op,
                                struct accesses *accesses)
{
    struct context *context = analysis->document->context;
    op_vector globals = {0};
    find_globals(analysis->document, op, &globals);
    for (size_t i = 0; i < globals.count; i++) {
        struct storage named = {STORAGE_EXPOSED, .global = globals.items[i]};
        VECTOR_PUSH(context, &accesses->storages,
                    is_own_memory(named.global) ? arena_copy(context, &named, 1, sizeof named)
                                                : &unknown_storage);
    }
    VECTOR_RELEASE(context, &globals);
}

void op_accesses(struct memory_analysis *analysis, const struct op *op, struct accesses *accesses)
{
    struct context *context = analysis->document->context;
    unsigned traits = op_effect_traits(analysis->document, op, EFFECT_STATED);
    const struct summary *summary = traits & EFFECT_ANY ? call_summary(analysis, op) : NULL;
    enum effect effect = summary                  ? summary->effect
                         : traits & EFFECT_WRITES ? MAY_WRITE
                         : traits & EFFECT_READS  ? MAY_READ
                                                  : NO_EFFECT;
    accesses->is_unbounded = summary && summary->is_unbounded;
    accesses->storages.count = 0;
    for (size_t i = 0; effect && i < op->use_count; i++) {
        const struct value *value = op_uses(op)[i].value;
        const struct storage *storage = value ? value_storage(analysis, value) : NULL;
        /* What never changes, such as most of Torch's lists, is as good as a value. */
        if (storage && (storage->visibility != STORAGE_PRIVATE || storage->is_written))
            VECTOR_PUSH(context, &accesses->storages, storage);
    }
    if (effect && summary)
        VECTOR_PUSH(context, &accesses->storages, &unknown_storage);
    else if (effect)
        add_global_accesses(analysis, op, accesses);
    accesses->effect = accesses->storages.count ? effect : NO_EFFECT;
}

/* A callee keeps its private memory to itself. If it may trap, it counts as a reader. */
static void add_to_summary(struct summary *summary, const struct accesses *accesses,
                           unsigned traits)
{
    summary->is_unbounded |= accesses->is_unbounded;
    if (!summary->effect && traits & EFFECT_MAY_TRAP)
        summary->effect = MAY_READ;
    for (size_t i = 0; accesses->effect > summary->effect && i < accesses->storages.count; i++)
        if (accesses->storages.items[i]->visibility != STORAGE_PRIVATE)
            summary->effect = accesses->effect;
}

static struct summary summarise(struct memory_analysis *analysis, const struct op *callee)
{
    struct summary summary = {0};
    struct accesses accesses = {0};
    for (const struct op *op = callee; !summary.is_unbounded && (op = walk_next(op, callee));) {
        op_accesses(analysis, op, &accesses);
        add_to_summary(&summary, &accesses, op_effect_traits(analysis->document, op, EFFECT_ALL));
    }
    VECTOR_RELEASE(analysis->document->context, &accesses.storages);
    const struct block *entry = op_regions(callee)->first;
    for (size_t i = 0; i < entry->argument_count; i++) {
        const struct storage *storage = value_storage(analysis, &entry->arguments[i].value);
        summary.captures |= storage && storage->is_captured;
    }
    return summary;
}

/* The worst for any other op, and for a call of a function that is being looked into. */
static const struct summary *call_summary(struct memory_analysis *analysis, const struct op *op)
{
    struct document *document = analysis->document;
    const struct op *callee = op_transparent_callee(document, op);
    if (!callee || analysis->call_depth > MAX_CALL_DEPTH)
        return &worst_summary;
    if (!map_get(&analysis->summaries, callee)) {
        map_put(document->context, &analysis->summaries, callee, (void *)&worst_summary);
        /* It has storages of its own: around a cycle of calls, some may be half walked. */
        struct memory_analysis inner = {document, .summaries = analysis->summaries,
                                        .call_depth = analysis->call_depth + 1};
        struct summary summary = summarise(&inner, callee);
        map_release(document->context, &inner.storages);
        analysis->summaries = inner.summaries;
        map_put(document->context, &analysis->summaries, callee,
                arena_copy(document->context, &summary, 1, sizeof summary));
    }
    return map_get(&analysis->summaries, callee);
}
