#include "core/dialect/effects.h"

#include "core/syntax/types.h"

enum {
    /* Where the text cannot settle a condition, these hold and all other traits do not. */
    RESTRICTIONS = EFFECT_ANY | EFFECT_MAY_TRAP | EFFECT_FRAME | EFFECT_NO_INLINE,
};

static bool text_has_word(struct text text, struct text word)
{
    const char *end = text_end(text);
    for (const char *at = text.start; (at = text_find(text_between(at, end), word)); at++)
        if ((at == text.start || !byte_is(at[-1], BYTE_IDENTIFIER)) &&
            (at + word.length == end || !byte_is(at[word.length], BYTE_IDENTIFIER)))
            return true;
    return false;
}

static bool value_has_word(struct document *document, struct text value, struct text words)
{
    struct buffer expanded = {.context = document->context};
    aliases_expand(&document->aliases, &expanded, value.start ? value : TEXT("unit"), value.start,
                   NULL);
    bool is_found = false;
    for (struct text word; !is_found && (word = text_take_word(&words)).length;)
        is_found = text_has_word(buffer_text(&expanded), word);
    buffer_release(&expanded);
    return is_found;
}

/* A custom form that no definition reads shows an attribute by a keyword, if at all. */
static bool shows_keyword(struct document *document, const struct op *op,
                          const struct effect_condition *condition)
{
    struct text words = condition->words.length ? condition->words : condition->key;
    document->pieces.count = 0;
    op_own_text(document, op, &document->pieces);
    for (struct text word; (word = text_take_word(&words)).length;)
        for (size_t i = 0; byte_is(*word.start, BYTE_LETTER) && i < document->pieces.count; i++)
            if (text_has_word(document->pieces.items[i], word))
                return true;
    return false;
}

static unsigned conditional_traits(struct document *document, const struct op *op,
                                   const struct effect_condition *condition)
{
    const struct record *record = op_written_record(document, op);
    const struct named_attribute *entry =
        record_attribute(document->context, record, condition->key);
    if (!entry && record->misfit &&
        definition_rule(op_name(document, op)->definition, RULE_PROPERTY, condition->key))
        return condition->traits & RESTRICTIONS;
    bool is_met =
        entry ? !condition->words.length || value_has_word(document, entry->value, condition->words)
              : !record->is_complete && shows_keyword(document, op, condition);
    return is_met != condition->is_negated ? condition->traits : 0;
}

unsigned op_effect_traits(struct document *document, const struct op *op)
{
    struct op_name *name = &document->op_names.items[op->name];
    if (!name->effects)
        name->effects = registry_effects(document->registry, document->context, name->text);
    const struct effects *effects = name->effects;
    unsigned traits = effects->traits | (name->traits & TRAIT_CONSTANT ? EFFECT_PURE : 0);
    for (size_t i = 0; i < effects->conditions.count; i++)
        traits |= conditional_traits(document, op, &effects->conditions.items[i]);
    unsigned stated = traits & EFFECT_STATED;
    unsigned gravest = stated ? 1U << (31 - __builtin_clz(stated)) : EFFECT_ANY;
    return (traits & ~(unsigned)EFFECT_STATED) | gravest;
}

static enum type_class dialect_type_class(struct document *document, struct text type)
{
    struct text name = text_between(type.start + 1, bytes_skip(type.start + 1, BYTE_SUFFIX));
    struct interned *entry = intern_entry(document->context, &document->type_classes, name);
    if (!entry->data) {
        enum type_class class = registry_type_class(document->registry, name);
        entry->data = arena_copy(document->context, &class, 1, sizeof class);
    }
    return *(const enum type_class *)entry->data;
}

enum type_class type_class(struct document *document, struct text type)
{
    for (size_t depth = 0; type.length && depth < MAX_DEFINITION_NESTING; depth++) {
        type = aliases_resolve(&document->aliases, type);
        if (type.start[0] == '!')
            return dialect_type_class(document, type);
        if (type.start[0] == '(' || text_find(type, TEXT("memref")))
            return TYPE_REFERENCE;
        struct shaped_type shaped;
        if (!text_has(type, '!'))
            return TYPE_VALUE;
        if (!split_shaped_type(document->context, type, &shaped))
            return TYPE_REFERENCE;
        type = shaped.element;
    }
    return TYPE_REFERENCE;
}

bool type_may_hold_references(struct document *document, struct text type)
{
    struct shaped_type shaped;
    return !type.length ||
           !split_shaped_type(document->context, aliases_resolve(&document->aliases, type),
                              &shaped) ||
           type_class(document, shaped.element) != TYPE_VALUE;
}
