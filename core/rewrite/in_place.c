/* Applies CloneOptions to an op where it stands. */
#include "core/rewrite/internal.h"

/* Results are allocated with their op, so another number of them takes another op. */
static struct op *copy_in_place(struct rewriter *rewriter, struct op *op, size_t result_count)
{
    struct document *document = rewriter->document;
    op_written_record(document, op);
    note_edit(rewriter);
    struct op *copy = copy_op(rewriter, op, result_count);
    block_insert(op->parent, op, copy);
    op_mark_dirty(op_parent(op));
    link_copies(rewriter, NULL);
    if (op->flags & OP_INSERTED)
        log_displaced(rewriter, copy);
    if (op->flags & OP_INSERTED && op_has_symbol(op))
        VECTOR_PUSH(rewriter->context, &rewriter->log.report.moved, copy);
    if (op_regions(op)) {
        op_extra(copy)->regions = op_regions(op);
        op_extra(op)->regions = NULL;
        symbol_forget_scopes(document);
    }
    FOR_EACH_REGION (region, copy)
        region->parent = copy;
    if (op_has_symbol(op)) {
        symbol_leave(document, op);
        symbol_enter(document, copy);
        rewriter_replace_symbol_uses(rewriter, op, copy, NULL);
    }
    drop_references(document, op);
    op->flags |= OP_ERASED;
    return copy;
}

static void erase_contents(struct rewriter *rewriter, struct op *op)
{
    struct document *document = rewriter->document;
    for (struct op *inner = walk_next(op, op); inner; inner = walk_past(inner, op))
        drop_references(document, inner);
    for (struct op *inner = walk_next(op, op), *next; inner; inner = next) {
        next = walk_next(inner, op);
        inner->flags |= OP_ERASED;
    }
    op_extra(op)->regions = NULL;
    if (op_is_symbol(op))
        FOR_EACH_SYMBOL_USE (use, document, op)
            if (use->inner && use->inner->symbol)
                fail_with_note(rewriter->context, op_place(document, op), symbol_use_place(use),
                               "it is used here",
                               "cannot leave out the regions while '%.*s' is used",
                               TEXT_SHOWN(use->path));
}

struct op *rewriter_apply_options(struct rewriter *rewriter, struct op *op,
                                  struct clone_options options)
{
    if (options.clones_regions && options.clones_operands && !options.has_result_types)
        return op;
    if (op_has_symbol(op))
        symbol_uses_build(rewriter->document);
    size_t count = options.has_result_types ? options.result_types.count : op->result_count;
    const struct record_value *results = op_present_record(rewriter->document, op)->results;
    struct op *target = count == op->result_count ? op : copy_in_place(rewriter, op, count);
    change_by_options(rewriter, op, target, options);
    if (!options.clones_regions && op_regions(target))
        erase_contents(rewriter, target);
    for (size_t i = 0; options.has_result_types && i < op->result_count; i++) {
        struct value *result = op_result(op, i);
        if (target != op) {
            rewriter_replace_uses(rewriter, result, i < count ? op_result(target, i) : NULL,
                                  TYPES_MAY_DIFFER, NULL);
            continue;
        }
        log_replacement(rewriter, result, results[i].type, rewriter_type_of(rewriter, result),
                        TYPES_MAY_DIFFER);
        FOR_EACH_USE (use, result)
            use_mark_rewritten(use);
    }
    if (target != op)
        op_unlink(op);
    return target;
}
