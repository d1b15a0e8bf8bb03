/* Deletes ops, outermost first. There are three manners, since a test may need values to stay
 * alive, dead ones to stay, or a signature to stay as it is. */
#include "core/reduce/liveness.h"
#include "core/reduce/loops.h"
#include "core/reduce/stand_ins.h"

enum fate {
    FATE_OPEN,
    FATE_DOOMED,
    FATE_SPARED,
};

struct deletion {
    struct edit *edit;
    struct stand_ins stand_ins;
    struct liveness liveness;
    bool takes_users;   /* of a value that has no stand-in */
    bool mends_returns; /* they lose what is deleted, and gain what it alone used */
    struct map fates;
    op_vector ops; /* all that have been doomed */
};

/* Listing */

static bool holds_symbols(const struct document *document, const struct op *op)
{
    return op_is_symbol(op) || op_is_symbol_table(document, op);
}

enum listed {
    LIST_SYMBOLS = 1 << 0, /* and symbol tables */
    LIST_OTHERS = 1 << 1,
};

/* Only the listed kind of op counts for the depth. */
static void list_level(struct edit *edit, enum listed listed)
{
    struct op *root = edit->document->root;
    op_vector around = {0};
    for (struct op *op = walk_next(root, root); op;) {
        while (around.count && VECTOR_LAST(&around)->end <= op->start)
            around.count--;
        bool counts = listed & (holds_symbols(edit->document, op) ? LIST_SYMBOLS : LIST_OTHERS);
        if (counts && around.count > edit->level) {
            edit->has_more_levels = true;
            op = walk_past(op, root);
            continue;
        }
        if (counts && around.count == edit->level && may_go(edit, op))
            add_target(edit, op, NULL, 0);
        if (counts && op_regions(op))
            VECTOR_PUSH(edit->context, &around, op);
        op = walk_next(op, root);
    }
    VECTOR_RELEASE(edit->context, &around);
}

/* What matters most likely lies inside a level's only op. A later step tries that too. */
static void list_level_quickly(struct edit *edit, enum listed listed)
{
    list_level(edit, listed);
    struct op *only = edit->targets.count == 1 ? edit->targets.items[0].op : NULL;
    if (only && walk_next(only, only))
        edit->targets.count = 0;
}

void list_symbols(struct edit *edit)
{
    list_level_quickly(edit, LIST_SYMBOLS);
}

void list_ops_in_bodies(struct edit *edit)
{
    list_level_quickly(edit, LIST_OTHERS);
}

void list_ops_by_depth(struct edit *edit)
{
    list_level(edit, LIST_SYMBOLS | LIST_OTHERS);
}

/* Planning */

static enum fate fate_of(const struct deletion *deletion, const struct op *op)
{
    return (enum fate)map_get_size(&deletion->fates, op);
}

static bool is_gone(const struct deletion *deletion, const struct op *op)
{
    while (op && fate_of(deletion, op) != FATE_DOOMED)
        op = op_parent(op);
    return op != NULL;
}

static void set_fate(struct deletion *deletion, struct op *op, enum fate fate)
{
    map_put_size(deletion->edit->context, &deletion->fates, op, fate);
    stand_ins_mark_results(&deletion->stand_ins, op, fate == FATE_DOOMED);
    if (fate == FATE_DOOMED)
        VECTOR_PUSH(deletion->edit->context, &deletion->ops, op);
}

static bool needs_its_operands(struct deletion *deletion, const struct op *user)
{
    return !is_gone(deletion, user) &&
           !(deletion->mends_returns && is_free_return(&deletion->liveness, user));
}

/* Whether an op that stays feeds a loop with a result of `op`, or with what is written in it. */
static bool is_needed_by_loop(struct deletion *deletion, struct op *op)
{
    for (size_t i = 0; i < op->result_count; i++)
        FOR_EACH_USE (use, op_result(op, i))
            if (use_feeds_loop(deletion->edit, use) && !is_gone(deletion, use_owner(use)))
                return true;
    FOR_EACH_NESTED_OP (inner, op) {
        const struct op *reader = loop_reader_of(deletion->edit, inner);
        if (reader && !is_gone(deletion, reader))
            return true;
    }
    return false;
}

/* Adds the ops that could not stay without `op`. False if there is one that may not go. */
static bool find_dependents(struct deletion *deletion, struct op *op, op_vector *users)
{
    struct edit *edit = deletion->edit;
    for (size_t i = 0; i < op->result_count; i++) {
        size_t count = users->count;
        FOR_EACH_USE (use, op_result(op, i))
            if (needs_its_operands(deletion, use_owner(use)))
                VECTOR_PUSH(edit->context, users, use_owner(use));
        if (users->count != count && has_stand_in(&deletion->stand_ins, op_result(op, i)))
            users->count = count;
    }
    if (users->count && !deletion->takes_users)
        return false;
    FOR_EACH_NESTED_OP (inner, op)
        if (op_has_symbol(inner))
            FOR_EACH_SYMBOL_USE (use, edit->document, inner)
                if (!is_gone(deletion, use->user))
                    VECTOR_PUSH(edit->context, users, use->user);
    for (size_t i = 0; i < users->count; i++)
        if (fate_of(deletion, users->items[i]) == FATE_SPARED || !may_go(edit, users->items[i]))
            return false;
    return true;
}

static int compare_backward(const void *a, const void *b)
{
    return compare_op_starts(b, a);
}

/* An op is doomed once and spared once at most. Backward, a spared op's producers come after it. */
static void plan(struct deletion *deletion)
{
    op_vector users = {0};
    for (bool is_settled = false; !is_settled;) {
        is_settled = true;
        VECTOR_SORT(&deletion->ops, compare_backward);
        for (size_t i = 0; i < deletion->ops.count; i++) {
            struct op *op = deletion->ops.items[i];
            if (fate_of(deletion, op) != FATE_DOOMED)
                continue;
            users.count = 0;
            bool can_go = !is_needed_by_loop(deletion, op) && find_dependents(deletion, op, &users);
            is_settled &= can_go && !users.count;
            if (!can_go)
                set_fate(deletion, op, FATE_SPARED);
            for (size_t j = 0; can_go && j < users.count; j++)
                if (fate_of(deletion, users.items[j]) == FATE_OPEN)
                    set_fate(deletion, users.items[j], FATE_DOOMED);
        }
    }
}

/* Editing */

static void replace_results(struct deletion *deletion, const struct op *op)
{
    for (size_t i = 0; i < op->result_count; i++) {
        bool is_needed = false;
        FOR_EACH_USE (use, op_result(op, i))
            is_needed = is_needed || needs_its_operands(deletion, use_owner(use));
        if (is_needed)
            replace_lost_value(&deletion->stand_ins, op_result(op, i));
    }
}

static struct deletion deletion_begin(struct edit *edit)
{
    return (struct deletion){edit, stand_ins_begin(edit), .liveness.edit = edit};
}

static void delete_batch(struct deletion *deletion, struct target_list batch)
{
    struct edit *edit = deletion->edit;
    FOR_EACH_TARGET (target, batch)
        set_fate(deletion, target->op, FATE_DOOMED);
    plan(deletion);
    FOR_EACH_TARGET (target, batch)
        edit->spared += !is_gone(deletion, target->op);
    if (edit->spared == batch.count)
        refuse(edit);
    VECTOR_SORT(&deletion->ops, compare_op_starts);
    op_vector outermost = {0};
    for (size_t i = 0; i < deletion->ops.count; i++) {
        struct op *op = deletion->ops.items[i];
        if (fate_of(deletion, op) == FATE_DOOMED && !is_gone(deletion, op_parent(op)))
            VECTOR_PUSH(edit->context, &outermost, op);
    }
    for (size_t i = 0; i < outermost.count; i++)
        replace_results(deletion, outermost.items[i]);
    for (size_t i = 0; i < outermost.count; i++)
        erase_user(&deletion->liveness, outermost.items[i]);
}

/* What stays computes as it did, from new arguments, and stays alive. */
void cut_ops(struct edit *edit, struct target_list batch)
{
    struct deletion deletion = deletion_begin(edit);
    deletion.mends_returns = true;
    delete_batch(&deletion, batch);
    mend_returns(&deletion.liveness, &deletion.stand_ins.lost);
    stand_ins_finish(&deletion.stand_ins);
}

/* With what only they used, and the users that nothing else can serve. */
void delete_ops(struct edit *edit, struct target_list batch)
{
    struct deletion deletion = deletion_begin(edit);
    deletion.takes_users = true;
    delete_batch(&deletion, batch);
    erase_orphans(&deletion.liveness);
    stand_ins_finish(&deletion.stand_ins);
}

/* Dead code stays. */
void delete_ops_alone(struct edit *edit, struct target_list batch)
{
    struct deletion deletion = deletion_begin(edit);
    deletion.takes_users = true;
    delete_batch(&deletion, batch);
    stand_ins_finish(&deletion.stand_ins);
}
