/* Splits and creates blocks. */
#include "core/rewrite/internal.h"

/* The label is only a stem until the commit. */
struct block *rewriter_create_block(struct rewriter *rewriter, struct block *previous,
                                    struct text label, struct text_list types)
{
    struct block *block = block_create(rewriter->context, previous->parent, 0);
    block->label = arena_text(rewriter->context, label).start;
    block->label_length = (uint32_t)label.length;
    block->is_inserted = true;
    block->next = previous->next;
    previous->next = block;
    add_arguments(rewriter, block, types);
    return block;
}

/* What is appended to the first part is printed where `op` stands, as the stand-in is. */
struct block *rewriter_split_block(struct rewriter *rewriter, struct op *op, struct text label,
                                   struct text_list types)
{
    struct block *block = op->parent;
    struct op *stand_in = op_create(rewriter->context, 0, 0, false);
    stand_in->start = op->start;
    stand_in->end = op->end;
    stand_in->flags = OP_ERASED | OP_INSERTED | OP_BEFORE_ANCHOR;
    block_insert(block, op, stand_in);
    struct block *rest = rewriter_create_block(rewriter, block, label, types);
    rest->first = op;
    rest->last = block->last;
    block->last = op->previous;
    op->previous = block->last->next = NULL;
    for (; op; op = op->next)
        op->parent = rest;
    return rest;
}

void rewriter_map_block(struct rewriter *rewriter, const struct block *from, struct block *to)
{
    map_put(rewriter->context, &rewriter->log.mapping, from, to);
}

void rewriter_set_successor(struct op *op, size_t index, struct block *block)
{
    op_extra(op)->successors[index].block = block;
    op_mark_dirty(op);
}
