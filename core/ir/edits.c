#include "core/ir/edits.h"

#include "core/ir/value.h"

const struct op_edits *op_edits(const struct document *document, const struct op *op)
{
    static const struct op_edits none;
    return op->flags & OP_HAS_EDITS ? map_get(&document->edits, op) : &none;
}

struct op_edits *op_edit(struct document *document, struct op *op)
{
    if (!(op->flags & OP_HAS_EDITS)) {
        map_put(document->context, &document->edits, op,
                ARENA_NEW(document->context, struct op_edits));
        op->flags |= OP_HAS_EDITS;
    }
    op_mark_dirty(op);
    return map_get(&document->edits, op);
}

void op_mark_dirty(struct op *op)
{
    for (; op && !(op->flags & OP_DIRTY); op = op_parent(op))
        op->flags |= OP_DIRTY;
}

struct patch *op_patch(struct document *document, struct op *op, struct text original,
                       struct text replacement)
{
    struct op_edits *edits = op_edit(document, op);
    struct patch *patch = ARENA_NEW(document->context, struct patch);
    *patch = (struct patch){original, replacement, false, edits->patches};
    edits->patches = patch;
    return patch;
}

void use_mark_rewritten(struct use *use)
{
    use->is_rewritten = true;
    op_mark_dirty(use_owner(use));
}

void value_rename(struct value *value, value_name name)
{
    struct value *first = value_group_start(value);
    size_t size = 1;
    while (value_in_group(first, size))
        size++;
    while (size--) {
        struct value *member = value_in_group(first, size);
        member->name = name;
        member->flags |= VALUE_RENAMED;
        FOR_EACH_USE (use, member)
            use_mark_rewritten(use);
    }
    op_mark_dirty(value_owner(value));
}
