/* Puts ops in their places, and checks that what they need reaches there. */
#include "core/clone/editor.h"
#include "core/clone/respell.h"
#include "core/ir/dominance.h"
#include "core/syntax/references.h"

/* The printer lays inserted ops out around the one in place that they lead or follow. */
void insert_op(struct op *op, struct landing landing)
{
    struct op *neighbour = landing.neighbour;
    bool leads = neighbour->flags & OP_INSERTED ? neighbour->flags & OP_LEADS : landing.is_before;
    op->flags = (op->flags & ~(uint32_t)OP_LEADS) | OP_INSERTED | (leads ? OP_LEADS : 0);
    block_insert(neighbour->parent, landing.is_before ? neighbour : neighbour->next, op);
    op_mark_dirty(op_parent(op));
}

void check_aliases_precede(struct document *document, struct text text, const struct op *op)
{
    struct reference_scan scan = references_in(document->context, text);
    while (reference_next(&scan)) {
        const struct alias *alias =
            scan.kind == REFERENCE_ALIAS ? aliases_find(&document->aliases, scan.text) : NULL;
        bool is_whole_location =
            text_ends_with(text_between(text.start, scan.text.start), TEXT("loc("));
        if (alias && alias->start > op->start && !is_whole_location)
            fail_with_note(document->context, op_place(document, op), alias->start,
                           "it is defined here",
                           "the alias '%.*s' would be used here, before its definition",
                           TEXT_SHOWN(scan.text));
    }
}

static size_t depth_of(const struct op *op)
{
    size_t depth = 0;
    while ((op = op_parent(op)) && op->parent)
        depth++;
    return depth;
}

static size_t height_of(const struct op *root)
{
    size_t height = 0;
    size_t depth = 0;
    const struct op *parent = op_parent(root);
    for (const struct op *op = root; op; op = walk_next(op, root)) {
        for (; parent != op_parent(op); depth--)
            parent = op_parent(parent);
        if (op_regions(op)) {
            parent = op;
            height = ++depth > height ? depth : height;
        }
    }
    return height;
}

void check_landing(struct editor *editor, const struct op *original, struct landing landing)
{
    struct document *document = editor->document;
    const struct op *neighbour = landing.neighbour;
    if (op_successor_count(original) && neighbour->parent->parent != original->parent->parent)
        fail_with_note(editor->context, op_extra(original)->successors->place,
                       op_place(document, neighbour), "the op would go here",
                       "this successor would not reach another region");
    if (op_regions(original) && depth_of(neighbour) + height_of(original) > MAX_NESTING)
        fail_too_deep(editor->context, op_place(document, neighbour));
    const struct op *fixed = editor->request->anchor ? editor->request->anchor : neighbour;
    if (document->aliases.last && document->aliases.last->start > fixed->start &&
        fixed->start < original->start)
        check_aliases_precede(document, text_between(original->start, original->end), fixed);
}

void note_displaced(struct editor *editor, const struct op *old_parent, struct op *op)
{
    struct document *document = editor->document;
    VECTOR_PUSH(editor->context, &editor->displaced, op);
    editor->may_clash = true;
    if (old_parent != op_parent(op) &&
        default_dialect_owner(old_parent)->name != default_dialect_owner(op_parent(op))->name)
        qualify_names(document, op);
}

/* A clone has symbol uses only once it is linked, so this waits for the final graph. */
void displace_symbol_uses(struct editor *editor)
{
    for (size_t i = 0; symbol_uses_are_built(editor->document) && i < editor->displaced.count; i++)
        FOR_EACH_NESTED_OP (op, editor->displaced.items[i])
            for (struct symbol_use *use = symbol_first_use_in(editor->document, op); use;
                 use = use->next_of_user)
                use->is_displaced = true;
}

static void mark_values_new(struct op *root)
{
    FOR_EACH_NESTED_OP (op, root) {
        for (size_t i = 0; i < op->result_count; i++)
            op_result(op, i)->flags |= VALUE_NEW;
        FOR_EACH_REGION (region, op)
            FOR_EACH_BLOCK (block, region)
                for (size_t i = 0; i < block->argument_count; i++)
                    block->arguments[i].value.flags |= VALUE_NEW;
    }
}

/* An erased stand-in stays behind, so that the printer leaves the text out there. */
void move_op(struct editor *editor, struct op *op, struct landing landing)
{
    struct document *document = editor->document;
    if (op_contains(op, landing.neighbour))
        fail_with_note(editor->context, op_place(document, op),
                       op_place(document, landing.neighbour), "it would go here",
                       "an op cannot move into itself");
    check_landing(editor, op, landing);
    struct op *old_parent = op_parent(op);
    struct op *stand_in = op_create(editor->context, 0, 0, false);
    stand_in->start = op->start;
    stand_in->end = op->end;
    stand_in->flags = OP_ERASED;
    block_insert(op->parent, op, stand_in);
    op_mark_dirty(old_parent);
    VECTOR_PUSH(editor->context, &editor->vacated, op->parent);
    if (op_is_symbol(op)) {
        symbol_leave(document, op);
        FOR_EACH_SYMBOL_USE (use, document, op)
            use->is_moved = true;
    }
    op_unlink(op);
    insert_op(op, landing);
    op->flags |= OP_MOVED;
    if (op_regions(op))
        symbol_forget_scopes(document);
    mark_values_new(op);
    note_displaced(editor, old_parent, op);
}

static void check_use(struct dominance *dominance, const struct use *use, bool *has_warned)
{
    static const char *const faults[] = {
        [OUT_OF_SCOPE] = "would be out of scope at this use",
        [ISOLATED] = "would not reach this use, which is in a region isolated from above",
        [NOT_DOMINATED] = "would not dominate this use",
    };
    struct document *document = dominance->document;
    enum reach reach = value_reaches(dominance, use->value, use_owner(use));
    if (reach == REACHES || (reach == REACHES_IF_GRAPH && *has_warned))
        return;
    struct text name = value_spelling(document, use->value);
    if (reach != REACHES_IF_GRAPH)
        fail_with_note(document->context, use_place(use), value_place(document, use->value),
                       "the value comes from here", "after the edit, '%.*s' %s", TEXT_SHOWN(name),
                       faults[reach]);
    const struct op *parent = value_block(use->value)->parent->parent;
    warn_at(document->context, use_place(use),
            "'%.*s' is now used before its definition, which is valid only if '%.*s' has a graph "
            "region",
            TEXT_SHOWN(name), TEXT_SHOWN(op_name(document, parent)->text));
    *has_warned = true;
}

static bool is_erased(const struct op *op)
{
    while (op && !(op->flags & OP_ERASED))
        op = op_parent(op);
    return op != NULL;
}

/* A value from inside an op lies in its text, unless it belongs to the op's original. */
static bool is_free_in(const struct op *op, const struct value *value)
{
    const struct op *owner = value_owner(value);
    return owner->start < op->start || owner->start >= op->end || !(value->flags & VALUE_NEW) ||
           value_block(value) == op->parent;
}

void check_reach(struct editor *editor)
{
    struct dominance dominance = {.document = editor->document};
    bool has_warned = false;
    for (size_t i = 0; i < editor->displaced.count; i++) {
        struct op *op = editor->displaced.items[i];
        if (editor->request->anchor && editor->request->erases && is_erased(op))
            fail_at(editor->context, op_place(editor->document, editor->request->anchor),
                    "the clone would go inside an op that is erased");
        FOR_EACH_NESTED_OP (inner, op)
            for (const struct use *use = op_uses(inner); use < op_uses(inner) + inner->use_count;
                 use++)
                if (use->value && is_free_in(op, use->value))
                    check_use(&dominance, use, &has_warned);
        for (size_t number = 0; number < op->result_count; number++)
            FOR_EACH_USE (use, op_result(op, number))
                check_use(&dominance, use, &has_warned);
    }
    for (size_t i = 0; i < editor->heirs.count; i++)
        if (editor->heirs.items[i].checks_reach)
            FOR_EACH_USE (use, editor->heirs.items[i].value)
                if (use->is_rewritten)
                    check_use(&dominance, use, &has_warned);
}
