/* Respells ops whose custom form no longer parses because of an edit beside or inside them. */
#include "core/clone/editor.h"
#include "core/clone/respell.h"

/* A terminator such as a bare `return` would take the results of the next op for its operands. */
static void guard_terminator(struct document *document, struct op *op)
{
    if (!op || !op_has_trait(document, op, TRAIT_TERMINATOR) || op_successor_count(op))
        return;
    const struct op *next = op->next;
    while (next && next->flags & OP_ERASED)
        next = next->next;
    if (next && next->result_count)
        respell_one_as_generic(document, op);
}

static void guard_terminators_by(struct document *document, const op_vector *ops)
{
    for (size_t i = 0; i < ops->count; i++) {
        struct op *previous = ops->items[i]->previous;
        while (previous && previous->flags & OP_ERASED)
            previous = previous->previous;
        guard_terminator(document, previous);
        guard_terminator(document, ops->items[i]);
    }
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

void respell_neighbours(struct editor *editor)
{
    guard_terminators_by(editor->document, &editor->displaced);
    guard_terminators_by(editor->document, &editor->to_respell);
    struct map done = {0};
    for (size_t i = 0; i < editor->vacated.count; i++)
        if (map_add(editor->context, &done, editor->vacated.items[i]))
            guard_entry_block(editor->document, editor->vacated.items[i]);
    map_release(editor->context, &done);
}
