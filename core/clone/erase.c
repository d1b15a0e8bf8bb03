/* Erases the originals. */
#include "core/clone/editor.h"
#include "core/dialect/builders.h"

/* It keeps the op's result names, so that no use changes. */
static void add_placeholder(struct editor *editor, struct op *op, text_vector *types)
{
    struct document *document = editor->document;
    VECTOR(struct value *) used = {0};
    types->count = 0;
    for (size_t i = 0; i < op->result_count; i++) {
        struct value *result = op_result(op, i);
        if (!use_first_live(result->first_use))
            continue;
        struct text type = type_for_output(document, value_known_type(document, result), op,
                                           "tell the type of a result that is still used");
        VECTOR_PUSH(editor->context, &used, result);
        VECTOR_PUSH(editor->context, types, type);
    }
    struct op *placeholder = op_create(editor->context, used.count, 0, false);
    placeholder->start = op->start;
    placeholder->end = op->end;
    insert_op(placeholder, (struct landing){op, true});
    struct op_edits *edits = op_edit(document, placeholder);
    edits->result_types = VECTOR_KEEP(editor->context, types);
    edits->built_text =
        build_placeholder(editor->context, (struct text_list){types->items, types->count},
                          editor->request->all_generic || op->flags & OP_GENERIC);
    for (size_t i = 0; i < used.count; i++) {
        struct value *result = op_result(placeholder, i);
        result->name = used.items[i]->name;
        value_move_uses(used.items[i], result);
        if (used.count != op->result_count)
            FOR_EACH_USE (use, result)
                use_mark_rewritten(use);
    }
    VECTOR_RELEASE(editor->context, &used);
}

static const struct use *remaining_use(const struct op *op)
{
    const struct use *earliest = NULL;
    for (size_t i = 0; i < op->result_count; i++)
        FOR_EACH_USE (use, op_result(op, i))
            if (!earliest || use_place(use) < use_place(earliest))
                earliest = use;
    return earliest;
}

static void check_unused(struct editor *editor, struct op *op, text_vector *types)
{
    struct document *document = editor->document;
    if (op_is_symbol(op))
        FOR_EACH_SYMBOL_USE (use, document, op)
            fail_with_note(editor->context, op_place(document, op), symbol_use_place(use),
                           "it is used here", "cannot erase '@%.*s' while it is used",
                           TEXT_SHOWN(op_symbol(document, op)));
    const struct use *use = remaining_use(op);
    if (!use)
        return;
    if (editor->request->drops_uses) {
        add_placeholder(editor, op, types);
        return;
    }
    struct text name = value_spelling(document, use->value);
    fail_with_note(editor->context, op_place(document, op), use_place(use), "it is used here",
                   "cannot erase this op while '%.*s' is used; move the uses, or add --drop-uses",
                   TEXT_SHOWN(name));
}

void erase_ops(struct editor *editor, const match_vector *selection)
{
    op_vector outermost = {0};
    for (size_t i = 0; i < selection->count; i++) {
        struct op *op = selection->items[i].op;
        if (outermost.count && op->start < VECTOR_LAST(&outermost)->end)
            continue;
        VECTOR_PUSH(editor->context, &outermost, op);
        for (size_t number = 0; editor->request->drops_uses && number < op->result_count; number++)
            value_type(editor->document, op_result(op, number)); /* while the op can be decoded */
    }
    for (size_t i = 0; i < outermost.count; i++) {
        struct op *op = outermost.items[i];
        op_drop_references(editor->document, op);
        op->flags |= OP_ERASED;
        VECTOR_PUSH(editor->context, &editor->vacated, op->parent);
        op_mark_dirty(op_parent(op));
        if (op_is_symbol(op))
            symbol_leave(editor->document, op);
    }
    text_vector types = {0};
    for (size_t i = 0; i < outermost.count; i++)
        check_unused(editor, outermost.items[i], &types);
}
