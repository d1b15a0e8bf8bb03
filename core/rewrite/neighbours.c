/* Respells ops whose custom form no longer parses because of an edit beside or inside them. */
#include "core/dialect/definition.h"
#include "core/rewrite/internal.h"

/* Without a record there is nothing better than the op's own text. */
static void turn_generic(struct rewriter *rewriter, struct op *op)
{
    if (!prints_generic(rewriter->document, op) && op_record(rewriter->document, op)->is_complete)
        use_generic_form(rewriter, op, "print the generic form");
}

/* Types follow operands, so most ops need no decoding to answer this. */
static bool ends_where_operands_may_stand(struct document *document, const struct op *op)
{
    if (op->flags & OP_GENERIC || op_has_regions(op))
        return false;
    const struct op_edits *edits = op_edits(document, op);
    if (edits->record && edits->record->operand_count < op->use_count)
        for (const struct patch *patch = edits->patches; patch; patch = patch->older)
            if (!patch->replacement.length && text_end(patch->original) == op->end)
                return true;
    return !text_has(text_between(op_place(document, op), op->end), ':') &&
           op_shared_spelled_record(document, op)->spelling->awaits_operand;
}

/* An op such as a bare `return` would take the results of the next op for its operands. */
static void guard_boundary(struct rewriter *rewriter, struct op *op, const struct op *next)
{
    if (op && next && next->result_count && ends_where_operands_may_stand(rewriter->document, op))
        turn_generic(rewriter, op);
}

/* An erased neighbour is a gap. It has its own turn, as has a displaced one. */
static void guard_boundaries_of(struct rewriter *rewriter, struct op *op)
{
    if (op->flags & OP_ERASED || !op->parent)
        return;
    if (op->previous && !(op->previous->flags & (OP_ERASED | OP_DISPLACED)))
        guard_boundary(rewriter, op->previous, op);
    if (op->next && !(op->next->flags & OP_ERASED))
        guard_boundary(rewriter, op, op->next);
}

/* Most changed ops start with their results as before, and still end in a type. */
static bool keeps_boundaries(const struct op *op)
{
    const struct patch *patch = op->annex.edits->patches;
    return *op->start == '%' && patch && !patch->older && patch->replacement.length &&
           text_has(text_between(text_end(patch->original), op->end), ':');
}

/* A function cannot write an empty body, nor any op an empty entry block before another. */
static void guard_entry_block(struct rewriter *rewriter, const struct block *block)
{
    struct op *parent = block->parent->parent;
    bool is_function = op_is_symbol(parent) && !op_is_symbol_table(rewriter->document, parent);
    if (block == block->parent->first && (is_function || block->next) && op_regions(parent) &&
        !block_last_live(block) &&
        (block->next ||
         !definition_rule(op_name(rewriter->document, parent)->definition, RULE_BLOCK, NO_TEXT)))
        turn_generic(rewriter, parent);
}

/* Of several gaps in a row, the last answers for all. */
static void guard_gap(struct rewriter *rewriter, struct op *gap)
{
    if (!gap->next)
        guard_entry_block(rewriter, gap->parent);
    else if (!(gap->next->flags & OP_ERASED))
        guard_boundary(rewriter, op_last_live(gap), gap->next);
}

/* An implicit terminator passes on results only while its block has a single op. */
static void guard_implicit_yield(struct rewriter *rewriter, const struct block *block)
{
    struct op *parent = block->parent->parent;
    const struct op *last = parent->result_count ? block_last_live(block) : NULL;
    if (last && op_last_live(last->previous) &&
        record_yields_implicitly(op_record(rewriter->document, parent)))
        turn_generic(rewriter, parent);
}

/* Affine subscripts are told apart by their names, without the number after a `#`. */
static void guard_merged_operands(struct rewriter *rewriter, const struct value *value)
{
    FOR_EACH_USE (use, value) {
        struct op *user = use_owner(use);
        const struct definition *definition = op_name(rewriter->document, user)->definition;
        for (size_t i = 0; definition && definition->merges_operands && i < user->use_count; i++)
            if (i != use->index && op_uses(user)[i].value &&
                op_uses(user)[i].value->name == value->name)
                turn_generic(rewriter, user);
    }
}

void respell_neighbours(struct rewriter *rewriter)
{
    const struct log *log = &rewriter->log;
    for (size_t i = 0; i < log->grown_blocks.count; i++)
        guard_implicit_yield(rewriter, log->grown_blocks.items[i]);
    for (size_t i = 0; i < log->displaced.count; i++)
        guard_boundaries_of(rewriter, LISTED_OP(&log->displaced, i));
    for (size_t i = 0; i < log->changes.count; i++)
        if (!keeps_boundaries(log->changes.items[i].op))
            guard_boundaries_of(rewriter, log->changes.items[i].op);
    for (size_t i = 0; i < log->grouped_values.count; i++)
        guard_merged_operands(rewriter, log->grouped_values.items[i]);
    for (size_t i = 0; i < log->gaps.count; i++)
        guard_gap(rewriter, LISTED_OP(&log->gaps, i));
}
