/* Splits, copies and erases blocks. */
#include "core/dialect/values.h"
#include "core/rewrite/internal.h"

/* The label is only a stem until the commit. */
static struct block *create_block(struct rewriter *rewriter, struct block *previous,
                                  struct text label, struct text_list types)
{
    struct block *block = block_create(rewriter->context, previous->parent, 0);
    block->label = arena_text(rewriter->context, label).start;
    block->label_length = (uint32_t)label.length;
    block->is_inserted = true;
    block->next = previous->next;
    previous->next = block;
    block->arguments = make_arguments(rewriter, block, 0, types);
    block->argument_count = types.count & MAX_VALUE_NUMBER;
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
    VECTOR_PUSH(rewriter->context, &rewriter->log.gaps, stand_in);
    struct block *rest = create_block(rewriter, block, label, types);
    rest->first = op;
    rest->last = block->last;
    block->last = op->previous;
    op->previous = block->last->next = NULL;
    for (; op; op = op->next)
        op->parent = rest;
    return rest;
}

struct block *rewriter_clone_block(struct rewriter *rewriter, const struct block *block,
                                   struct block *previous, struct mapping *mapping)
{
    size_t count = block->argument_count;
    struct text *types = arena_array(rewriter->context, count, sizeof *types);
    for (size_t i = 0; i < count; i++)
        types[i] = value_declared_type(rewriter->document, &block->arguments[i].value);
    struct block *copy = create_block(rewriter, previous, label_name(block->label),
                                      (struct text_list){types, count});
    map_put(rewriter->context, &mapping->entries, block, copy);
    for (size_t i = 0; i < count; i++) {
        struct value *argument = &block->arguments[i].value;
        rewriter_name_like(rewriter, &copy->arguments[i].value, argument);
        rewriter_map_value(rewriter, mapping, argument, &copy->arguments[i].value, TYPES_AGREE);
    }
    return copy;
}

/* With its line, if that holds nothing else but a comment. */
static struct text label_extent(const struct op *parent, const struct block *block)
{
    struct text label = {block->label, block->label_length};
    const char *start = label.start;
    const char *end = text_end(label);
    while (start[-1] == ' ' || start[-1] == '\t')
        start--;
    while (*end == ' ' || *end == '\t')
        end++;
    if (end[0] == '/' && end[1] == '/')
        end = lexer_comment_end(end, parent->end);
    end += *end == '\r';
    return start[-1] == '\n' && *end == '\n' ? text_between(start, end + 1) : label;
}

void rewriter_erase_block(struct rewriter *rewriter, struct block *block)
{
    struct op *parent = block->parent->parent;
    FOR_EACH_OP (op, block)
        if (!(op->flags & OP_ERASED))
            rewriter_erase(rewriter, op);
    for (size_t i = 0; i < block->argument_count; i++)
        rewriter_erase_value(rewriter, &block->arguments[i].value);
    note_edit(rewriter);
    block->is_erased = true;
    op_patch(rewriter->document, parent, label_extent(parent, block), TEXT(""));
}

void rewriter_set_successor(struct op *op, size_t index, struct block *block)
{
    op_extra(op)->successors[index].block = block;
    op_mark_dirty(op);
}
