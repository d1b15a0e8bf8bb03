/* Puts a region's body in its op's place, and empties regions. */
#include "core/reduce/stand_ins.h"

static struct op *terminator_of(struct edit *edit, const struct block *block)
{
    struct op *last = block_last_live(block);
    return last && op_is_terminator(edit->document, last) ? last : NULL;
}

/* A level is a region's number. A function's body cannot stand outside it, but a module's can. */
void list_wrappers(struct edit *edit)
{
    FOR_EACH_EDITED_OP (op, edit) {
        const struct region *region = op_regions(op);
        for (size_t i = 0; region && i < edit->level; i++)
            region = region->next;
        edit->has_more_levels |= region && region->next;
        if (!region || !region->first || region->first->next || map_get(&edit->kept, op->start) ||
            region->first->first == terminator_of(edit, region->first) ||
            op_is_terminator(edit->document, op))
            continue;
        if (!op_is_symbol(op) || op_has_trait(edit->document, op, TRAIT_SYMBOL_TABLE))
            add_target(edit, op, region->first, 0);
    }
}

static void mark_lost_values(struct stand_ins *stand_ins, const struct op *op)
{
    stand_ins_mark_results(stand_ins, op, true);
    FOR_EACH_REGION (region, op)
        for (size_t i = 0; region->first && i < region->first->argument_count; i++)
            stand_ins_mark(stand_ins, &region->first->arguments[i].value, true);
}

/* Results take what the body yields, where the types say that it does. */
static void replace_results(struct stand_ins *stand_ins, const struct target *target)
{
    struct edit *edit = stand_ins->edit;
    const struct op *op = target->op;
    const struct op *last = terminator_of(edit, target->block);
    bool yields = last && last->use_count >= op->result_count;
    for (size_t i = 0; i < op->result_count; i++) {
        struct value *result = op_result(op, i);
        struct value *yielded =
            yields ? op_uses(last)[last->use_count - op->result_count + i].value : NULL;
        if (yielded && have_one_type(edit, yielded, result))
            rewriter_replace_uses(edit->rewriter, result, yielded, TYPES_AGREE, NULL);
        else
            replace_lost_value(stand_ins, result);
    }
}

/* Where there is no stand-in, `%a = %b` gives one. */
static void replace_arguments(struct stand_ins *stand_ins, const struct block *block)
{
    for (size_t i = 0; i < block->argument_count; i++) {
        struct value *argument = &block->arguments[i].value;
        const struct use *initializer = argument_initializer(argument);
        if (initializer && initializer->value && !has_stand_in(stand_ins, argument))
            rewriter_replace_uses(stand_ins->edit->rewriter, argument, initializer->value,
                                  TYPES_AGREE, NULL);
        else
            replace_lost_value(stand_ins, argument);
    }
}

static void hoist_body(struct edit *edit, const struct target *target)
{
    const struct op *last = terminator_of(edit, target->block);
    op_vector body = {0};
    FOR_EACH_OP (op, target->block)
        if (op != last && !(op->flags & OP_ERASED))
            VECTOR_PUSH(edit->context, &body, op);
    for (size_t i = 0; i < body.count; i++) {
        struct op *op = body.items[i];
        rewriter_move(edit->rewriter, op, point_before(target->op));
        if (op_has_symbol(op))
            rewriter_name_symbol(edit->rewriter, op, op_symbol(edit->document, op));
    }
    rewriter_erase(edit->rewriter, target->op);
    VECTOR_RELEASE(edit->context, &body);
}

/* Outer ops go first, and take their other regions along. */
void unwrap_regions(struct edit *edit, struct target_list chunk)
{
    struct stand_ins stand_ins = stand_ins_begin(edit);
    struct map bodies = {0};
    VECTOR(struct target) wrappers = {0};
    FOR_EACH_TARGET (target, chunk) {
        const struct op *op = target->op;
        while (op->parent && (!map_get(&bodies, op_parent(op)) ||
                              map_get(&bodies, op_parent(op)) == op->parent))
            op = op_parent(op);
        if (op->parent)
            continue;
        map_put(edit->context, &bodies, target->op, target->block);
        VECTOR_PUSH(edit->context, &wrappers, *target);
        mark_lost_values(&stand_ins, target->op);
    }
    FOR_EACH_TARGET (target, wrappers) {
        replace_results(&stand_ins, target);
        replace_arguments(&stand_ins, target->block);
        const struct block *first = op_regions(target->op)->first;
        if (first && first != target->block && op_shares_arguments(edit->document, target->op))
            replace_arguments(&stand_ins, first);
    }
    FOR_EACH_TARGET (target, wrappers)
        hoist_body(edit, target);
    stand_ins_finish(&stand_ins);
}

/* Deletion leaves a block its terminator. That may go too if it is only presumed to be one, or if
 * the op's format implies it. */
void list_lone_terminators(struct edit *edit)
{
    FOR_EACH_EDITED_OP (op, edit) {
        enum certainty certainty = op->next ? SURELY_NOT : op_ends_block(edit->document, op);
        const struct op *parent = op_parent(op);
        if (certainty == SURELY_NOT || op->parent->parent->first->next || !parent->parent ||
            map_get(&edit->holders, op) || op_is_function(edit->document, parent))
            continue;
        const struct record *record = op_written_record(edit->document, parent);
        if (certainty == PRESUMABLY ||
            (!op->use_count && record->region_count && record->regions[0].terminator.start))
            add_target(edit, op, NULL, 0);
    }
}

void empty_regions(struct edit *edit, struct target_list chunk)
{
    rewriter_track_symbol_uses(edit->rewriter);
    FOR_EACH_TARGET (target, chunk)
        rewriter_erase(edit->rewriter, target->op);
}
