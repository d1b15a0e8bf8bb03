/* Inserts, moves, replaces and erases ops. */
#include <assert.h>

#include "core/rewrite/internal.h"

/* The printer lays inserted ops out around the one in place that they precede or follow. */
void place_op(struct rewriter *rewriter, struct op *op, struct insertion_point point)
{
    struct op *neighbour = point_op(point);
    struct block *block = point_block(point);
    assert(neighbour || block->is_inserted || block->parent->parent->flags & OP_SHELL);
    note_edit(rewriter);
    bool precedes =
        !neighbour || (neighbour->flags & OP_INSERTED ? neighbour->flags & OP_BEFORE_ANCHOR
                                                      : point.side == POINT_BEFORE);
    op->flags &= (uint16_t)~OP_BEFORE_ANCHOR;
    op->flags |= OP_INSERTED | (precedes ? OP_BEFORE_ANCHOR : 0);
    if (neighbour && block->first == block->last)
        VECTOR_PUSH(rewriter->context, &rewriter->log.grown_blocks, block);
    block_insert(block, !neighbour || point.side == POINT_BEFORE ? neighbour : neighbour->next, op);
    op_mark_dirty(op_parent(op));
}

void log_displaced(struct rewriter *rewriter, struct op *op)
{
    op->flags |= OP_DISPLACED;
    VECTOR_PUSH(rewriter->context, &rewriter->log.displaced, op);
    rewriter->log.may_clash = true;
}

static void carry_names(struct rewriter *rewriter, struct op *op, struct op *old_parent)
{
    if (old_parent == op_parent(op))
        return;
    const struct op_name *before =
        op_name(rewriter->document, default_dialect_owner(rewriter, old_parent));
    const struct op_name *after =
        op_name(rewriter->document, default_dialect_owner(rewriter, op_parent(op)));
    if (before != after && !(before->default_dialect.length &&
                             text_equal(before->default_dialect, after->default_dialect)))
        rewriter_set_form(rewriter, op, FORM_QUALIFIED, NULL);
}

/* Straight after its original, or in a shell of its original's parent. */
static bool is_at_home(const struct op *original, struct insertion_point point)
{
    const struct region *region = point_block(point)->parent;
    return region->parent->flags & OP_SHELL ? region->start == original->parent->parent->start
                                            : point_op(point) && point.side != POINT_BEFORE &&
                                                  point_op(point)->start == original->start &&
                                                  point_block(point) == original->parent;
}

void prepare_for_other_parent(struct rewriter *rewriter, struct op *from, struct op *to)
{
    struct document *document = rewriter->document;
    if (from != to && edits_document(rewriter) && !symbol_uses_are_built(document) &&
        symbol_scope(document, from) != symbol_scope(document, to))
        symbol_uses_build(document);
}

static bool holds_symbols(struct op *root)
{
    for (const struct op *op = root; op; op = walk_built(op, root))
        if (op_has_symbol(op))
            return true;
    return false;
}

void place_clone(struct rewriter *rewriter, struct op *clone, const struct op *original,
                 struct insertion_point point)
{
    place_op(rewriter, clone, point);
    if (!is_at_home(original, point)) {
        log_displaced(rewriter, clone);
        carry_names(rewriter, clone, op_parent(original));
    }
    /* At home, a clone's inner names meet only its original's results and operands. */
    rewriter->log.may_clash |= edits_document(rewriter) && op_has_regions(clone) &&
                               (original->result_count || original->use_count);
}

void mark_values_new(struct op *root)
{
    FOR_EACH_NESTED_OP (op, root) {
        for (size_t i = 0; i < op->result_count; i++)
            op_result(op, i)->flags |= VALUE_NEW;
        FOR_EACH_REGION (region, op)
            FOR_EACH_BLOCK (block, region)
                for (size_t i = 0; i < block->argument_count; i++)
                    block->arguments[i].value.flags |= VALUE_NEW;
    }
}

static void log_gap(struct rewriter *rewriter, struct op *op)
{
    note_edit(rewriter);
    VECTOR_PUSH(rewriter->context, &rewriter->log.gaps, op);
    op_mark_dirty(op_parent(op));
}

/* An erased stand-in stays behind, so that the printer leaves the text out there. */
static void take_out(struct rewriter *rewriter, struct op *op)
{
    struct op *stand_in = op_create(rewriter->context, 0, 0, false);
    stand_in->start = op->start;
    stand_in->end = op->end;
    stand_in->flags =
        OP_ERASED | (op->flags & (OP_INSERTED | OP_BEFORE_ANCHOR | OP_WITH_COMMENTS_ABOVE));
    block_insert(op->parent, op, stand_in);
    log_gap(rewriter, stand_in);
    op_unlink(op);
}

void rewriter_move(struct rewriter *rewriter, struct op *op, struct insertion_point point)
{
    struct document *document = rewriter->document;
    const struct op *target =
        point_op(point) ? point_op(point) : point_block(point)->parent->parent;
    if (op_contains(op, target))
        fail_with_note(rewriter->context, op_place(document, op), op_place(document, target),
                       "it would go here", "an op cannot move into itself");
    struct op *old_parent = op_parent(op);
    prepare_for_other_parent(rewriter, old_parent, point_block(point)->parent->parent);
    if (holds_symbols(op))
        symbol_uses_build(document);
    if (!(op->flags & OP_INSERTED) || op_has_symbol(op))
        VECTOR_PUSH(rewriter->context, &rewriter->log.report.moved, op);
    if (op_has_symbol(op)) {
        symbol_leave(document, op);
        FOR_EACH_SYMBOL_USE (use, document, op)
            use->is_moved = true;
    }
    take_out(rewriter, op);
    place_op(rewriter, op, point);
    op->flags |= OP_WITH_COMMENT;
    if (op_regions(op)) {
        symbol_forget_scopes(document);
        map_clear(&rewriter->log.dialect_owners);
    }
    if (op_has_symbol(op))
        symbol_enter(document, op);
    mark_values_new(op);
    log_displaced(rewriter, op);
    carry_names(rewriter, op, old_parent);
}

void drop_references(struct document *document, struct op *root)
{
    for (struct op *op = root; op; op = walk_built(op, root)) {
        for (size_t i = 0; i < op->use_count; i++)
            use_drop(&op_uses(op)[i]);
        if (symbol_uses_are_built(document))
            for (struct symbol_use *use = symbol_first_use_in(document, op); use;
                 use = use->next_of_user)
                use->symbol = NULL;
    }
}

void rewriter_erase(struct rewriter *rewriter, struct op *op)
{
    if (holds_symbols(op))
        symbol_uses_build(rewriter->document);
    log_gap(rewriter, op);
    drop_references(rewriter->document, op);
    op->flags |= OP_ERASED;
    VECTOR_PUSH(rewriter->context, &rewriter->log.report.erased, op);
    if (op_has_symbol(op))
        symbol_leave(rewriter->document, op);
    if (op_is_symbol(op))
        VECTOR_PUSH(rewriter->context, &rewriter->log.erased_symbols, op);
}

/* Of two results that one value replaces, the first gives its name. */
void rewriter_replace_op(struct rewriter *rewriter, struct op *op, struct value *const *values)
{
    for (size_t i = op->result_count; i--;)
        if ((values[i]->flags & (VALUE_NEW | VALUE_GAINED_USES)) == VALUE_NEW)
            hand_over_name(rewriter, op_result(op, i), values[i]);
    rewriter_erase(rewriter, op);
    for (size_t i = 0; i < op->result_count; i++)
        rewriter_replace_uses(rewriter, op_result(op, i), values[i], TYPES_AGREE, NULL);
}

void rewriter_attach_comments(struct op *op, unsigned comments)
{
    op->flags |= (uint16_t)comments;
}
