#include "core/ir/edits.h"

#include "core/ir/operation.h"
#include "core/ir/prototypes.h"
#include "core/ir/value.h"
#include "core/syntax/locations.h"

struct op_edits *op_edit(struct document *document, struct op *op)
{
    if (!(op->flags & OP_HAS_EDITS)) {
        struct op_edits *edits = arena_allocate(document->context, sizeof *edits);
        *edits = (struct op_edits){.decoded = op->annex.record};
        op->annex.edits = edits;
        op->flags |= OP_HAS_EDITS;
    }
    op_mark_dirty(op);
    return op->annex.edits;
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
    *patch = (struct patch){original, replacement, false, edits->patches, NULL};
    edits->patches = patch;
    return patch;
}

static void find_spots(struct document *document, struct patch_model *model)
{
    size_t count = 0;
    for (const struct patch *patch = model->patches; patch; patch = patch->older)
        count++;
    struct spot *spot = arena_array(document->context, 2 * count, sizeof *spot);
    model->spots = spot;
    for (const struct patch *patch = model->patches; patch; patch = patch->older, spot += 2)
        model->is_particular |= !spot_of(document, model->op, patch->original.start, spot) ||
                                !spot_of(document, model->op, text_end(patch->original), spot + 1);
}

bool op_repeat_patches(struct document *document, struct op *op, struct patch_model *model)
{
    if (!model->spots)
        find_spots(document, model);
    if (model->is_particular)
        return false;
    const struct patch *patches = NULL;
    const struct patch **link = &patches;
    const struct spot *spot = model->spots;
    for (const struct patch *patch = model->patches; patch; patch = patch->older, spot += 2) {
        struct text original =
            text_between(spot_in(document, op, spot[0]), spot_in(document, op, spot[1]));
        struct patch *copy = arena_allocate(document->context, sizeof *copy);
        *copy =
            (struct patch){original, patch->replacement, patch->is_repeated, NULL, patch->deferred};
        *link = copy;
        link = &copy->older;
    }
    if (patches)
        op_edit(document, op)->patches = patches;
    return true;
}

struct text op_present_location(const struct document *document, const struct op *op)
{
    struct text location = op_written_location(document, op);
    for (const struct patch *patch = op_edits(document, op)->patches; patch; patch = patch->older)
        if (patch->original.start == location.start && patch->original.length == location.length)
            return patch->replacement;
    return location;
}

void use_mark_rewritten(struct use *use)
{
    use->is_rewritten = true;
    op_mark_dirty(use_owner(use));
}

void value_rename(struct value *value, value_name name)
{
    struct value *first = value_group_start(value);
    op_mark_dirty(value_owner(value));
    for (size_t size = value_group_size(first); size--;) {
        struct value *member = first - size; /* results stand last first */
        member->name = name;
        member->flags |= VALUE_RENAMED;
        FOR_EACH_USE (use, member)
            use_mark_rewritten(use);
    }
}
