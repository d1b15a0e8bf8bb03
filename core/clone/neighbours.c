/* Respells ops whose custom form no longer parses because of an edit beside or inside them. */
#include "core/clone/editor.h"
#include "core/clone/respell.h"

/* Types follow operands, so most ops need no decoding to answer this. */
static bool ends_where_operands_may_stand(struct document *document, const struct op *op)
{
    const struct op_edits *edits = op_edits(document, op);
    if (op->flags & OP_GENERIC || edits->built_text.start || op_regions(op))
        return false;
    if (!edits->drops_operands)
        return !text_has(text_between(op_place(document, op), op->end), ':') &&
               op_written_record(document, op)->spelling->awaits_operand;
    struct text_list cuts = op_written_record(document, op)->spelling->operand_cuts;
    return cuts.count && text_end(cuts.items[cuts.count - 1]) == op->end;
}

/* An op such as a bare `return` would take the results of the next op for its operands. */
static void guard_boundary(struct document *document, struct op *op, const struct op *next)
{
    if (op && next && next->result_count && ends_where_operands_may_stand(document, op))
        respell_one_as_generic(document, op);
}

static void guard_boundaries_of(struct document *document, const op_vector *ops)
{
    for (size_t i = 0; i < ops->count; i++) {
        struct op *op = ops->items[i];
        guard_boundary(document, op_last_live(op->previous), op);
        guard_boundary(document, op, op_first_live(op->next));
    }
}

static void guard_gaps(struct document *document, const struct block *block)
{
    FOR_EACH_OP (op, block)
        if (!(op->flags & OP_ERASED) && op->previous && op->previous->flags & OP_ERASED)
            guard_boundary(document, op_last_live(op->previous), op);
}

/* A function cannot write an empty body, nor any op an empty entry block before another. */
static void guard_entry_block(struct document *document, const struct block *block)
{
    struct op *parent = block->parent->parent;
    bool is_function = op_is_symbol(parent) && !op_has_trait(document, parent, TRAIT_SYMBOL_TABLE);
    if (block == block->parent->first && (is_function || block->next) && op_regions(parent) &&
        !block_last_live(block))
        respell_one_as_generic(document, parent);
}

/* An implicit terminator passes on results only while its block has a single op. */
static void guard_implicit_yield(struct document *document, const struct block *block)
{
    struct op *parent = block->parent->parent;
    const struct op *last = block_last_live(block);
    if (!parent->result_count || !last || !op_last_live(last->previous))
        return;
    const struct record *record = op_record(document, parent);
    for (size_t i = 0; i < record->region_count; i++)
        if (record->regions[i].yield.start)
            respell_one_as_generic(document, parent);
}

void respell_neighbours(struct editor *editor)
{
    for (size_t i = 0; i < editor->crowded.count; i++)
        guard_implicit_yield(editor->document, editor->crowded.items[i]);
    guard_boundaries_of(editor->document, &editor->displaced);
    guard_boundaries_of(editor->document, &editor->to_respell);
    struct map done = {0};
    for (size_t i = 0; i < editor->vacated.count; i++) {
        if (!map_add(editor->context, &done, editor->vacated.items[i]))
            continue;
        guard_gaps(editor->document, editor->vacated.items[i]);
        guard_entry_block(editor->document, editor->vacated.items[i]);
    }
    map_release(editor->context, &done);
}
