/* Moves uses of values and symbols, and makes the users' types follow. */
#include "core/clone/editor.h"

static bool lies_in(const struct map *ops, const struct op *op)
{
    while (op && !map_get(ops, op))
        op = op_parent(op);
    return op != NULL;
}

bool may_move_use_in(struct editor *editor, const struct op *user)
{
    return (!editor->request->uses_in || lies_in(&editor->allowed_users, user)) &&
           !(map_count(&editor->staying_users) && lies_in(&editor->staying_users, user));
}

void add_heir(struct editor *editor, const struct value *from, struct value *to,
              bool is_plain_clone)
{
    struct document *document = editor->document;
    if (is_plain_clone && !editor->request->options.has_result_types)
        return;
    struct heir heir = {to, TYPE_HIDDEN, !is_plain_clone};
    struct text old_type = from == to
                               ? op_record(document, value_owner(to))->results[to->number].type
                               : value_type(document, from);
    struct text type = value_type(document, to);
    if (old_type.start && type.start)
        heir.type = types_equal(&document->aliases, old_type, type, value_place(document, to))
                        ? TYPE_SAME
                        : TYPE_DIFFERENT;
    to->flags |= VALUE_GAINED_USES;
    editor->may_clash |= !is_plain_clone;
    size_t number = map_get_size(&editor->heir_numbers, to);
    if (!number) {
        VECTOR_PUSH(editor->context, &editor->heirs, heir);
        map_put_size(editor->context, &editor->heir_numbers, to, editor->heirs.count);
    } else if (heir.type > editor->heirs.items[number - 1].type) {
        editor->heirs.items[number - 1].type = heir.type;
    }
}

struct move {
    struct editor *editor;
    struct value *value; /* null if the clone has no such result */
    struct op *symbol;
    bool merges; /* the target may already be an operand of a user */
};

void fail_result_is_used(struct document *document, const struct use *use)
{
    struct text name = value_spelling(document, use->value);
    fail_with_note(document->context, value_place(document, use->value), use_place(use),
                   "it is used here", "the result '%.*s' cannot be dropped while it is used",
                   TEXT_SHOWN(name));
}

static struct value *route_value(struct use *use, void *state)
{
    const struct move *move = state;
    if (use->value == move->value || !may_move_use_in(move->editor, use_owner(use)))
        return NULL;
    if (!move->value)
        fail_result_is_used(move->editor->document, use);
    if (move->merges)
        op_record(move->editor->document, use_owner(use));
    use_mark_rewritten(use);
    return move->value;
}

/* The rest of a path now leads into the new symbol, so it no longer uses what the old one holds. */
static struct op *route_symbol(struct symbol_use *use, void *state)
{
    const struct move *move = state;
    if (!may_move_use_in(move->editor, use->user))
        return NULL;
    if (use->inner && use->inner->symbol) {
        struct document *document = move->editor->document;
        struct text rest = text_between(use->inner->token.start, text_end(use->path));
        if (!symbol_in(document, move->symbol, op_symbol(document, use->inner->symbol)))
            fail_at(document->context, symbol_use_place(use), "'@%.*s' holds no '%.*s'",
                    TEXT_SHOWN(op_symbol(document, move->symbol)), TEXT_SHOWN(rest));
    }
    for (struct symbol_use *inner = use->inner; inner; inner = inner->inner)
        inner->symbol = NULL;
    return move->symbol;
}

void move_uses_to_clone(struct editor *editor, struct match original, struct op *clone)
{
    for (size_t i = 0; i < original.op->result_count; i++) {
        struct value *from = op_result(original.op, i);
        struct move move = {editor, i < clone->result_count ? op_result(clone, i) : NULL, NULL,
                            false};
        if (!match_has_result(original, i))
            continue;
        if (move.value)
            add_heir(editor, from, move.value, true);
        value_route_uses(from, route_value, &move);
    }
    if (op_is_symbol(original.op) && !original.results) {
        struct move move = {.editor = editor, .symbol = clone};
        symbol_route_uses(editor->document, original.op, route_symbol, &move);
    }
}

/* A whole group stands in for an op of several results. */
static struct value *existing_value(struct editor *editor, struct match original, size_t number)
{
    struct text spelling = editor->request->existing;
    struct value *value = require_value(editor, spelling, original.op);
    if (original.results || original.op->result_count == 1)
        return value;
    if (text_has(spelling, '#') || !value_in_group(value, original.op->result_count - 1))
        fail_at(editor->context, op_place(editor->document, original.op),
                "this op has %u results: select one with #N, or name a group of as many",
                original.op->result_count);
    return value_in_group(value, number);
}

void move_uses_to_existing(struct editor *editor, struct match original)
{
    struct document *document = editor->document;
    struct text spelling = editor->request->existing;
    bool is_symbol = text_starts_with(spelling, TEXT("@"));
    if (is_symbol ? !op_is_symbol(original.op) : !original.op->result_count)
        fail_at(editor->context, op_place(document, original.op),
                "'%.*s' has no %s for '%.*s' to replace",
                TEXT_SHOWN(op_name(document, original.op)->text), is_symbol ? "symbol" : "result",
                TEXT_SHOWN(spelling));
    struct move move = {.editor = editor, .merges = true};
    if (is_symbol) {
        move.symbol = require_symbol(editor, spelling, original.op);
        if (move.symbol != original.op)
            symbol_route_uses(document, original.op, route_symbol, &move);
        return;
    }
    for (size_t i = 0; i < original.op->result_count; i++) {
        if (!match_has_result(original, i))
            continue;
        move.value = existing_value(editor, original, i);
        if (move.value == op_result(original.op, i))
            continue;
        add_heir(editor, op_result(original.op, i), move.value, false);
        value_route_uses(op_result(original.op, i), route_value, &move);
    }
}

/* Marks the uses first and moves them later, so that a mapping can swap two values. */
void apply_mapping_in_place(struct editor *editor, struct op *op)
{
    struct document *document = editor->document;
    const struct map *mapping = &editor->cloner.mapping;
    FOR_EACH_NESTED_OP (inner, op) {
        for (struct use *use = op_uses(inner); use < op_uses(inner) + inner->use_count; use++) {
            struct value *target = use->value ? map_get(mapping, use->value) : NULL;
            if (target)
                plan_move(editor, use, target);
        }
        if (!symbol_uses_are_built(document))
            continue;
        for (struct symbol_use *use = symbol_first_use_in(document, inner); use;
             use = use->next_of_user) {
            struct op *target = use->symbol ? map_get(mapping, use->symbol) : NULL;
            if (target)
                plan_symbol_move(editor, use, target);
        }
    }
}

void plan_move(struct editor *editor, struct use *use, struct value *target)
{
    if (map_add(editor->context, &editor->plan.sources, use->value))
        VECTOR_PUSH(editor->context, &editor->plan.values, use->value);
    map_put(editor->context, &editor->plan.targets, use, target);
}

void plan_symbol_move(struct editor *editor, struct symbol_use *use, struct op *target)
{
    if (map_add(editor->context, &editor->plan.sources, use->symbol))
        VECTOR_PUSH(editor->context, &editor->plan.symbols, use->symbol);
    map_put(editor->context, &editor->plan.targets, use, target);
}

static struct value *route_planned_value(struct use *use, void *state)
{
    struct value *target = map_get(&((struct editor *)state)->plan.targets, use);
    if (target)
        use_mark_rewritten(use);
    return target;
}

static struct op *route_planned_symbol(struct symbol_use *use, void *state)
{
    struct move move = {state, .symbol = map_get(&((struct editor *)state)->plan.targets, use)};
    return move.symbol ? route_symbol(use, &move) : NULL;
}

void carry_out_plan(struct editor *editor)
{
    struct plan *plan = &editor->plan;
    for (size_t i = 0; i < plan->values.count; i++)
        value_route_uses(plan->values.items[i], route_planned_value, editor);
    for (size_t i = 0; i < plan->symbols.count; i++)
        symbol_route_uses(editor->document, plan->symbols.items[i], route_planned_symbol, editor);
    plan->values.count = plan->symbols.count = 0;
    map_clear(&plan->sources);
    map_clear(&plan->targets);
}

static void set_operand_type(struct editor *editor, struct op *user, size_t number,
                             struct text type)
{
    const struct record *record = op_record(editor->document, user);
    struct op_edits *edits = op_edit(editor->document, user);
    if (!edits->operand_types) {
        edits->operand_types = arena_array(editor->context, record->operand_count, sizeof type);
        for (size_t i = 0; i < record->operand_count; i++)
            edits->operand_types[i] = record->operands[i].type;
        VECTOR_PUSH(editor->context, &editor->to_respell, user);
    }
    edits->operand_types[number] = type;
    if (!(user->flags & OP_INSERTED))
        check_aliases_precede(editor->document, type, user);
}

/* Returns false if the types cannot be compared. */
static bool follow_type(struct editor *editor, const struct heir *heir, const struct use *use)
{
    struct document *document = editor->document;
    struct op *user = use_owner(use);
    const struct record *record = op_record(document, user);
    struct text type = value_type(document, heir->value);
    if (!record->is_complete && heir->type == TYPE_DIFFERENT)
        fail_undefined_op(document, user, "change the type of an operand");
    if (!record->is_complete || !type.start)
        return false;
    uint32_t number = record->operand_numbers[use->index];
    if (number != NO_INDEX &&
        !types_equal(&document->aliases, record->operands[number].type, type, use_place(use)))
        set_operand_type(editor, user, number, type);
    return true;
}

void follow_types(struct editor *editor)
{
    const struct use *unchecked = NULL;
    for (size_t i = 0; i < editor->heirs.count; i++) {
        const struct heir *heir = &editor->heirs.items[i];
        if (heir->type == TYPE_SAME)
            continue;
        FOR_EACH_USE (use, heir->value)
            if (use->is_rewritten && !follow_type(editor, heir, use))
                unchecked = use;
    }
    if (!unchecked)
        return;
    struct text name = value_spelling(editor->document, unchecked->value);
    warn_at(editor->context, use_place(unchecked),
            "the text hides whether '%.*s' has the type that this use expects; to have it checked, "
            "describe the ops with --ops FILE or convert the input to generic form",
            TEXT_SHOWN(name));
}
