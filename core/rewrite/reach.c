/* Checks that values and blocks reach the uses that an edit has made or moved, in one walk over
 * what has changed. The recursion stops at MAX_NESTING. */
#include "core/analysis/dominance.h"
#include "core/rewrite/internal.h"

/* The op that the walk is in, at one depth of regions. */
struct level {
    const struct op *parent, *op;
    size_t isolated_depth; /* of the innermost region, this one included, that is isolated */
};

struct walk {
    struct document *document;
    struct dominance dominance;
    VECTOR(struct level) levels;
    struct map depths;   /* of the regions of the ops around the walk, from 1 */
    size_t mapped_count; /* of the outermost levels, which are in that map */
    bool has_warned;
};

static void check_order(struct walk *walk, const struct use *use, const struct op *user)
{
    struct document *document = walk->document;
    const struct block *block = value_block(use->value);
    const struct op *definition = value_defining_op(use->value);
    const struct op *parent = block->parent->parent;
    if (user->parent != block ? block_dominates(&walk->dominance, block, user->parent)
                              : !definition || definition->flags & OP_PASSED ||
                                    op_has_trait(document, parent, TRAIT_GRAPH))
        return;
    struct text name = value_spelling(document, use->value);
    if (region_is_ordered(document, block->parent))
        fail_with_note(document->context, use_place(use), value_place(document, use->value),
                       "the value comes from here",
                       "after the edit, '%.*s' would not dominate this use", TEXT_SHOWN(name));
    if (!walk->has_warned)
        warn_at(document->context, use_place(use),
                "'%.*s' is now used before its definition, which is valid only if '%.*s' has a "
                "graph region",
                TEXT_SHOWN(name), TEXT_SHOWN(op_name(document, parent)->text));
    walk->has_warned = true;
}

static bool is_shared_with(const struct document *document, const struct value *value,
                           const struct region *region)
{
    return value->flags & VALUE_IN_HEADER && op_shares_arguments(document, region->parent) &&
           region->start > value_block(value)->parent->start && !region->first->argument_count;
}

static void check_use(struct walk *walk, const struct use *use, size_t depth)
{
    struct document *document = walk->document;
    const struct op *user = depth ? walk->levels.items[depth - 1].op : NULL;
    const struct region *region = user ? user->parent->parent : NULL;
    if (region && region != value_block(use->value)->parent &&
        is_shared_with(document, use->value, region))
        return;
    const char *fault = region != value_block(use->value)->parent
                            ? "would be out of scope at this use"
                        : VECTOR_LAST(&walk->levels).isolated_depth > depth
                            ? "would not reach this use, which is in a region isolated from above"
                            : NULL;
    if (!fault) {
        check_order(walk, use, user);
        return;
    }
    struct text name = value_spelling(document, use->value);
    fail_with_note(document->context, use_place(use), value_place(document, use->value),
                   "the value comes from here", "after the edit, '%.*s' %s", TEXT_SHOWN(name),
                   fault);
}

/* 0 unless the walk is in a region of `parent`. */
static size_t depth_in(struct walk *walk, const struct op *parent)
{
    if (parent == VECTOR_LAST(&walk->levels).parent)
        return walk->levels.count;
    for (; walk->mapped_count < walk->levels.count; walk->mapped_count++)
        map_put_size(walk->document->context, &walk->depths,
                     walk->levels.items[walk->mapped_count].parent, walk->mapped_count + 1);
    size_t depth = map_get_size(&walk->depths, parent);
    return depth && depth < walk->levels.count && walk->levels.items[depth - 1].parent == parent
               ? depth
               : 0;
}

/* A created op's results have only the uses that were moved to them. */
static bool has_moved_results(const struct walk *walk, const struct op *op)
{
    return is_displaced(op) && source_holds(walk->document->source, op->start);
}

static bool has_new_value(const struct walk *walk, const struct use *use)
{
    return (use->is_rewritten && use->value->flags & VALUE_GAINED_USES) ||
           has_moved_results(walk, value_defining_op(use->value));
}

/* `displaced_depth` is that of the innermost displaced op, this one included; 0 for none. */
NO_INLINE static void check_op(struct walk *walk, const struct op *op, size_t displaced_depth)
{
    struct document *document = walk->document;
    for (const struct use *use = op_uses(op); use < op_uses(op) + op->use_count; use++) {
        if (!use->value || (use->value->flags & VALUE_IN_HEADER && value_owner(use->value) == op))
            continue;
        if (!displaced_depth && !has_new_value(walk, use))
            continue;
        size_t depth = depth_in(walk, value_block(use->value)->parent->parent);
        if (!displaced_depth || depth <= displaced_depth || has_new_value(walk, use))
            check_use(walk, use, depth);
    }
    for (size_t i = 0; i < op_successor_count(op); i++) {
        struct successor successor = op_extra(op)->successors[i];
        if (successor.block ? successor.block->parent != op->parent->parent : is_displaced(op))
            fail_with_note(document->context, successor.place, op->parent->parent->start,
                           "the op would go into this one",
                           "this successor would not reach another region");
    }
    if (displaced_depth && symbol_uses_are_built(document))
        for (struct symbol_use *use = symbol_first_use_in(document, op); use;
             use = use->next_of_user)
            use->is_displaced = true;
}

NO_INLINE static void enter(struct walk *walk, const struct op *op)
{
    struct context *context = walk->document->context;
    size_t depth = walk->levels.count + 1;
    if (depth > MAX_NESTING + 1)
        fail_too_deep(context, op_place(walk->document, op));
    bool is_isolated = depth == 1 || op_has_trait(walk->document, op, TRAIT_ISOLATED);
    struct level level = {op, NULL,
                          is_isolated ? depth : VECTOR_LAST(&walk->levels).isolated_depth};
    VECTOR_PUSH(context, &walk->levels, level);
}

static void visit_regions(struct walk *walk, const struct op *parent, size_t displaced_depth)
{
    enter(walk, parent);
    FOR_EACH_REGION (region, parent) {
        FOR_EACH_BLOCK (block, region) {
            FOR_EACH_OP (op, block) {
                size_t depth = is_displaced(op) ? walk->levels.count : displaced_depth;
                prefetch_step(op, op->next);
                if (!(op->flags & OP_ERASED) && (depth || op->flags & OP_DIRTY)) {
                    VECTOR_LAST(&walk->levels).op = op;
                    check_op(walk, op, depth);
                    if ((depth || !op_lazy_body(op)) && op_regions(op))
                        visit_regions(walk, op, depth);
                }
                op->flags |= OP_PASSED;
            }
        }
    }
    if (walk->mapped_count > --walk->levels.count)
        walk->mapped_count = walk->levels.count;
}

void check_reach(struct rewriter *rewriter)
{
    const struct log *log = &rewriter->log;
    if (!log->displaced.count && !(log->has_moved_uses && log->may_clash))
        return;
    struct walk walk = {rewriter->document, .dominance.context = rewriter->context};
    for (size_t i = 0; i < log->displaced.count; i++) {
        const struct op *op = LISTED_OP(&log->displaced, i);
        prefetch_users(op);
        for (size_t number = 0; number < op->result_count; number++)
            FOR_EACH_USE (use, op_result(op, number))
                if (!is_displaced(use_owner(use)))
                    op_mark_dirty(use_owner(use));
    }
    visit_regions(&walk, rewriter->root, 0);
    dominance_release(&walk.dominance);
    VECTOR_RELEASE(rewriter->context, &walk.levels);
    map_release(rewriter->context, &walk.depths);
}
