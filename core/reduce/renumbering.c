/* Gives values and blocks the numbered names that MLIR's printer would. */
#include "core/ir/edits.h"
#include "core/reduce/steps.h"

struct numbering {
    struct rewriter *rewriter;
    size_t results, arguments;
};

static value_name next_name(struct numbering *numbering, bool is_entry_argument)
{
    struct context *context = numbering->rewriter->context;
    return names_intern(&numbering->rewriter->document->value_names,
                        is_entry_argument ? arena_format(context, "arg%zu", numbering->arguments++)
                                          : arena_format(context, "%zu", numbering->results++));
}

/* Not through value_rename: a new name may equal the old one of the next group. */
static void set_name(struct value *value, value_name name)
{
    value->name = name;
    value->flags |= VALUE_RENAMED;
    FOR_EACH_USE (use, value)
        use_mark_rewritten(use);
    op_mark_dirty(value_owner(value));
}

static void number_results(struct numbering *numbering, struct op *op)
{
    value_name old_name = NO_NAME;
    value_name name = NO_NAME;
    for (size_t i = 0; i < op->result_count && op_result(op, i)->name != NO_NAME; i++) {
        if (op_result(op, i)->name != old_name)
            name = next_name(numbering, false);
        old_name = op_result(op, i)->name;
        set_name(op_result(op, i), name);
    }
}

static void number_blocks(struct rewriter *rewriter, const struct region *region)
{
    size_t number = 0;
    struct map labels = {0};
    FOR_EACH_BLOCK (block, region) {
        struct text label = arena_format(rewriter->context, "^bb%zu", number++);
        if (!block->label)
            continue;
        op_patch(rewriter->document, region->parent, label_name(block->label), label);
        map_put(rewriter->context, &labels, block, (void *)label.start);
    }
    FOR_EACH_BLOCK (block, region) {
        FOR_EACH_OP (op, block) {
            for (size_t i = 0; i < op_successor_count(op); i++) {
                struct successor *successor = &op_extra(op)->successors[i];
                if (!successor->block)
                    continue;
                op_patch(rewriter->document, op, label_name(successor->place),
                         text_from(map_get(&labels, successor->block)));
                successor->block = NULL; /* or else the printer would write its old label */
            }
        }
    }
    map_release(rewriter->context, &labels);
}

static void number_arguments(struct numbering *numbering, const struct block *block)
{
    for (size_t i = 0; i < block->argument_count; i++)
        set_name(&block->arguments[i].value, next_name(numbering, block == block->parent->first));
}

static bool is_table(const struct document *document, const struct op *op)
{
    return !op->parent || op_is_symbol_table(document, op);
}

/* Whether some value is defined outside all functions, where each of them might see it. */
static bool has_outer_values(struct document *document)
{
    struct op *root = document->root;
    for (struct op *op = walk_next(root, root); op;
         op = is_table(document, op) ? walk_next(op, root) : walk_past(op, root))
        if (op->result_count || (is_table(document, op) && op_regions(op) &&
                                 op_regions(op)->first && op_regions(op)->first->argument_count))
            return true;
    return false;
}

static void number_op(struct numbering *numbering, struct op *op, bool may_restart)
{
    struct document *document = numbering->rewriter->document;
    number_results(numbering, op);
    if (may_restart)
        numbering->results = numbering->arguments = 0;
    FOR_EACH_REGION (region, op) {
        number_blocks(numbering->rewriter, region);
        FOR_EACH_BLOCK (block, region) {
            number_arguments(numbering, block);
            FOR_EACH_OP (inner, block)
                number_op(numbering, inner, may_restart && is_table(document, op));
        }
    }
}

void renumber(struct edit *edit)
{
    struct numbering numbering = {.rewriter = edit->rewriter};
    number_op(&numbering, edit->document->root, !has_outer_values(edit->document));
}
