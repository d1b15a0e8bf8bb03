/* The replacement stands where the root does, so it does the work of the other matched ops later
 * than they did. That must not change what they read or write. */
#include "core/analysis/footprint.h"
#include "core/dialect/effects.h"
#include "core/dialect/values.h"
#include "core/pattern/checks.h"

enum {
    RUN_LENGTH = 8 /* of the shortest runs of ops whose footprint is kept */
};

/* The ops of a region, as a binary tree of runs, so that a long way takes few steps. */
struct region_index {
    op_vector ops;
    struct map runs; /* footprints, by first op and length */
    bool may_loop;   /* a branch leads backward in the text */
};

struct motion {
    struct checker *checker;
    struct document *document;
    const struct instance *instance;
    bool *moves; /* for each matched op */
    struct footprint footprint;
};

static bool is_value(struct document *document, const struct value *value)
{
    return !value || type_class(document, value_type(document, value)) == TYPE_VALUE;
}

/* The author of a rule vouches for an op that nothing describes, if it takes and gives values. */
static bool is_pure(struct document *document, const struct op *op)
{
    if (op_effect_traits(document, op, EFFECT_PURE))
        return true;
    bool has_values =
        !op_has_stated_effects(document, op) && !op_has_trait(document, op, TRAIT_CALL);
    for (size_t i = 0; has_values && i < op->use_count; i++)
        has_values = is_value(document, op_uses(op)[i].value);
    for (size_t i = 0; has_values && i < op->result_count; i++)
        has_values = is_value(document, op_result(op, i));
    return has_values;
}

static bool is_pure_throughout(struct document *document, struct op *root)
{
    for (struct op *op = root; op; op = op_has_regions(root) ? walk_next(op, root) : NULL)
        if (!is_pure(document, op))
            return false;
    return true;
}

static bool is_matched(const struct motion *motion, const struct op *op)
{
    for (size_t i = 1; i < motion->instance->match.pattern->ops.count; i++)
        if (matched_op(motion->instance->match, i) == op)
            return true;
    return false;
}

static const struct footprint *footprint_of_run(struct motion *motion, struct region_index *index,
                                                size_t first, size_t length)
{
    struct context *context = motion->document->context;
    struct footprint *footprint = map_get_at(&index->runs, index->ops.items[first], length);
    if (footprint)
        return footprint;
    footprint = ARENA_NEW(context, struct footprint);
    for (size_t i = first; length <= RUN_LENGTH && i < first + length; i++)
        footprint_add_op(&motion->checker->memory, footprint, index->ops.items[i]);
    for (size_t i = 0; length > RUN_LENGTH && i < 2; i++)
        footprint_add(context, footprint,
                      footprint_of_run(motion, index, first + i * length / 2, length / 2));
    *map_place(context, &index->runs, index->ops.items[first], length) = footprint;
    return footprint;
}

/* The first op from number `first` up to `stop` that the moving op cannot pass, or null. */
static const struct op *find_in_runs(struct motion *motion, struct region_index *index,
                                     size_t first, size_t stop)
{
    while (first < stop) {
        size_t length = RUN_LENGTH;
        while (first % (2 * length) == 0 && first + 2 * length <= stop)
            length *= 2;
        if (first % length || first + length > stop)
            length = 1;
        while (!footprints_commute(footprint_of_run(motion, index, first, length),
                                   &motion->footprint)) {
            if (length == 1 && !is_matched(motion, index->ops.items[first]))
                return index->ops.items[first];
            if (length == 1)
                break;
            length = length > RUN_LENGTH ? length / 2 : 1;
        }
        first += length;
    }
    return NULL;
}

static size_t number_of(const struct region_index *index, const struct op *op)
{
    struct op *const *found =
        bsearch(&op, index->ops.items, index->ops.count, sizeof(struct op *), compare_op_starts);
    return (size_t)(found - index->ops.items);
}

static struct region_index *index_of(struct motion *motion, const struct region *region)
{
    struct context *context = motion->document->context;
    struct region_index *index = map_get(&motion->checker->regions, region);
    if (index)
        return index;
    map_put(context, &motion->checker->regions, region,
            index = ARENA_NEW(context, struct region_index));
    FOR_EACH_BLOCK (block, region) {
        FOR_EACH_OP (op, block) {
            VECTOR_PUSH(context, &index->ops, op);
            for (size_t i = 0; i < op_successor_count(op); i++) {
                const struct block *successor = op_extra(op)->successors[i].block;
                index->may_loop |= !successor || successor->label < op->start;
            }
        }
    }
    return index;
}

/* Among the ops that may run after `op` and before `end`, which share a region. A null `op` stands
 * for the region's start. With loops, that is all but those before `op` in its block. */
static const struct op *find_between(struct motion *motion, const struct op *op,
                                     const struct op *end)
{
    if ((op ? op->next : end->parent->parent->first->first) == end)
        return NULL;
    struct region_index *index = index_of(motion, end->parent->parent);
    size_t first = op ? number_of(index, op) + 1 : 0;
    size_t stop = number_of(index, end);
    if (first <= stop && (!index->may_loop || (op && op->parent == end->parent)))
        return find_in_runs(motion, index, first, stop);
    const struct op *found = find_in_runs(motion, index, first, index->ops.count);
    size_t earlier = op ? number_of(index, op->parent == end->parent ? op : op->parent->first) : 0;
    return found ? found : find_in_runs(motion, index, 0, earlier);
}

/* An op that may run between `op` and the root, and that `op` cannot pass; or null. In a loop, all
 * of the last round has run. */
static const struct op *find_obstacle(struct motion *motion, const struct op *op)
{
    const struct op *end = motion->instance->root;
    for (; end->parent->parent != op->parent->parent; end = op_parent(end)) {
        const struct op *parent = op_parent(end);
        if (!parent->parent)
            return end;
        const struct op *found;
        if (op_effect_traits(motion->document, parent, EFFECT_ONCE)) {
            found = find_between(motion, NULL, end);
        } else {
            struct region_index *index = index_of(motion, parent->parent->parent);
            found =
                find_in_runs(motion, index, number_of(index, parent), number_of(index, parent) + 1);
        }
        if (found)
            return found;
    }
    return find_between(motion, op, end);
}

static bool has_op_named(const struct motion *motion, const struct probe *probe, struct text name)
{
    for (struct op *top = probe ? probe->first : NULL; top; top = top->next)
        FOR_EACH_NESTED_OP (op, top)
            if (text_equal(op_name(motion->checker->scratch, op)->text, name))
                return true;
    return false;
}

static bool takes_result(const struct op *user, const struct op *op)
{
    for (size_t i = 0; i < user->use_count; i++)
        if (op_uses(user)[i].value && value_defining_op(op_uses(user)[i].value) == op)
            return true;
    return false;
}

/* An op stays where it is if the replacement uses its result, or that of one of its users, and has
 * no such op itself. */
static bool stays(const struct motion *motion, const struct probe *probe, size_t index)
{
    const struct instance *instance = motion->instance;
    const struct op *op = matched_op(instance->match, index);
    bool is_used = false;
    for (size_t i = 0; i < instance->operands.count; i++)
        is_used |= value_defining_op(instance->operands.items[i]) == op;
    for (size_t i = 1; i < index; i++)
        is_used |= !motion->moves[i] && takes_result(matched_op(instance->match, i), op);
    return is_used && !has_op_named(motion, probe, op_name(motion->document, op)->text);
}

static bool has_unmatched_user(const struct motion *motion, const struct op *op)
{
    const struct op *root = motion->instance->root;
    for (size_t i = 0; i < op->result_count; i++)
        FOR_EACH_USE (use, op_result(op, i))
            if (!op_contains(root, use_owner(use)) && !is_matched(motion, use_owner(use)))
                return true;
    return false;
}

/* Whether an op outside the match needs the matched op, directly or through others of the match. */
static bool has_other_user(const struct motion *motion, size_t index)
{
    struct pattern_match match = motion->instance->match;
    bool is_reached[MAX_PATTERN_OPS] = {false};
    size_t open[MAX_PATTERN_OPS];
    size_t open_count = 0;
    for (open[open_count++] = index, is_reached[index] = true; open_count;) {
        const struct op *op = matched_op(match, open[--open_count]);
        if (has_unmatched_user(motion, op))
            return true;
        for (size_t i = 1; i < match.pattern->ops.count; i++) {
            if (!is_reached[i] && takes_result(matched_op(match, i), op)) {
                is_reached[i] = true;
                open[open_count++] = i;
            }
        }
    }
    return false;
}

static bool may_write(const struct footprint *footprint)
{
    bool writes = footprint->is_unbounded || footprint->unknown == MAY_WRITE;
    for (size_t i = 0; i < footprint->storages.count; i++)
        writes |= map_get_size(&footprint->effects, storage_key(footprint->storages.items[i])) ==
                  MAY_WRITE;
    return writes;
}

static struct text describe(struct document *document, const struct op *op)
{
    return arena_format(document->context, "the '%.*s' of line %zu",
                        TEXT_SHOWN(op_name(document, op)->text),
                        source_locate(document->source, op->start).line);
}

static struct text object_to_op(struct motion *motion, size_t index, bool has_ops)
{
    const struct op *op = matched_op(motion->instance->match, index);
    struct document *document = motion->document;
    struct footprint *footprint = &motion->footprint;
    footprint_clear(footprint);
    footprint_add_op(&motion->checker->memory, footprint, op);
    if (!footprint->is_unbounded && !footprint->unknown && !footprint->storages.count)
        return NO_TEXT;
    bool is_described =
        op_has_stated_effects(document, op) || op_has_trait(document, op, TRAIT_CALL);
    const struct op *obstacle = find_obstacle(motion, op);
    const char *fate = NULL;
    bool moves_write = motion->moves[index] && may_write(footprint);
    if (obstacle)
        fate = arena_format(document->context, "move past %s", describe(document, obstacle).start)
                   .start;
    else if (moves_write && op->parent != motion->instance->root->parent)
        fate = "move into another block";
    else if (moves_write && has_ops && has_other_user(motion, index))
        fate = "run twice, since it has another user";
    return fate ? arena_format(document->context, "%s may touch memory, and would %s%s",
                               describe(document, op).start, fate,
                               is_described ? "" : "; state its effects with --ops FILE")
                : NO_TEXT;
}

struct text object_to_motion(struct checker *checker, const struct instance *instance,
                             const struct probe *probe)
{
    struct document *document = checker->memory.document;
    size_t count = instance->match.pattern->ops.count;
    size_t first = 1;
    while (first < count && is_pure_throughout(document, matched_op(instance->match, first)))
        first++;
    if (first == count)
        return NO_TEXT;
    struct motion motion = {checker, document, instance,
                            .moves = arena_array(document->context, count, sizeof(bool))};
    for (size_t i = 1; i < count; i++)
        motion.moves[i] = !stays(&motion, probe, i);
    /* The rule may have one that stays do the work of one that goes, as for two equal loads. */
    bool loses_effect = !is_pure_throughout(document, instance->root);
    for (size_t i = first; i < count; i++)
        loses_effect |=
            motion.moves[i] && !is_pure_throughout(document, matched_op(instance->match, i));
    struct text objection = NO_TEXT;
    for (size_t i = first; loses_effect && i < count && !objection.start; i++)
        if (!is_pure_throughout(document, matched_op(instance->match, i)))
            objection = object_to_op(&motion, i, probe != NULL);
    footprint_release(document->context, &motion.footprint);
    return objection;
}
