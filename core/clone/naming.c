/* Names clones. */
#include "core/clone/editor.h"
#include "core/clone/respell.h"
#include "core/syntax/quoting.h"

struct text expand_name(struct context *context, struct text pattern, struct text name,
                        size_t number)
{
    struct buffer out = {.context = context};
    while (pattern.length) {
        size_t length = 1;
        if (text_starts_with(pattern, TEXT("{name}"))) {
            buffer_append(&out, name);
            length = strlen("{name}");
        } else if (text_starts_with(pattern, TEXT("{n}"))) {
            buffer_number(&out, number);
            length = strlen("{n}");
        } else {
            buffer_byte(&out, pattern.start[0]);
        }
        pattern = text_after(pattern, length);
    }
    return buffer_finish(&out);
}

/* Lookup passes outward through ops that are no tables, so a new symbol there can hide another. */
static void check_captures_nothing(struct editor *editor, const struct op *op, struct text name)
{
    struct document *document = editor->document;
    const struct op *hidden = symbol_lookup(document, op, name);
    if (!hidden || !symbol_uses_are_built(document))
        return;
    FOR_EACH_SYMBOL_USE (use, document, hidden)
        if (!use->outer && op_contains(op_parent(op), op_parent(use->user)) &&
            !op_contains(op, use->user))
            fail_with_note(editor->context, op_place(document, op), symbol_use_place(use),
                           "this means another symbol",
                           "the name '@%.*s' would capture a reference", TEXT_SHOWN(name));
}

/* `op` is in its place, and not in its table. */
static void name_symbol(struct editor *editor, struct op *op, struct text name)
{
    struct document *document = editor->document;
    const struct op *holder = symbol_in(document, op_parent(op), name);
    if (holder)
        fail_with_note(editor->context, op_place(document, op), op_place(document, holder),
                       holder->flags & OP_INSERTED
                           ? "a clone of this op has it too: put {n} or {name} in --name"
                           : "it is defined here",
                       "the name '@%.*s' is taken", TEXT_SHOWN(name));
    check_captures_nothing(editor, op, name);
    if (op_extra(op)->symbol_form == SYMBOL_DOUBTFUL)
        warn_at(editor->context, op_symbol_token(document, op).start,
                "'%.*s' has no definition; this name is taken for the symbol that it defines, not "
                "for a reference",
                TEXT_SHOWN(op_name(document, op)->text));
    if (!text_equal(name, op_symbol(document, op)))
        rename_symbol(document, op, name);
    symbol_enter(document, op);
}

/* All results become one group. */
static void rename_results(struct editor *editor, struct op *op, value_name name, unsigned flags)
{
    const struct value *first = op_result(op, 0);
    if (first->name == NO_NAME || first->name != op_result(op, op->result_count - 1)->name)
        op_edit(editor->document, op)->has_new_results = true;
    for (size_t i = 0; i < op->result_count; i++) {
        op_result(op, i)->name = name;
        op_result(op, i)->flags |= flags & (VALUE_NAME_CHOSEN | VALUE_NEW);
    }
    value_rename(op_result(op, 0), name);
}

static void choose_result_name(struct editor *editor, struct op *op, size_t number)
{
    struct document *document = editor->document;
    if (!op->result_count)
        fail_at(editor->context, op_place(document, op),
                "--name needs a symbol or a named result, and '%.*s' has neither",
                TEXT_SHOWN(op_name(document, op)->text));
    struct buffer old_name = {.context = editor->context};
    if (op_result(op, 0)->name != NO_NAME)
        names_append(&document->value_names, &old_name, op_result(op, 0)->name);
    struct text name =
        expand_name(editor->context, editor->request->name, buffer_text(&old_name), number);
    buffer_release(&old_name);
    if (text_starts_with(name, TEXT("%")))
        name = text_after(name, 1);
    if (!is_value_name(name))
        fail_at(editor->context, op_place(document, op),
                "'%%%.*s' is no legal name for a value: use digits alone, or start with a letter "
                "or one of $ . _ - and go on with those and digits",
                TEXT_SHOWN(name));
    rename_results(editor, op, names_intern(&document->value_names, name), VALUE_NAME_CHOSEN);
    editor->may_clash = true;
}

static void give_fresh_names(struct editor *editor, struct op *clone)
{
    struct value_names *names = &editor->document->value_names;
    for (size_t i = 0; i < clone->result_count; i++) {
        struct value *result = op_result(clone, i);
        if (result->name != NO_NAME && value_group_start(result) == result)
            value_rename(result, names_fresh(names, result->name));
    }
}

static void name_added_results(struct editor *editor, struct op *op)
{
    if (op->result_count && op_result(op, 0)->name == NO_NAME &&
        op_edits(editor->document, op)->has_new_results)
        rename_results(editor, op, names_fresh(&editor->document->value_names, NO_NAME), VALUE_NEW);
}

static void set_visibility(struct editor *editor, struct op *op)
{
    if (!editor->request->visibility.start)
        return;
    if (!op_is_symbol(op))
        fail_at(editor->context, op_place(editor->document, op),
                "--visibility needs a symbol, and '%.*s' is none",
                TEXT_SHOWN(op_name(editor->document, op)->text));
    op_edit(editor->document, op)->visibility = editor->request->visibility;
}

void name_clone(struct editor *editor, const struct op *original, struct op *clone, size_t number)
{
    struct document *document = editor->document;
    struct text pattern = editor->request->name;
    struct text symbol = op_symbol(document, original);
    if (symbol.start)
        name_symbol(editor, clone,
                    pattern.start ? expand_name(editor->context, pattern, symbol, number)
                                  : symbol_fresh_name(document, op_parent(clone), symbol));
    if (pattern.start && !symbol.start)
        choose_result_name(editor, clone, number);
    else
        give_fresh_names(editor, clone);
    name_added_results(editor, clone);
    set_visibility(editor, clone);
}

void name_replacement(struct editor *editor, struct op *op)
{
    struct text pattern = editor->request->name;
    struct text symbol = op_symbol(editor->document, op);
    if (symbol.start && (pattern.start || op->flags & OP_MOVED)) {
        symbol_leave(editor->document, op);
        name_symbol(editor, op,
                    pattern.start ? expand_name(editor->context, pattern, symbol, 1) : symbol);
    } else if (pattern.start) {
        choose_result_name(editor, op, 1);
    }
    name_added_results(editor, op);
    set_visibility(editor, op);
}
