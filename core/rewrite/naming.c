/* Names symbols and results. */
#include "core/rewrite/internal.h"
#include "core/syntax/quoting.h"

/* Without a number, {n} stays. */
static struct text expand(struct context *context, struct name_pattern pattern)
{
    if (!text_has(pattern.text, '{'))
        return pattern.text;
    struct buffer out = {.context = context};
    for (struct text rest = pattern.text; rest.length;) {
        size_t length = 1;
        if (text_starts_with(rest, TEXT("{name}"))) {
            buffer_append(&out, pattern.name);
            length = strlen("{name}");
        } else if (pattern.number && text_starts_with(rest, TEXT("{n}"))) {
            buffer_number(&out, pattern.number);
            length = strlen("{n}");
        } else {
            buffer_byte(&out, rest.start[0]);
        }
        rest = text_after(rest, length);
    }
    return buffer_finish(&out);
}

static bool has_number(struct name_pattern pattern)
{
    return text_find(pattern.text, TEXT("{n}")) != NULL;
}

static struct text symbol_name_for(struct rewriter *rewriter, const struct op *op,
                                   struct name_pattern pattern)
{
    struct document *document = rewriter->document;
    const struct op *table = symbol_holder(op);
    struct text name = expand(rewriter->context, pattern);
    if (pattern.gives_way && (symbol_in(document, table, name) ||
                              (edits_document(rewriter) && symbol_lookup(document, op, name))))
        return symbol_fresh_name(document, table, name);
    const struct op *holder = symbol_in(document, table, name);
    if (!holder || holder == op || !has_number(pattern))
        return name;
    struct text stem =
        expand(rewriter->context, (struct name_pattern){pattern.text, pattern.name, 0, false});
    size_t *last = map_place_size(rewriter->context, &rewriter->log.next_numbers, table,
                                  symbol_name_intern(document, stem));
    pattern.number = *last > pattern.number ? *last : pattern.number;
    for (; holder && holder != op; holder = symbol_in(document, table, name)) {
        *last = ++pattern.number;
        name = expand(rewriter->context, pattern);
    }
    return name;
}

/* Lookup passes outward through ops that are no tables, so a new symbol there can hide another. */
static void check_captures_nothing(struct document *document, const struct op *op, struct text name)
{
    const struct op *hidden = op_is_symbol(op) ? symbol_lookup(document, op, name) : NULL;
    if (!hidden)
        return;
    FOR_EACH_SYMBOL_USE (use, document, hidden)
        if (!use->outer && op_contains(op_parent(op), op_parent(use->user)) &&
            !op_contains(op, use->user))
            fail_with_note(document->context, op_place(document, op), symbol_use_place(use),
                           "this means another symbol",
                           "the name '@%.*s' would capture a reference", TEXT_SHOWN(name));
}

static void rename_symbol(struct document *document, struct op *op, struct text name)
{
    struct buffer spelling = {.context = document->context};
    if (op_symbol_form(op) == SYMBOL_ATTRIBUTE)
        append_quoted(&spelling, name);
    else
        append_symbol(&spelling, name);
    op_extra(op)->symbol = symbol_name_intern(document, name);
    op_patch(document, op, op_symbol_token(document, op), buffer_finish(&spelling))->is_repeated =
        op_symbol_form(op) == SYMBOL_INNER;
}

static void check_name_is_free(struct document *document, const struct op *op, struct text name)
{
    const struct op *holder = symbol_in(document, symbol_holder(op), name);
    if (holder && holder != op && op_is_symbol(holder) == op_is_symbol(op))
        fail_with_note(document->context, op_place(document, op), op_place(document, holder),
                       holder->flags & OP_INSERTED
                           ? "this has it too: choose another, or put {n} or {name} in --name"
                           : "it is defined here",
                       "the name '@%.*s' is taken", TEXT_SHOWN(name));
}

/* For an op that is in no table. */
static void enter_under(struct rewriter *rewriter, struct op *op, struct text name)
{
    struct document *document = rewriter->document;
    check_name_is_free(document, op, name);
    if (edits_document(rewriter))
        check_captures_nothing(document, op, name);
    bool is_renamed = !text_equal(name, op_symbol(document, op));
    if (is_renamed && op_symbol_form(op) == SYMBOL_DOUBTFUL)
        warn_at(rewriter->context, op_symbol_token(document, op).start,
                "'%.*s' has no definition; this name is taken for the symbol that it defines, not "
                "for a reference",
                TEXT_SHOWN(op_name(document, op)->text));
    if (is_renamed)
        rename_symbol(document, op, name);
    symbol_enter(document, op);
}

void name_new_symbol(struct rewriter *rewriter, struct op *op, struct name_pattern pattern)
{
    struct document *document = rewriter->document;
    struct text name = op_symbol(document, op);
    if (pattern.text.start)
        enter_under(rewriter, op, symbol_name_for(rewriter, op, pattern));
    else if (edits_document(rewriter))
        enter_under(rewriter, op, symbol_fresh_name(document, symbol_holder(op), name));
    else
        enter_under(rewriter, op, name);
}

void rewriter_rename_symbol(struct rewriter *rewriter, struct op *op, struct name_pattern pattern)
{
    struct document *document = rewriter->document;
    struct text old_name = op_symbol(document, op);
    symbol_uses_build(document);
    symbol_leave(document, op);
    enter_under(rewriter, op, symbol_name_for(rewriter, op, pattern));
    if (!text_equal(old_name, op_symbol(document, op)))
        VECTOR_PUSH(rewriter->context, &rewriter->log.report.renamed,
                    (struct renaming){op, old_name});
}

/* A symbol whose name was taken where it went has had its chance to be renamed. */
void check_moved_symbols(struct rewriter *rewriter)
{
    const op_vector *moved = &rewriter->log.report.moved;
    for (size_t i = 0; i < moved->count; i++) {
        struct op *op = moved->items[i];
        if (!op_has_symbol(op) || op->flags & OP_ERASED)
            continue;
        symbol_leave(rewriter->document, op);
        enter_under(rewriter, op, op_symbol(rewriter->document, op));
    }
}

/* An inner symbol's table may lie outside the clone. */
void enter_nested_symbol(struct rewriter *rewriter, struct op *op)
{
    struct document *document = rewriter->document;
    const struct op *table = symbol_holder(op);
    struct text name = op_symbol(document, op);
    const struct op *holder = op_is_symbol(op) ? NULL : symbol_in(document, table, name);
    if (holder && !op_is_symbol(holder))
        rename_symbol(document, op, symbol_fresh_name(document, table, name));
    symbol_enter(document, op);
}

static void name_group(struct rewriter *rewriter, struct op *op, value_name name, unsigned flag)
{
    const struct value *first = op_result(op, 0);
    bool regroups =
        first->name == NO_NAME || first->name != op_result(op, op->result_count - 1)->name;
    if (regroups)
        op_edit(rewriter->document, op)->has_new_results = true;
    for (size_t i = 0; i < op->result_count; i++) {
        op_result(op, i)->name = name;
        op_result(op, i)->flags |= flag & (VALUE_NAME_CHOSEN | VALUE_NEW);
        if (regroups && op->result_count > 1)
            VECTOR_PUSH(rewriter->context, &rewriter->log.grouped_values, op_result(op, i));
    }
    value_rename(op_result(op, 0), name);
}

value_name value_name_for(struct rewriter *rewriter, const struct op *op,
                          struct name_pattern pattern)
{
    struct text name = expand(rewriter->context, pattern);
    if (text_starts_with(name, TEXT("%")))
        name = text_after(name, 1);
    if (!is_value_name(name))
        fail_at(rewriter->context, op_place(rewriter->document, op),
                "'%%%.*s' is no legal name for a value: use digits alone, or start with a letter "
                "or one of $ . _ - and go on with those and digits",
                TEXT_SHOWN(name));
    return names_intern(&rewriter->document->value_names, name);
}

/* Which names are free shows only in the final scopes, so the commit may go on counting. */
void rewriter_rename_results(struct rewriter *rewriter, struct op *op, struct name_pattern pattern)
{
    struct value_names *names = &rewriter->document->value_names;
    /* Results that the text lacks have got a fresh name already. */
    for (size_t i = 0; !pattern.text.start && *op->start == '%' && i < op->result_count; i++) {
        struct value *result = op_result(op, i);
        if (result->name != NO_NAME && value_group_start(result) == result)
            value_rename(result, names_fresh(names, result->name));
    }
    if (!pattern.text.start)
        return;
    name_group(rewriter, op, value_name_for(rewriter, op, pattern), VALUE_NAME_CHOSEN);
    if (has_number(pattern))
        map_put(rewriter->context, &rewriter->log.name_patterns, op_result(op, 0),
                arena_copy(rewriter->context, &pattern, 1, sizeof pattern));
    rewriter->log.may_clash = true;
}

void name_unnamed_results(struct rewriter *rewriter, struct op *op)
{
    if (op->result_count && op_result(op, 0)->name == NO_NAME)
        name_group(rewriter, op, names_fresh(&rewriter->document->value_names, NO_NAME), VALUE_NEW);
}

void rewriter_name_like(struct rewriter *rewriter, struct value *argument,
                        const struct value *model)
{
    value_name name = model ? model->name : NO_NAME;
    bool is_free = name != NO_NAME && !value_is_grouped(model);
    value_rename(argument, is_free ? name : names_fresh(&rewriter->document->value_names, name));
    argument->flags |= VALUE_NEW;
    rewriter->log.may_clash = true;
}

/* From a value that goes to the new one in its place, unless either is in a group. */
void hand_over_name(struct rewriter *rewriter, const struct value *from, struct value *to)
{
    const struct op *op = value_defining_op(to);
    bool would_join = op && ((to->number && to[1].name == from->name) ||
                             (to->number + 1U < op->result_count && to[-1].name == from->name));
    if (from->name == NO_NAME || to->name == NO_NAME || value_is_grouped(from) ||
        value_is_grouped(to) || would_join)
        return;
    value_rename(to, from->name);
    to->flags = (to->flags & ~(unsigned)VALUE_NEW & 0xFF) | (from->flags & VALUE_NEW);
    rewriter->log.may_clash = true;
}
