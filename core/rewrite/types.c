/* Keeps the type that a use expects the same as its value's. */
#include "core/dialect/values.h"
#include "core/rewrite/internal.h"

/* Returns false if the types cannot be compared. */
static bool follow_type(struct rewriter *rewriter, struct replacement replacement,
                        const struct use *use)
{
    struct document *document = rewriter->document;
    struct op *user = use_owner(use);
    const struct record *record = op_present_record(document, user);
    if (!record->is_complete && user->flags & OP_SUBSTITUTED &&
        value_owner(use->value)->flags & OP_SUBSTITUTED)
        return true;
    if (!record->is_complete && replacement.type == TYPE_DIFFERENT)
        fail_undefined_op(document, user, "change the type of an operand");
    struct text type = record->is_complete ? rewriter_type_of(rewriter, use->value) : NO_TEXT;
    uint32_t number = record->operand_numbers[use->index];
    if (!type.start || number == NO_INDEX)
        return type.start != NULL;
    struct text expected = record->operands[number].type;
    if (!op_edits(document, user)->record)
        expected = substituted_text(rewriter, user, expected);
    if (!types_equal(&document->aliases, expected, type, use_place(use)))
        set_operand_type(rewriter, user, number, type);
    return true;
}

void follow_types(struct rewriter *rewriter)
{
    const struct use *unchecked = NULL;
    for (size_t i = 0; i < rewriter->log.replacements.count; i++) {
        struct replacement replacement = rewriter->log.replacements.items[i];
        FOR_EACH_USE (use, replacement.value)
            if (use->is_rewritten && !follow_type(rewriter, replacement, use))
                unchecked = use;
    }
    if (!unchecked)
        return;
    struct text name = value_spelling(rewriter->document, unchecked->value);
    warn_at(rewriter->context, use_place(unchecked),
            "the text hides whether '%.*s' has the type that this use expects; to have it checked, "
            "name your compiler with --opt, or describe the ops with --ops FILE",
            TEXT_SHOWN(name));
}

/* A hash of the symbols that `type`, a part of the op's text, refers to now. Zero for none. */
static uint64_t symbols_in(struct document *document, const struct op *op, struct text type)
{
    if (!type.start || !(text_has(type, '@') || text_has(type, '!') || text_has(type, '#')))
        return 0;
    /* A clone lists its uses in another order than its original, so each is weighed by its rank. */
    uint64_t hash = 0;
    const struct symbol_use *first = symbol_first_use_in(document, op);
    for (const struct symbol_use *use = first; use; use = use->next_of_user) {
        if (!text_holds_place(type, symbol_use_place(use)) || !use->symbol)
            continue;
        uint64_t rank = 1;
        for (const struct symbol_use *other = first; other; other = other->next_of_user)
            rank += text_holds_place(type, symbol_use_place(other)) &&
                    (symbol_use_place(other) != symbol_use_place(use)
                         ? symbol_use_place(other) < symbol_use_place(use)
                         : other->token.start < use->token.start);
        hash += hash_mix(rank << 48, (uintptr_t)use->symbol);
    }
    return hash;
}

static void check_use(struct document *document, const struct use *use)
{
    const struct op *user = use_owner(use);
    const struct op *owner = value_owner(use->value);
    if (!symbol_first_use_in(document, user) || !symbol_first_use_in(document, owner))
        return;
    const struct record *record = op_present_record(document, user);
    uint32_t number = record->operand_numbers[use->index];
    if (number == NO_INDEX)
        return;
    uint64_t expected = symbols_in(document, user, record->operands[number].type);
    uint64_t actual = expected ? symbols_in(document, owner, value_type(document, use->value)) : 0;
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

/* A symbol in a value's type must stay the same at the value's definition and at its uses. */
void check_symbols_in_types(struct rewriter *rewriter)
{
    struct document *document = rewriter->document;
    if (!symbol_uses_are_built(document) || !edits_document(rewriter))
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
