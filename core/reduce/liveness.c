#include "core/reduce/liveness.h"

#include "core/extract/results.h"
#include "core/reduce/returns.h"
#include "core/reduce/stand_ins.h"

struct exit {
    struct op *op; /* null if the function has no free return */
    value_vector gained;
};

static struct exit *exit_of(struct liveness *liveness, const struct op *function)
{
    struct edit *edit = liveness->edit;
    struct exit *exit = map_get(&liveness->exits, function);
    if (exit)
        return exit;
    exit = ARENA_NEW(edit->context, struct exit);
    map_put(edit->context, &liveness->exits, function, exit);
    op_vector returns =
        is_free_function(edit, function) ? find_returns(edit, function) : (op_vector){0};
    if (returns.count == 1 && !map_get(&edit->holders, returns.items[0])) {
        exit->op = returns.items[0];
        VECTOR_PUSH(edit->context, &liveness->found, exit);
    }
    return exit;
}

bool is_free_return(struct liveness *liveness, const struct op *op)
{
    return !op->next && exit_of(liveness, op_parent(op))->op == op;
}

void erase_user(struct liveness *liveness, struct op *op)
{
    struct edit *edit = liveness->edit;
    FOR_EACH_NESTED_OP (inner, op)
        for (size_t i = 0; i < inner->use_count; i++)
            if (op_uses(inner)[i].value)
                VECTOR_PUSH(edit->context, &liveness->inputs, op_uses(inner)[i].value);
    rewriter_sweep(edit->rewriter, 0, op_text(op));
    rewriter_attach_comments(op, OP_WITH_COMMENTS_ABOVE);
    rewriter_erase(edit->rewriter, op);
}

struct op *orphaned_op(const struct value *input)
{
    struct op *op = value_defining_op(input);
    return op && !is_used(input) && !is_erased(op) ? op : NULL;
}

void erase_orphans(struct liveness *liveness)
{
    while (liveness->inputs.count) {
        struct op *op = orphaned_op(VECTOR_POP(&liveness->inputs));
        bool is_dead = op && !op_has_symbol(op) && may_go(liveness->edit, op);
        for (size_t i = 0; is_dead && i < op->result_count; i++)
            is_dead = !is_used(op_result(op, i));
        if (is_dead)
            erase_user(liveness, op);
    }
}

/* Where there is room for one result, the latest value keeps the most alive. */
static void add_gained(struct edit *edit, struct exit *exit, struct value *value)
{
    if (!exit->gained.count || !op_has_trait(edit->document, op_parent(exit->op), TRAIT_ONE_RESULT))
        VECTOR_PUSH(edit->context, &exit->gained, value);
    else if (value_origin(value) > value_origin(exit->gained.items[0]))
        exit->gained.items[0] = value;
}

static void change_return(struct edit *edit, const struct exit *exit, const struct map *lost)
{
    struct op *op = exit->op;
    struct op *function = op_parent(op);
    value_vector values = {0};
    uint32_t *origins =
        arena_array(edit->context, op->use_count + exit->gained.count, sizeof *origins);
    for (uint32_t i = 0; i < op->use_count; i++) {
        struct value *value = op_uses(op)[i].value;
        origins[values.count] = i;
        if (value && !map_get_size(lost, value))
            VECTOR_PUSH(edit->context, &values, value);
    }
    size_t old_count = values.count;
    bool is_full = old_count && op_has_trait(edit->document, function, TRAIT_ONE_RESULT);
    for (size_t i = 0; i < exit->gained.count && !is_full; i++) {
        origins[values.count] = NO_INDEX;
        VECTOR_PUSH(edit->context, &values, exit->gained.items[i]);
    }
    if (old_count == op->use_count && values.count == old_count)
        return;
    create_return(edit, op, &values);
    rewriter_erase(edit->rewriter, op);
    change_results(edit->rewriter, function, types_of(edit, &values), origins, true);
}

void mend_returns(struct liveness *liveness, const struct map *lost)
{
    struct edit *edit = liveness->edit;
    struct map seen = {0};
    for (size_t i = 0; i < liveness->inputs.count; i++) {
        struct value *input = liveness->inputs.items[i];
        const struct op *op = map_add(edit->context, &seen, input) ? orphaned_op(input) : NULL;
        struct exit *exit = op ? exit_of(liveness, op_parent(op)) : NULL;
        if (exit && exit->op &&
            (op->parent == exit->op->parent || op->parent == op->parent->parent->first) &&
            !op_is_constant(edit->document, op) && value_type(edit->document, input).start)
            add_gained(edit, exit, input);
    }
    for (size_t i = 0; i < liveness->found.count; i++)
        if (!is_erased(liveness->found.items[i]->op))
            change_return(edit, liveness->found.items[i], lost);
}
