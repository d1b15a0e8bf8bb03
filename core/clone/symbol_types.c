/* A symbol in a value's type must stay the same at the value's definition and at its uses. */
#include "core/clone/editor.h"

/* Sums up the symbols that `type`, a part of the op's text, refers to now. Zero for none. */
static uintptr_t symbols_in(struct document *document, const struct op *op, struct text type)
{
    uintptr_t sum = 0;
    if (!type.start || !(text_has(type, '@') || text_has(type, '!') || text_has(type, '#')))
        return 0;
    for (const struct symbol_use *use = symbol_first_use_in(document, op); use;
         use = use->next_of_user)
        if ((uintptr_t)symbol_use_place(use) - (uintptr_t)type.start < type.length)
            sum += (uintptr_t)use->symbol;
    return sum;
}

static void check_use(struct document *document, const struct use *use)
{
    const struct op *user = use_owner(use);
    const struct op *owner = value_owner(use->value);
    if (!symbol_first_use_in(document, user) || !symbol_first_use_in(document, owner) ||
        op_edits(document, user)->operand_types)
        return;
    uint32_t number = use_operand_number(document, use);
    if (number == NO_INDEX)
        return;
    uintptr_t expected =
        symbols_in(document, user, op_record(document, user)->operands[number].type);
    uintptr_t actual = expected ? symbols_in(document, owner, value_type(document, use->value)) : 0;
    if (!actual || actual == expected)
        return;
    struct text name = value_spelling(document, use->value);
    fail_with_note(document->context, use_place(use), value_place(document, use->value),
                   "the value comes from here",
                   "the type of '%.*s' would name one symbol here and another at its definition; "
                   "move the references of both ops, or of neither",
                   TEXT_SHOWN(name));
}

static void check_uses_of(struct document *document, const struct value *value)
{
    FOR_EACH_USE (use, value)
        check_use(document, use);
}

static void check_op(struct document *document, const struct op *op)
{
    for (size_t i = 0; i < op->use_count; i++)
        if (op_uses(op)[i].value)
            check_use(document, &op_uses(op)[i]);
    for (size_t i = 0; i < op->result_count; i++)
        check_uses_of(document, op_result(op, i));
    FOR_EACH_REGION (region, op)
        FOR_EACH_BLOCK (block, region)
            for (size_t i = 0; i < block->argument_count; i++)
                check_uses_of(document, &block->arguments[i].value);
}

void check_symbols_in_types(struct document *document)
{
    if (!symbol_uses_are_built(document))
        return;
    struct map checked = {0};
    for (size_t i = 0; i < document->symbols->uses.count; i++) {
        const struct symbol_use *use = document->symbols->uses.items[i];
        if (use->is_moved && use->symbol && use->user->parent &&
            map_add(document->context, &checked, use->user))
            check_op(document, use->user);
    }
    map_release(document->context, &checked);
}
