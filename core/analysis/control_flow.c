#include "core/analysis/control_flow.h"

#include "core/dialect/conventions.h"
#include "core/dialect/effects.h"

struct visit {
    struct block *block;
    struct op *op;
    size_t left; /* of the op's successors */
};

static struct visit begin_visit(struct block *block)
{
    struct op *last = block_last_live(block);
    return (struct visit){block, last, last ? op_successor_count(last) : 0};
}

static struct block *next_successor(struct visit *visit)
{
    while (visit->op) {
        if (!visit->left) {
            visit->op = op_last_live(visit->op->previous);
            visit->left = visit->op ? op_successor_count(visit->op) : 0;
        } else if (op_extra(visit->op)->successors[--visit->left].block) {
            return op_extra(visit->op)->successors[visit->left].block;
        }
    }
    return NULL;
}

void walk_blocks(struct context *context, struct block *root, struct map *seen,
                 struct block_visitor *visitor)
{
    VECTOR(struct visit) path = {0};
    struct visit from = {0};
    for (struct block *next = root; next || path.count;) {
        if (next && map_add(context, seen, next)) {
            if (visitor->enter)
                visitor->enter(visitor, next, from.block);
            VECTOR_PUSH(context, &path, begin_visit(next));
        }
        if (next && from.op && visitor->see_edge)
            visitor->see_edge(visitor, from.op, from.left);
        if (!path.count)
            break;
        next = next_successor(&VECTOR_LAST(&path));
        from = next ? VECTOR_LAST(&path) : VECTOR_POP(&path);
        if (!next && visitor->leave)
            visitor->leave(visitor, from.block);
    }
    VECTOR_RELEASE(context, &path);
}

/* Every cycle has a branch that leads back in the text. Such spans are merged where they meet. */
static void find_loops(struct context *context, struct map *known, const struct region *region)
{
    block_vector blocks = {0};
    struct map numbers = {0};
    FOR_EACH_BLOCK (block, region) {
        VECTOR_PUSH(context, &blocks, block);
        map_put_size(context, &numbers, block, blocks.count);
    }
    size_t first = SIZE_MAX;
    const char *end = NULL;
    for (size_t number = blocks.count; number; number--) {
        const struct block *block = blocks.items[number - 1];
        const struct op *last = block_last_live(block);
        end = first <= number ? end : NULL;
        for (size_t i = 0; last && i < op_successor_count(last); i++) {
            const struct block *successor = op_extra(last)->successors[i].block;
            size_t target = successor ? map_get_size(&numbers, successor) : 0;
            if (!target || target > number)
                continue;
            first = target < first ? target : first;
            end = end ? end : last->end;
        }
        map_put(context, known, block, (void *)end);
    }
    VECTOR_RELEASE(context, &blocks);
    map_release(context, &numbers);
}

const char *block_loop_end(struct context *context, struct map *known, const struct block *block)
{
    if (block == block->parent->first)
        return NULL;
    if (map_add(context, known, block->parent))
        find_loops(context, known, block->parent);
    return map_get(known, block);
}

bool op_may_repeat(struct document *document, struct map *known, const struct op *op)
{
    for (; !block_loop_end(document->context, known, op->parent); op = op_parent(op)) {
        const struct op *parent = op_parent(op);
        if (!parent->parent || op_is_function(document, parent))
            return false;
        if (!op_effect_traits(document, parent, EFFECT_ONCE))
            break;
    }
    return true;
}
