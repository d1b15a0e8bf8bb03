/* Checks that values and blocks reach the uses that an edit has made or moved, in one walk over
 * what has changed. The recursion stops at MAX_NESTING. */
#include "core/analysis/dominance.h"
#include "core/rewrite/internal.h"

/* The op that the walk is in, at one depth of regions. */
struct level {
    const struct op *op;
    size_t isolated_depth; /* of the innermost region, this one included, that is isolated */
};

struct walk {
    struct rewriter *rewriter;
    struct document *document;
    struct dominance dominance;
    VECTOR(struct level) levels;
    struct map depths; /* of the regions of each op around the walk, from 1 */
    struct map displaced;
    bool has_warned;
};

static void check_order(struct walk *walk, const struct use *use, const struct op *user)
{
    struct document *document = walk->document;
    const struct block *block = value_block(use->value);
    const struct op *definition = value_defining_op(use->value);
    const struct op *parent = block->parent->parent;
    if (user->parent != block ? block_dominates(&walk->dominance, block, user->parent)
                              : !definition || op_precedes(&walk->dominance, definition, user) ||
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

static bool is_displaced(const struct walk *walk, const struct op *op)
{
    return op && op->flags & OP_INSERTED && map_get(&walk->displaced, op);
}

/* A created op's results have only the uses that were moved to them. */
static bool has_moved_results(const struct walk *walk, const struct op *op)
{
    return is_displaced(walk, op) && source_holds(walk->document->source, op->start);
}

static bool has_new_value(const struct walk *walk, const struct use *use)
{
    return (use->is_rewritten && map_get(&walk->rewriter->log.replacement_numbers, use->value)) ||
           has_moved_results(walk, value_defining_op(use->value));
}

/* `displaced_depth` is that of the innermost displaced op, this one included; 0 for none. */
NO_INLINE static void check_op(struct walk *walk, const struct op *op, size_t displaced_depth)
{
    struct document *document = walk->document;
    for (const struct use *use = op_uses(op); use < op_uses(op) + op->use_count; use++) {
        if (!use->value || (use->value->flags & VALUE_IN_HEADER && value_owner(use->value) == op))
            continue;
        bool is_new = has_new_value(walk, use);
        if (!is_new && !displaced_depth)
            continue;
        size_t depth = map_get_size(&walk->depths, value_block(use->value)->parent->parent);
        if (is_new || depth <= displaced_depth)
            check_use(walk, use, depth);
    }
    for (size_t i = 0; i < op_successor_count(op); i++) {
        struct successor successor = op_extra(op)->successors[i];
        if (successor.block ? successor.block->parent != op->parent->parent
                            : is_displaced(walk, op))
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
    struct level level = {NULL, is_isolated ? depth : VECTOR_LAST(&walk->levels).isolated_depth};
    VECTOR_PUSH(context, &walk->levels, level);
    map_put_size(context, &walk->depths, op, depth);
}

static void visit_regions(struct walk *walk, const struct op *parent, size_t displaced_depth)
{
    enter(walk, parent);
    FOR_EACH_REGION (region, parent) {
        FOR_EACH_BLOCK (block, region) {
            FOR_EACH_OP (op, block) {
                size_t depth = is_displaced(walk, op) ? walk->levels.count : displaced_depth;
                if (op->flags & OP_ERASED || !(depth || op->flags & OP_DIRTY))
                    continue;
                VECTOR_LAST(&walk->levels).op = op;
                check_op(walk, op, depth);
                if ((depth || !op_lazy_body(op)) && op_regions(op))
                    visit_regions(walk, op, depth);
            }
        }
    }
    walk->levels.count--;
    map_put_size(walk->document->context, &walk->depths, parent, 0);
}

void check_reach(struct rewriter *rewriter)
{
    const struct log *log = &rewriter->log;
    if (!log->displaced.count && !(log->replacements.count && log->may_clash))
        return;
    struct walk walk = {rewriter, rewriter->document, .dominance.context = rewriter->context};
    for (size_t i = 0; i < log->displaced.count; i++) {
        const struct op *op = log->displaced.items[i];
        map_add(rewriter->context, &walk.displaced, op);
        for (size_t number = 0; number < op->result_count; number++)
            FOR_EACH_USE (use, op_result(op, number))
                op_mark_dirty(use_owner(use));
    }
    visit_regions(&walk, rewriter->root, 0);
    dominance_release(&walk.dominance);
    VECTOR_RELEASE(rewriter->context, &walk.levels);
    map_release(rewriter->context, &walk.depths);
    map_release(rewriter->context, &walk.displaced);
}
